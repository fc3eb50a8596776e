#pragma once

#include <string>
#include <vector>

#include "base/diagnostic.hpp"
#include "sim/definitions/content.hpp"

namespace passerby::content {

struct PlacedNpc {
  std::string name;
  sim::Place place;
  Location location;
};

/// Follows the portals from the starts, and from where scripts teleport to. Then warns of each NPC that has
/// no tile which that leads to, and from which it can be talked to.
void warn_of_unreachable_npcs(const sim::Content& content, const std::vector<sim::Place>& starts,
                              const std::vector<PlacedNpc>& npcs, Diagnostics& diagnostics);

}  // namespace passerby::content
