#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "content/tiled/gid.hpp"
#include "content/tiled/properties.hpp"

namespace passerby::content::tiled {

struct TileDetails {
  std::string class_name;
  Properties properties;
  /// In pixels.
  Point size;
  /// From the collision editor, within the unit square.
  std::vector<Figure> shapes;
};

struct Tileset {
  /// For the tiles that have no details of their own.
  TileDetails plain;
  /// By their id within the tileset.
  std::map<Gid, TileDetails> tiles;
  /// For drawing, in pixels.
  Point offset;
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
};

/// A map's or a template's.
struct Tilesets {
  /// The one at 0 is for tiles that are in no other.
  std::map<Gid, std::shared_ptr<const Tileset>> by_first_gid{{0, std::make_shared<Tileset>()}};

  [[nodiscard]] TileUse find_tile(Gid gid) const {
    const auto& [first, tileset] = *std::prev(by_first_gid.upper_bound(gid & gid_mask));
    return {tileset, &tileset->tile((gid & gid_mask) - first), gid};
  }
};

}  // namespace passerby::content::tiled
