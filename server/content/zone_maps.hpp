#pragma once

#include <optional>
#include <string>

#include "content/loading.hpp"
#include "content/tiled/map.hpp"

namespace passerby::content {

/// A map that could not be read has its name and nothing else.
using TiledMaps = sim::ByName<std::optional<tiled::Map>>;

/// Gives Tiled's layers and objects their meaning: terrain, NPCs, areas, portals and the start.
/// The scripts and kinds must be loaded already. `start_map` may be empty.
void build_zone_maps(const TiledMaps& maps, const std::string& start_map, Loading& loading);

}  // namespace passerby::content
