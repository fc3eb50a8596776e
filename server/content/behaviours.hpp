#pragma once

#include "content/json_file.hpp"
#include "content/loading.hpp"
#include "content/tiled/properties.hpp"

/// How map objects and definitions name a script, and pass parameters to it. Each throws `SourceError`.
namespace passerby::content {

/// From the property `script` and the others, on top of what the object's kind gives.
sim::Behaviour behaviour_of(const tiled::Properties& properties, sim::Behaviour inherited,
                            const Location& where, Loading& loading);

/// From a field that names a script, and the `params` beside it if there are any.
sim::Behaviour behaviour_of(const JsonNode& script, const std::optional<JsonNode>& parameters,
                            Loading& loading);

/// For a personality. Each takes the type that the game's scripts give it. One that none has is warned of.
sim::ByName<script::Literal> parameters_for_any_script(const JsonNode& parameters, Loading& loading);

/// As a script reads them. A fraction stays text.
script::Literal::Fields literals_in(const tiled::Properties& properties, const Location& where);
/// Whether it looks at the property `properties`, and so at all that a map says of an object.
bool reads_all_properties(const script::Program& program);

/// `true` and `false` are 1 and 0, and a member that is `null` is left out.
script::Literal literal_in(const JsonNode& node);
/// As a script would write it, such as `30s`.
std::optional<std::chrono::milliseconds> duration_from(const std::string& text);

/// `given` is searched for a misspelling.
void require_parameters(const sim::Behaviour& behaviour, const Location& where, const sim::Content& content,
                        const tiled::Properties& given = {});

}  // namespace passerby::content
