#pragma once

#include <optional>
#include <string>

#include "base/diagnostic.hpp"
#include "content/tiled/map.hpp"
#include "sim/content.hpp"

namespace passerby::content {

/// A map that could not be read has its name and nothing else.
using TiledMaps = sim::ByName<std::optional<tiled::Map>>;

/// Gives Tiled's layers and objects their meaning: terrain, NPCs, portals and the start.
/// The scripts must be in `content` already. `start_map` may be empty.
void build_zone_maps(const TiledMaps& maps, const std::string& start_map, sim::Content& content,
                     Diagnostics& diagnostics);

}  // namespace passerby::content
