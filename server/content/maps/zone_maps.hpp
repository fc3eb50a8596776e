#pragma once

#include <filesystem>
#include <string>

#include "content/loading.hpp"

namespace passerby::content {

class Publisher;

/// Reads a game's maps, and gives their layers and objects their meaning: terrain, NPCs, areas, portals and
/// the start. The scripts and kinds must be loaded already. `start_map` may be empty.
/// Throws `std::runtime_error` if there is no map.
void load_maps(const std::filesystem::path& game, const std::string& start_map, Loading& loading,
               Publisher& publisher);

}  // namespace passerby::content
