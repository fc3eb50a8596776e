#pragma once

#include "base/diagnostic.hpp"
#include "sim/definitions/content.hpp"

namespace passerby::content {

/// Of teleports to a place that no map has, and of objects' names that are a letter off one that the game
/// has. Scripts can make names up as they run, so neither is an error.
void warn_of_unknown_places_and_names(const sim::Content& content, Diagnostics& diagnostics);

}  // namespace passerby::content
