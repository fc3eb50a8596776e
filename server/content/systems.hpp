#pragma once

#include "content/loading.hpp"

/// A game's **system** is a file or a folder in `scripts/systems/`, which works by being there.
namespace passerby::content {

/// By the script's name: `systems/NAME` or `systems/NAME/player`. Its handlers run for every player.
bool is_players_part(std::string_view script);

/// Gives each `systems/NAME/world` an object of that name in the start map, and checks the parts.
void install_systems(Loading& loading);

}  // namespace passerby::content
