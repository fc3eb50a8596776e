#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

#include "base/geometry.hpp"
#include "content/tiled/projection.hpp"
#include "content/tiled/tileset.hpp"

/// A Tiled map as it was drawn, in either file format, before the game gives it meaning.
namespace passerby::content::tiled {

/// With what it inherits from its groups.
struct Layer {
  std::string name;
  std::string class_name;
  Properties properties;
  /// In pixels.
  Point offset;
  /// The names of those that it is in, each followed by a slash.
  std::string groups;
  bool is_visible = true;
  double opacity = 1;
  std::string tint;
  /// Among the layers of all kinds, from the bottom up.
  std::size_t order = 0;
  Location location;
};

struct ImageLayer : Layer {
  Image image;
};

struct Chunk {
  TileArea area;
  /// Row-major.
  std::vector<Gid> cells;
};

struct TileLayer : Layer {
  /// One, unless the map is infinite.
  std::vector<Chunk> chunks;

  /// Visits the cells that are not empty.
  template <class Visitor>
  void for_each_tile(const Visitor& visit) const {
    for (const Chunk& chunk : chunks) {
      const Gid* cell = chunk.cells.data();
      chunk.area.for_each([&](Tile tile) {
        if (const Gid gid = *cell++; (gid & gid_mask) != 0) visit(tile, gid);
      });
    }
  }
};

enum class Shape : std::uint8_t { rectangle, ellipse, capsule, point, polygon, polyline, text, tile };

/// With all that it inherits from its template and its tile. Its figures are in the map's pixels.
struct Object {
  std::int64_t id = 0;
  std::string name;
  std::string class_name;
  Shape shape = Shape::rectangle;
  Figure figure;
  /// The collision shapes of the tile that it shows.
  std::vector<Figure> tile_shapes;
  Properties properties;
  /// Its index in the map's object layers.
  std::size_t layer = 0;
  /// Neither it, its template nor its layer is hidden.
  bool is_visible = true;
  /// For the shape `tile`.
  TileUse tile;
  Location location;
};

struct Map {
  bool is_infinite = false;
  /// For an infinite map, the bounds of its chunks.
  TileArea area;
  Projection projection;
  Tilesets tilesets;
  /// All in file order, with groups flattened.
  std::vector<TileLayer> layers;
  std::vector<Layer> object_layers;
  std::vector<ImageLayer> image_layers;
  std::vector<Object> objects;
  std::string background;
  Properties properties;
  Location location;

  [[nodiscard]] const Tiling& tiling() const { return projection.tiling; }

  /// Unless the map is seen from above, a picture stands upright, and takes up only the tile at its foot.
  [[nodiscard]] bool stands_upright(const Object& object) const {
    return object.shape == Shape::tile && tiling().kind != Tiling::Kind::orthogonal;
  }

  /// Where the object stands: under its middle, or at its foot.
  [[nodiscard]] Tile tile_under(const Object& object) const {
    Point spot = object.figure.middle();
    if (stands_upright(object))
      spot.y = std::max(spot.y, object.figure.high().y - projection.tile_size.y / 2);
    return projection.tile_at(spot);
  }
};

}  // namespace passerby::content::tiled
