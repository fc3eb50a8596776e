#pragma once

#include <array>
#include <span>
#include <string_view>
#include <vector>

#include "base/geometry.hpp"

namespace passerby {

/// How a map's columns and rows cover the ground, on which positions lie and lengths are measured. Two tiles
/// that share a side have their centres one tile apart, whatever their shape.
///
/// An isometric map is one of squares, seen from a corner. On a staggered or a hexagonal one every other row
/// is shifted by half a tile, and a tile is all that is nearest to its centre: a square on its tip, or a
/// regular hexagon.
struct Tiling {
  enum class Kind : std::uint8_t { orthogonal, isometric, staggered, hexagonal };
  static constexpr std::array<std::string_view, 4> kind_names{"orthogonal", "isometric", "staggered",
                                                              "hexagonal"};

  Kind kind = Kind::orthogonal;
  /// Columns are shifted, and not rows.
  bool shifts_columns = false;
  bool shifts_even = false;

  bool operator==(const Tiling&) const = default;

  [[nodiscard]] std::string_view name() const { return kind_names[static_cast<std::size_t>(kind)]; }
  [[nodiscard]] bool has_squares() const { return kind <= Kind::isometric; }

  [[nodiscard]] Tile tile_of(Vec point) const {
    return has_squares() ? squares::tile_of(point) : nearest_to(point);
  }
  [[nodiscard]] Vec centre_of(Tile tile) const {
    return has_squares() ? squares::centre_of(tile) : centre_of_node(node_of(tile));
  }
  [[nodiscard]] std::vector<Vec> corners_of(Tile tile) const;
  /// Of squares, those that it touches. Of others, the columns and rows that have a centre in it, or else the
  /// nearest.
  [[nodiscard]] TileArea tiles_of(Box box) const;
  [[nodiscard]] Box box_of(TileArea area) const;
  /// From one column and one row to the next.
  [[nodiscard]] Vec pitch() const;
  /// A slanting step is a hair short of a tile, and still counts as one.
  [[nodiscard]] std::int32_t whole_tiles_in(Millitiles length) const {
    return (has_squares() ? length : length + 1 + length / 4096) / one_tile;
  }

  /// The neighbour in one of the eight directions of the compass. Of a hexagon's six, two are given twice.
  [[nodiscard]] Tile beside(Tile tile, Tile direction) const;
  /// The neighbour that is nearest to `to`, or `from` if that is it.
  [[nodiscard]] Tile step_towards(Tile from, Tile to) const;

  // The rest is for shifted rows. A tile's **node** counts half tiles along its row, so that the same offsets
  // lead to the neighbours of every tile.
  [[nodiscard]] Tile node_of(Tile tile) const;
  [[nodiscard]] Tile tile_at(Tile node) const;
  [[nodiscard]] Vec centre_of_node(Tile node) const;
  /// Offsets to the nodes that share a side.
  [[nodiscard]] std::span<const Tile> sides() const;
  /// To those that share only a corner.
  [[nodiscard]] std::span<const Tile> corners() const;
  /// On the ground.
  [[nodiscard]] Vec vector_of(Tile offset) const { return centre_of_node(offset) - centre_of_node({}); }

 private:
  [[nodiscard]] Tile nearest_to(Vec point) const;
  /// Between the map's axes, and those in which rows are what is shifted.
  template <class Pair>
  [[nodiscard]] Pair turned(Pair pair) const {
    return shifts_columns ? Pair{pair.y, pair.x} : pair;
  }
  [[nodiscard]] std::int32_t shift_of(std::int32_t row) const { return (row & 1) ^ (shifts_even ? 1 : 0); }
};

}  // namespace passerby
