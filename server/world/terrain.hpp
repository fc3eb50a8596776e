#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/geometry.hpp"

namespace passerby::world {

/// Which tiles can be walked on, and which can reach each other. All outside the area is blocked.
class Terrain {
 public:
  /// A tile's index in a row-major grid that has a blocked border, so neighbours need no bounds check.
  using Cell = std::int32_t;

  /// `blocked` is row-major over `area`, and may be empty if nothing is blocked.
  Terrain(TileArea area, const std::vector<bool>& blocked);

  [[nodiscard]] const TileArea& area() const { return area_; }
  [[nodiscard]] bool is_open(Tile tile) const { return area_.contains(tile) && is_open(cell_of(tile)); }
  [[nodiscard]] bool connects(Tile from, Tile to) const;

  /// Whether every tile of the rectangle with these corners is open. Any straight line within it is
  /// then free. This is the one corner rule: a diagonal step needs both tiles beside it.
  [[nodiscard]] bool is_open_between(Tile from, Tile to) const;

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

  TileArea area_;
  std::vector<std::uint8_t> open_;
  /// Equal for open cells that a path joins.
  std::vector<Cell> region_;
};

}  // namespace passerby::world
