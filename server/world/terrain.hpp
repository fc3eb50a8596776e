#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "base/geometry.hpp"

namespace passerby::world {

/// Which tiles can be walked on, and which can reach each other. All outside the area is blocked.
class Terrain {
 public:
  /// A tile's index in a row-major grid that has a blocked border, so neighbours need no bounds check.
  using Cell = std::int32_t;
  /// Equal for open tiles that a path joins.
  using Region = std::uint32_t;

  /// `blocked` is row-major over `area`, and may be empty if nothing is blocked.
  Terrain(TileArea area, const std::vector<bool>& blocked);

  [[nodiscard]] const TileArea& area() const { return area_; }
  [[nodiscard]] bool is_open(Tile tile) const { return area_.contains(tile) && is_open(cell_of(tile)); }
  [[nodiscard]] bool connects(Tile from, Tile to) const;
  /// For an open tile.
  [[nodiscard]] Region region_of(Tile tile) const { return region_[cell_of(tile)]; }
  [[nodiscard]] std::int64_t blocked_count() const;

  /// Whether the straight line touches no blocked tile, apart from the two that its ends are on. As for a
  /// step, passing through a corner needs both tiles beside it.
  [[nodiscard]] bool has_sight(Vec from, Vec to) const;
  /// Where the line first touches a blocked tile, apart from the one that it starts on.
  [[nodiscard]] std::optional<Vec> wall_between(Vec from, Vec to) const;

  /// Whether every tile of the rectangle with these corners is open. Any straight line within it is
  /// then free. This is the one corner rule: a diagonal step needs both tiles beside it.
  [[nodiscard]] bool is_open_between(Tile from, Tile to) const;

  /// For a leg of a route. One that is neither straight nor diagonal needs its whole rectangle.
  [[nodiscard]] bool is_walkable(Tile from, Tile to) const;

  /// Looks no further than `reach` tiles from the point, or from the edge if it is outside.
  [[nodiscard]] std::optional<Tile> open_tile_near(Vec point, std::int32_t reach) const;

  /// For a tile of the area. Returns how many cells it visited to keep the regions right.
  std::size_t set_open(Tile tile, bool open);

  [[nodiscard]] bool has_same_tiles_as(const Terrain& other) const {
    return area_ == other.area_ && open_ == other.open_;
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
  void label_regions();
  /// Floods from both at the same pace, each within its region. Gives the flood that ends first, starting
  /// with its source, or nothing if they meet.
  std::vector<Cell> smaller_side(Cell a, Cell b, std::size_t& work);

  TileArea area_;
  std::vector<std::uint8_t> open_;
  std::vector<Region> region_;
  Region last_region_ = 0;
};

}  // namespace passerby::world
