#pragma once

#include <map>
#include "base/wide.hpp"
#include "sim/features/stats/stat_block.hpp"

namespace passerby::sim {

/// A number of a single item's state. One that is older than the field has what a new one would.
std::int32_t state_number(const records::Stack& stack, const world::ItemDefinition& item,
                          const std::string& field);
bool is_broken(const records::Stack& stack, const world::ItemDefinition& item);

struct ModifierTotal {
  std::int64_t flat = 0;
  std::int64_t percent = 0;
};

/// What this very item gives while it is worn, unless it is broken.
std::map<world::StatId, ModifierTotal> modifiers_of(const records::Stack& stack,
                                                    const world::ItemDefinition& item);

/// Null if the item is broken, or if the game no longer has it, or no longer lets it be worn there. It stays
/// where it is, and does nothing.
const world::ItemDefinition* in_effect(const records::Stack& worn, const Content& content);

/// An attribute's base, with what the character's equipment, statuses and personality do to it.
std::int64_t modified(std::int64_t base, world::StatId stat, const StatBlock& block, const Content& content);

}  // namespace passerby::sim
