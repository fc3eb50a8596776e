#pragma once

#include "base/wide.hpp"
#include "sim/features/stats/stat_block.hpp"

namespace passerby::sim {

/// Null if the game no longer has the item, or no longer lets it be worn there. It stays where it is, and
/// does nothing.
const world::ItemDefinition* in_effect(const records::Stack& worn, const Content& content);

/// An attribute's base, with what the character's equipment, statuses and personality do to it.
std::int64_t modified(std::int64_t base, world::StatId stat, const StatBlock& block, const Content& content);

}  // namespace passerby::sim
