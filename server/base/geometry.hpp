#pragma once

#include <algorithm>
#include <cstdint>

namespace passerby {

/// The simulation's unit of length. Integers make every machine compute the same world.
using Millitiles = std::int32_t;

constexpr Millitiles one_tile = 1000;

/// No map reaches further from the origin, so sums of squared lengths fit in 64 bits.
constexpr std::int32_t furthest_tile = 100'000;

/// A position, an offset or a velocity per tick.
struct Vec {
  Millitiles x = 0;
  Millitiles y = 0;

  bool operator==(const Vec&) const = default;
  constexpr Vec operator+(Vec other) const { return {x + other.x, y + other.y}; }
  constexpr Vec operator-(Vec other) const { return {x - other.x, y - other.y}; }
  constexpr Vec& operator+=(Vec other) { return *this = *this + other; }
};

struct Tile {
  std::int32_t x = 0;
  std::int32_t y = 0;

  bool operator==(const Tile&) const = default;
};

/// For numbers from outside. What is too far out stays off any map.
constexpr Tile clamped_tile(std::int64_t x, std::int64_t y) {
  constexpr std::int64_t off_any_map = furthest_tile + 1;
  return {static_cast<std::int32_t>(std::clamp(x, -off_any_map, off_any_map)),
          static_cast<std::int32_t>(std::clamp(y, -off_any_map, off_any_map))};
}

/// The points from `low` up to, and without, `high`.
struct Box {
  Vec low;
  Vec high;

  bool operator==(const Box&) const = default;

  [[nodiscard]] constexpr bool contains(Vec point) const {
    return point.x >= low.x && point.x < high.x && point.y >= low.y && point.y < high.y;
  }
};

/// A rectangle of whole tiles.
struct TileArea {
  Tile origin;
  std::int32_t width = 0;
  std::int32_t height = 0;

  [[nodiscard]] constexpr std::int64_t size() const { return std::int64_t{width} * height; }
  [[nodiscard]] constexpr bool contains(Tile tile) const {
    return tile.x >= origin.x && tile.x < origin.x + width && tile.y >= origin.y &&
           tile.y < origin.y + height;
  }

  [[nodiscard]] constexpr bool overlaps(const TileArea& other) const {
    return origin.x < other.origin.x + other.width && other.origin.x < origin.x + width &&
           origin.y < other.origin.y + other.height && other.origin.y < origin.y + height;
  }

  bool operator==(const TileArea&) const = default;

  /// Visits the tiles row by row.
  template <class Visitor>
  void for_each(const Visitor& visit) const {
    for (Tile tile = origin; tile.y < origin.y + height; ++tile.y) {
      for (tile.x = origin.x; tile.x < origin.x + width; ++tile.x) visit(tile);
    }
  }
};

constexpr TileArea area_of(Tile tile) {
  return {tile, 1, 1};
}

/// Empty if they do not overlap.
constexpr TileArea overlap_of(TileArea a, TileArea b) {
  if (!a.overlaps(b)) return {};
  const Tile origin{std::max(a.origin.x, b.origin.x), std::max(a.origin.y, b.origin.y)};
  return {origin, std::min(a.origin.x + a.width, b.origin.x + b.width) - origin.x,
          std::min(a.origin.y + a.height, b.origin.y + b.height) - origin.y};
}

/// The least that holds both. An empty area takes up no room.
constexpr TileArea bounds_of(TileArea a, TileArea b) {
  if (a.size() == 0) return b;
  const Tile origin{std::min(a.origin.x, b.origin.x), std::min(a.origin.y, b.origin.y)};
  return {origin, std::max(a.origin.x + a.width, b.origin.x + b.width) - origin.x,
          std::max(a.origin.y + a.height, b.origin.y + b.height) - origin.y};
}

/// For a map whose tiles are known to be squares. Any other has its `Tiling`.
namespace squares {

/// The neighbour, of the eight, that lies in that direction.
constexpr Tile step_towards(Tile from, Tile to) {
  return {from.x + std::clamp(to.x - from.x, -1, 1), from.y + std::clamp(to.y - from.y, -1, 1)};
}

constexpr Tile tile_of(Vec point) {
  const auto floor = [](Millitiles length) { return length / one_tile - (length % one_tile < 0 ? 1 : 0); };
  return {floor(point.x), floor(point.y)};
}

/// Those that it touches.
constexpr TileArea tiles_of(Box box) {
  return bounds_of(area_of(tile_of(box.low)), area_of(tile_of(box.high - Vec{1, 1})));
}

constexpr Vec centre_of(Tile tile) {
  return {tile.x * one_tile + one_tile / 2, tile.y * one_tile + one_tile / 2};
}

}  // namespace squares

constexpr std::int64_t squared_distance(Vec from, Vec to) {
  const std::int64_t dx = std::int64_t{to.x} - from.x;
  const std::int64_t dy = std::int64_t{to.y} - from.y;
  return dx * dx + dy * dy;
}

constexpr bool within(Vec from, Vec to, Millitiles range) {
  return squared_distance(from, to) <= std::int64_t{range} * range;
}

constexpr Vec part_of(Vec whole, std::int64_t numerator, std::int64_t denominator) {
  return {static_cast<Millitiles>(whole.x * numerator / denominator),
          static_cast<Millitiles>(whole.y * numerator / denominator)};
}

/// Rounded down.
Millitiles distance(Vec from, Vec to);

/// The vector of `length` that points along `direction`, or zero when there is no direction.
Vec scaled(Vec direction, Millitiles length);

}  // namespace passerby
