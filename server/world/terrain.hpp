#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "base/geometry.hpp"
#include "base/tiling.hpp"
#include "world/regions.hpp"

namespace passerby::world {

/// Which tiles can be walked on, which can be seen across, and which a path joins. A blocked tile is a wall,
/// unless it is a low one, which stops only walking. All outside the area is wall.
class Terrain {
 public:
  /// A tile's index in a row-major grid that has a blocked border, so neighbours need no bounds check.
  using Cell = std::int32_t;
  /// Equal for open tiles that a path joins.
  using Region = Regions::Id;

  /// Both are row-major over `area`, or empty for none. `low` has the tiles that are low walls while they are
  /// blocked.
  Terrain(TileArea area, const std::vector<bool>& blocked, const std::vector<bool>& low = {},
          Tiling tiling = {});

  [[nodiscard]] const TileArea& area() const { return area_; }
  [[nodiscard]] const Tiling& tiling() const { return tiling_; }
  /// The squares of the ground that it lies on.
  [[nodiscard]] TileArea extent() const { return squares::tiles_of(tiling_.box_of(area_)); }
  [[nodiscard]] Tile tile_of(Vec point) const { return tiling_.tile_of(point); }
  [[nodiscard]] Vec centre_of(Tile tile) const { return tiling_.centre_of(tile); }
  [[nodiscard]] bool is_open_at(Vec point) const { return is_open(tile_of(point)); }
  [[nodiscard]] bool is_open(Tile tile) const { return area_.contains(tile) && is_open(cell_of(tile)); }
  /// Open, or a low wall.
  [[nodiscard]] bool is_clear(Tile tile) const {
    return area_.contains(tile) && (is_open(cell_of(tile)) || low_[cell_of(tile)]);
  }
  [[nodiscard]] bool is_low_wall(Tile tile) const { return is_clear(tile) && !is_open(tile); }
  [[nodiscard]] bool connects(Tile from, Tile to) const;
  /// For an open tile.
  [[nodiscard]] Region region_of(Tile tile) const;
  [[nodiscard]] std::int64_t blocked_count() const;

  /// Whether the straight line touches no wall, apart from the two tiles that its ends are on. As for a
  /// step, passing through a corner needs both tiles beside it.
  [[nodiscard]] bool has_sight(Vec from, Vec to) const;
  /// Whether one can act on the other from there: it is in range, and no wall is between.
  [[nodiscard]] bool reaches(Vec from, Vec to, Millitiles range) const {
    return within(from, to, range) && has_sight(from, to);
  }
  /// Where the line first touches a wall, apart from the tile that it starts on.
  [[nodiscard]] std::optional<Vec> wall_between(Vec from, Vec to) const;

  /// Whether all that lies between the two is open, so that any straight line from one to the other is free.
  /// Of squares, that is their rectangle, and so a diagonal step needs both tiles beside it.
  [[nodiscard]] bool is_open_between(Tile from, Tile to) const;
  /// The same for all that the box touches, its far edges included.
  [[nodiscard]] bool is_open_within(Vec low, Vec high) const;
  /// For a step that is shorter than a tile. One may move within a blocked tile.
  [[nodiscard]] bool can_step(Vec from, Vec to) const;
  /// For a leg of a route. Among squares, one that is neither straight nor diagonal needs its whole
  /// rectangle.
  [[nodiscard]] bool is_walkable(Tile from, Tile to) const;

  /// Looks no further than `reach` tiles from the point, or from the edge if it is outside.
  [[nodiscard]] std::optional<Tile> open_tile_near(Vec point, std::int32_t reach) const;

  /// For a tile of the area. Returns the work that it will take to put the regions right, in cells.
  std::size_t set_open(Tile tile, bool open);

  /// Once the tiles are as they were.
  template <class Archive>
  void checkpoint_regions(Archive& archive) {
    regions_.checkpoint(archive, open_);
  }

  [[nodiscard]] bool has_same_tiles_as(const Terrain& other) const {
    return area_ == other.area_ && tiling_ == other.tiling_ && open_ == other.open_ && low_ == other.low_;
  }

  [[nodiscard]] bool is_open(Cell cell) const { return open_[cell] != 0; }
  [[nodiscard]] std::size_t cell_count() const { return open_.size(); }
  /// From a cell to the one below it.
  [[nodiscard]] Cell stride() const { return area_.width + 2; }

  [[nodiscard]] Cell cell_of(Tile tile) const {
    return (tile.y - area_.origin.y + 1) * stride() + tile.x - area_.origin.x + 1;
  }

  [[nodiscard]] Tile tile_at(Cell cell) const {
    return {cell % stride() - 1 + area_.origin.x, cell / stride() - 1 + area_.origin.y};
  }

 private:
  /// Whether every tile of the rectangle with these corners is.
  [[nodiscard]] bool is_all_open(Tile one, Tile other) const;

  TileArea area_;
  Tiling tiling_;
  std::vector<std::uint8_t> open_;
  std::vector<bool> low_;
  /// After a `set_open`, the next question puts them right, so that many changes share the work. A terrain
  /// that is never changed can therefore still be shared among threads.
  mutable Regions regions_;
};

}  // namespace passerby::world
