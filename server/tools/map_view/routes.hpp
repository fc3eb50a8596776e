#pragma once

#include <optional>
#include <string>

#include "base/source_file.hpp"
#include "world/pathfinder.hpp"

namespace passerby::tools {

/// In tiles; nothing if there is no path.
std::optional<double> path_length(world::Pathfinder& pathfinder, const world::Terrain& terrain, Tile from,
                                  Tile to);

/// For each line `x0 y0 x1 y1`, a line with the length of the shortest path or `none`. Blank lines are passed
/// over. Throws `SourceError` at any other.
std::string measure_routes(const world::Terrain& terrain, const SourceFile& routes);

}  // namespace passerby::tools
