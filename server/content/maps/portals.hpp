#pragma once

#include "content/maps/drawn_maps.hpp"

namespace passerby::content {

/// Where a portal with these properties, in the map named `zone`, leads. Nothing if that map is unreadable.
/// The maps' terrain must be in the content. Throws `SourceError` if it leads nowhere.
std::optional<sim::Place> destination_of(const tiled::Object& portal, const std::string& zone,
                                         const DrawnMaps& maps, Loading& loading);

/// Throws `SourceError` at `where` if players cannot stand on the tile.
sim::Place standing_place(const std::string& zone, Tile tile, const Location& where,
                          const sim::Content& content);

}  // namespace passerby::content
