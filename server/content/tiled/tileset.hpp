#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "content/tiled/gid.hpp"
#include "content/tiled/image.hpp"
#include "content/tiled/properties.hpp"

namespace passerby::content::tiled {

struct Frame {
  Gid tile = 0;
  std::chrono::milliseconds duration{};
};

struct TileDetails {
  std::string class_name;
  Properties properties;
  /// In pixels.
  Point size;
  /// From the collision editor, within the unit square.
  std::vector<Figure> shapes;
  /// In a collection of images: its own, and where in that it starts.
  Image image;
  Point corner;
  std::vector<Frame> animation;
};

struct Tileset {
  /// For the tiles that have no details of their own.
  TileDetails plain;
  /// By their id within the tileset.
  std::map<Gid, TileDetails> tiles;
  Image image;
  /// For drawing, in pixels.
  Point offset;
  double margin = 0;
  double spacing = 0;
  /// The point of the unit square by which an object that shows a tile is placed, if the tileset says.
  std::optional<Point> anchor;
  /// In a layer, its tiles are scaled to the map's grid.
  bool fits_grid = false;
  bool keeps_aspect = false;

  [[nodiscard]] const TileDetails& tile(Gid id) const {
    const auto found = tiles.find(id);
    return found == tiles.end() ? plain : found->second;
  }
};

/// One tile, and how it is flipped.
struct TileUse {
  std::shared_ptr<const Tileset> tileset;
  const TileDetails* details = nullptr;
  Gid gid = 0;
  /// Within the tileset.
  Gid id = 0;
};

/// A map's or a template's.
struct Tilesets {
  /// The one at 0 is for tiles that are in no other.
  std::map<Gid, std::shared_ptr<const Tileset>> by_first_gid{{0, std::make_shared<Tileset>()}};

  [[nodiscard]] TileUse find_tile(Gid gid) const {
    const auto& [first, tileset] = *std::prev(by_first_gid.upper_bound(gid & gid_mask));
    const Gid id = (gid & gid_mask) - first;
    return {tileset, &tileset->tile(id), gid, id};
  }
};

}  // namespace passerby::content::tiled
