#pragma once

#include "base/diagnostic.hpp"
#include "sim/definitions/content.hpp"

namespace passerby::content {

/// Of each handler for an event that none of its script's users is ever told of, such as `login` in an NPC's.
/// Also of a main fiber that nothing starts.
void warn_of_idle_handlers(const sim::Content& content, Diagnostics& diagnostics);

}  // namespace passerby::content
