#pragma once

#include "content/loading.hpp"
#include "content/maps/dialect.hpp"
#include "content/tiled/map.hpp"

namespace passerby::content {

// What a map says about fights and crowds. Each throws `SourceError`.

/// False if it is absent.
bool is_switched_on(const tiled::Properties& properties, std::string_view name);

void read_copies(sim::ZoneMap& map, const tiled::Properties& properties);

/// Fills in a spawn area that has its outline and kind.
void read_spawn_area(sim::Placement& area, const tiled::Properties& properties, const world::Terrain& terrain,
                     const Location& where);

/// The stops of one round along a polyline or a polygon.
std::vector<Tile> route_along(const tiled::Map& map, const tiled::Object& object);

/// What is thinner than a tile takes up its whole tile, so that nobody steps over it.
Outline outline_of(const tiled::Map& map, const tiled::Object& object);

}  // namespace passerby::content
