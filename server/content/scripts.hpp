#pragma once

#include <string>

#include "base/diagnostic.hpp"
#include "sim/content.hpp"

namespace passerby::content {

/// Assembles a file into `content`. A broken one still gets its name, so that its users are not blamed too.
ProgramId load_script(const std::string& name, const std::string& path, sim::Content& content,
                      Diagnostics& diagnostics);

/// Reports each saved variable that two scripts declare with different values.
void check_saved_variables(const sim::Content& content, Diagnostics& diagnostics);

/// Reports each script, item, shop or map that a script names and the game lacks.
void check_mentions(const sim::Content& content, Diagnostics& diagnostics);

}  // namespace passerby::content
