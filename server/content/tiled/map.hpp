#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostic.hpp"
#include "base/geometry.hpp"

/// A Tiled map as it was drawn, in either file format, before the game gives it meaning.
namespace passerby::content::tiled {

/// A tile's number across all of a map's tilesets. 0 is an empty cell.
using Gid = std::uint32_t;

/// The bits above say how the tile is flipped.
constexpr Gid gid_mask = 0x0FFFFFFF;

struct Chunk {
  TileArea area;
  /// Row-major.
  std::vector<Gid> cells;
};

struct TileLayer {
  std::string name;
  /// One, unless the map is infinite.
  std::vector<Chunk> chunks;

  /// Visits the cells that are not empty.
  template <class Visitor>
  void for_each_tile(const Visitor& visit) const {
    for (const Chunk& chunk : chunks) {
      const Gid* cell = chunk.cells.data();
      for (std::int32_t y = 0; y < chunk.area.height; ++y) {
        for (std::int32_t x = 0; x < chunk.area.width; ++x, ++cell) {
          if ((*cell & gid_mask) != 0)
            visit(Tile{chunk.area.origin.x + x, chunk.area.origin.y + y}, *cell & gid_mask);
        }
      }
    }
  }
};

struct Property {
  /// Case-folded.
  std::string name;
  std::string value;
  /// As Tiled names it: "string", "int", "bool" and so on.
  std::string type;
  Location location;
};

struct Properties : std::vector<Property> {
  /// Null if it is absent or empty.
  [[nodiscard]] const Property* find(std::string_view wanted) const {
    for (const Property& each : *this) {
      if (each.name == wanted && !each.value.empty()) return &each;
    }
    return nullptr;
  }
};

struct Object {
  std::int64_t id = 0;
  std::string name;
  std::string class_name;
  /// In pixels, with the offsets of its layer and groups added.
  double left = 0;
  double top = 0;
  double width = 0;
  double height = 0;
  Properties properties;
  Location location;
};

struct Map {
  std::string orientation;
  /// For an infinite map, the bounds of its chunks.
  TileArea area;
  /// In pixels.
  std::int32_t tile_width = 0;
  std::int32_t tile_height = 0;
  /// Both in file order, with groups flattened.
  std::vector<TileLayer> layers;
  std::vector<Object> objects;
  Properties properties;
  Location location;
};

}  // namespace passerby::content::tiled
