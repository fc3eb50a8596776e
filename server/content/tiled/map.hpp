#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

#include "base/geometry.hpp"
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
  std::string orientation;
  bool is_infinite = false;
  /// For an infinite map, the bounds of its chunks.
  TileArea area;
  /// In pixels.
  Point tile_size;
  /// How many of an object's pixels make a column and a row. On a staggered or hexagonal map, roughly.
  Point pitch;
  Tilesets tilesets;
  /// All in file order, with groups flattened.
  std::vector<TileLayer> layers;
  std::vector<Layer> object_layers;
  std::vector<ImageLayer> image_layers;
  std::vector<Object> objects;
  std::string background;
  Properties properties;
  Location location;

  [[nodiscard]] bool is_orthogonal() const { return orientation == "orthogonal"; }

  /// Where the object stands: under its middle.
  [[nodiscard]] Tile tile_under(const Object& object) const {
    return tile_of(to_millitiles(object.figure.middle()));
  }

  [[nodiscard]] Vec to_millitiles(Point pixels) const {
    const auto convert = [](double tiles) {
      constexpr double off_any_map = furthest_tile + 1;
      // What is a hair short of the grid was meant to be on it.
      return static_cast<Millitiles>(
          std::floor(std::clamp(tiles, -off_any_map, off_any_map) * one_tile + 1e-6));
    };
    return {convert(pixels.x / pitch.x), convert(pixels.y / pitch.y)};
  }
};

}  // namespace passerby::content::tiled
