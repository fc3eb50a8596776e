#pragma once

#include <optional>

#include "base/tiling.hpp"
#include "base/wide.hpp"

/// These follow a line from tile to tile, and give the point where it first meets one that is not clear. The
/// tile that it starts on does not count. Where it passes through a corner, all the tiles there do.
namespace passerby::world::sight_line {

template <class Predicate>
std::optional<Vec> across_squares(Vec from, Vec to, const Predicate& is_clear) {
  const Tile goal = squares::tile_of(to);
  const Vec span{std::abs(to.x - from.x), std::abs(to.y - from.y)};
  for (Tile at = squares::tile_of(from); at != goal;) {
    const Tile ahead = squares::step_towards(at, goal);
    const std::int64_t to_column = std::abs(std::max(at.x, ahead.x) * one_tile - from.x);
    const std::int64_t to_row = std::abs(std::max(at.y, ahead.y) * one_tile - from.y);
    // The tile's next edge along each axis, in units that make the two comparable.
    const std::int64_t across = to_column * span.y;
    const std::int64_t down = to_row * span.x;
    const Tile next{ahead.y == at.y || across <= down ? ahead.x : at.x,
                    ahead.x == at.x || down <= across ? ahead.y : at.y};
    const bool is_diagonal = next.x != at.x && next.y != at.y;
    if (!is_clear(next) || (is_diagonal && !(is_clear({next.x, at.y}) && is_clear({at.x, next.y}))))
      return from +
             (next.x != at.x ? part_of(to - from, to_column, span.x) : part_of(to - from, to_row, span.y));
    at = next;
  }
  return std::nullopt;
}

/// A side lies halfway between two centres, and the line leaves a tile by the first that it comes to.
template <class Predicate>
std::optional<Vec> across_shifted_rows(const Tiling& tiling, Vec from, Vec to, const Predicate& is_clear) {
  const auto dot = [](Vec a, Vec b) { return std::int64_t{a.x} * b.x + std::int64_t{a.y} * b.y; };
  const Tile goal = tiling.node_of(tiling.tile_of(to));
  for (Tile at = tiling.node_of(tiling.tile_of(from)); at != goal;) {
    // How far along the line that is. With no side before its end, it ends on one.
    std::int64_t part = 1;
    std::int64_t whole = 1;
    Tile next = goal;
    bool is_stopped = !is_clear(tiling.tile_at(goal));
    for (const Tile side : tiling.sides()) {
      const Vec outwards = tiling.vector_of(side);
      const std::int64_t its_whole = 2 * dot(outwards, to - from);
      const std::int64_t its_part =
          dot(outwards, outwards) + 2 * dot(outwards, tiling.centre_of_node(at) - from);
      const Wide lateness = Wide{its_part} * whole - Wide{part} * its_whole;
      if (its_whole <= 0 || its_part >= its_whole || lateness > 0) continue;
      next = {at.x + side.x, at.y + side.y};
      is_stopped = (is_stopped && lateness == 0) || !is_clear(tiling.tile_at(next));
      part = its_part;
      whole = its_whole;
    }
    const auto along = [&](Millitiles length) {
      return static_cast<Millitiles>(Wide{length} * part / whole);
    };
    if (is_stopped) return from + Vec{along(to.x - from.x), along(to.y - from.y)};
    at = next;
  }
  return std::nullopt;
}

template <class Predicate>
std::optional<Vec> trace(const Tiling& tiling, Vec from, Vec to, const Predicate& is_clear) {
  return tiling.has_squares() ? across_squares(from, to, is_clear)
                              : across_shifted_rows(tiling, from, to, is_clear);
}

}  // namespace passerby::world::sight_line
