#pragma once

#include <string>

#include "sim/items/deal.hpp"

/// What players do with what they carry. Each throws `Refusal`.
namespace passerby::sim {

struct Systems;

/// The item is used up by its script's first run, and so comes back if that faults or aborts.
void use_item(Systems& systems, Player& player, const wire::Choice& choice);

/// What was worn in that slot goes to the bag.
void equip(Systems& systems, Player& player, const wire::Choice& choice);
void unequip(Systems& systems, Player& player, const std::string& worn);

}  // namespace passerby::sim
