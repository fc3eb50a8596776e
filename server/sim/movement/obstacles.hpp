#pragma once

namespace passerby::sim {

struct Player;
struct Systems;

/// After tiles have changed: moves those who are caught in a wall, and reroutes those who are on their way.
void adapt_to_terrain(Systems& systems);

/// Moves a player who stands on a blocked tile to an open one nearby, or else to the game's start.
void free_if_stuck(Systems& systems, Player& player);

}  // namespace passerby::sim
