#pragma once

#include <span>

#include "sim/objects/population.hpp"

namespace passerby::sim {

struct Systems;

/// Writes a player's stats over those in the record. One that the game no longer has is left as it is.
void store_stats(const Player& player, std::span<const world::StatDefinition> stats,
                 records::Character& record);
/// The other way round.
void restore_stats(Player& player, const Content& content);

/// Those, and also hp, statuses, cooldowns and whether they are dead.
void store_standing(const Player& player, const ZoneContext& zone, const Population& population,
                    records::Character& record);
void restore_standing(Systems& systems, Player& player);

}  // namespace passerby::sim
