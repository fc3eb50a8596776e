#pragma once

#include <string>
#include <string_view>

#include "protocol/wire.hpp"
#include "script/literal.hpp"
#include "sim/core/scripting/run.hpp"

// Clients' commands as scripts see them. All of it follows from the schema, so a new command needs nothing
// here.
namespace passerby::sim {

/// Its field of `ClientMessage`, such as `take_mail`.
const std::string& kind_of(const wire::ClientMessage& command);
/// An empty one of that kind. Throws `script::Fault` if there is none.
wire::ClientMessage command_of_kind(std::string_view kind);
/// Why scripts cannot have a say in that kind, or nothing.
std::string objection_to_vetting(std::string_view kind);

/// Its fields, with any words of the player's own made plain. A `oneof` gives the name of the one that is
/// set. Throws `Refusal` for what a script has no value for.
script::Literal::Fields fields_of(const wire::ClientMessage& command);
/// From a script's record, in which a reference stands for its object's id.
script::Literal::Fields command_fields_from(const Run& run, const script::Value& record);
/// Throws `script::Fault` for a field that it lacks, or a value that does not fit.
void set_fields(wire::ClientMessage& command, const script::Literal::Fields& fields);

}  // namespace passerby::sim
