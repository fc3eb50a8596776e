#pragma once

#include "content/maps/dialect.hpp"
#include "world/terrain.hpp"

namespace passerby::content {

/// Whether a layer of that name would mark walls, low walls or open ground.
bool is_a_marking_name(const std::string& layer_name, const Dialect& dialect);

/// The map's walls and low walls, marked in any of the ways that the dialect allows. Throws `SourceError` if
/// its shapes are too many.
world::Terrain terrain_of(const tiled::Map& map, const Dialect& dialect);

}  // namespace passerby::content
