#pragma once

#include "base/tiling.hpp"
#include "content/tiled/figure.hpp"

namespace passerby::content::tiled {

Point in_tiles(Vec position);
/// What is too far out stays off any map.
Vec in_millitiles(Point ground);

/// Between the pixels of a map as Tiled shows it, and the ground, in tiles. An isometric map has its first
/// tile's top corner at the origin.
struct Projection {
  Tiling tiling;
  Point tile_size{1, 1};
  /// The length of a hexagon's two sides that lie along an axis.
  double hex_side = 0;

  [[nodiscard]] Point to_ground(Point pixels) const;
  [[nodiscard]] Point to_pixels(Point ground) const;
  /// From the coordinates of an object, which on an isometric map run along the tiles' edges.
  [[nodiscard]] Point shown(Point written) const;
  /// Of the rectangle round the tile. Its image stands on that one's bottom left corner.
  [[nodiscard]] Point top_left_of(Tile tile) const;
  [[nodiscard]] Vec to_millitiles(Point pixels) const { return in_millitiles(to_ground(pixels)); }
  [[nodiscard]] Tile tile_at(Point pixels) const { return tiling.tile_of(to_millitiles(pixels)); }

 private:
  /// Where rows are shifted: pixels to a tile along each axis, and what is left over.
  [[nodiscard]] Point scale() const;
  [[nodiscard]] Point offset() const;
};

}  // namespace passerby::content::tiled
