#pragma once

#include "support/game_folder.hpp"
#include "tools/bots/swarm.hpp"

namespace passerby::bench {

/// Writes the `field` game, with two NPCs for each of the plan's bots. It also stores the bots' characters
/// in `data`, spread over the map, as if they had played before.
void write_field_game(const test::GameFolder& folder, const std::string& data, const tools::SwarmPlan& plan);

}  // namespace passerby::bench
