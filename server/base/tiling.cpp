#include "base/tiling.hpp"

namespace passerby {

namespace {

/// With shifted rows.
struct Measures {
  Millitiles half_width;
  Millitiles half_height;
  Millitiles row_pitch;
};

constexpr Measures measures_of(Tiling::Kind kind) {
  return kind == Tiling::Kind::hexagonal ? Measures{500, 577, 866} : Measures{707, 707, 707};
}

constexpr std::int32_t floor_of(std::int32_t length, std::int32_t unit) {
  return length / unit - (length % unit < 0 ? 1 : 0);
}

/// The first and the last index whose centre, at `first + index * pitch`, is from `low` up to `high`.
std::pair<std::int32_t, std::int32_t> indexes_within(Millitiles low, Millitiles high, Millitiles first,
                                                     Millitiles pitch) {
  const std::int32_t nearest = floor_of(low / 2 + high / 2 - first + pitch / 2, pitch);
  return {std::min(floor_of(low - 1 - first, pitch) + 1, nearest),
          std::max(floor_of(high - 1 - first, pitch), nearest)};
}

}  // namespace

std::vector<Vec> Tiling::corners_of(Tile tile) const {
  const auto [across, down, row_pitch] = measures_of(kind);
  constexpr Millitiles half = one_tile / 2;
  const Millitiles shoulder = row_pitch - down;
  std::vector<Vec> all{{0, -down}, {across, -shoulder}, {across, shoulder},
                       {0, down},  {-across, shoulder}, {-across, -shoulder}};
  all.erase(std::unique(all.begin(), all.end()), all.end());
  if (has_squares()) all = {{-half, -half}, {half, -half}, {half, half}, {-half, half}};
  for (Vec& corner : all) corner = centre_of(tile) + turned(corner);
  return all;
}

TileArea Tiling::tiles_of(Box box) const {
  if (has_squares()) return squares::tiles_of(box);
  const auto [across, down, row_pitch] = measures_of(kind);
  const Vec low = turned(box.low);
  const Vec high = turned(box.high);
  const auto [top, bottom] = indexes_within(low.y, high.y, down, row_pitch);
  const auto columns_of = [&, half = across](std::int32_t row) {
    return indexes_within(low.x, high.x, half * (1 + shift_of(row)), 2 * half);
  };
  const auto [left, right] = columns_of(top);
  const auto [other_left, other_right] = columns_of(std::min(top + 1, bottom));
  return bounds_of(area_of(turned(Tile{std::min(left, other_left), top})),
                   area_of(turned(Tile{std::max(right, other_right), bottom})));
}

Box Tiling::box_of(TileArea area) const {
  const Vec step = pitch();
  const auto [across, down, row_pitch] = measures_of(kind);
  const Vec low{area.origin.x * step.x, area.origin.y * step.y};
  const Vec overhang = has_squares() ? Vec{} : turned(Vec{across, 2 * down - row_pitch});
  return {low, low + Vec{area.width * step.x, area.height * step.y} + overhang};
}

Vec Tiling::pitch() const {
  return has_squares() ? Vec{one_tile, one_tile}
                       : turned(Vec{2 * measures_of(kind).half_width, measures_of(kind).row_pitch});
}

Tile Tiling::beside(Tile tile, Tile direction) const {
  if (has_squares()) return {tile.x + direction.x, tile.y + direction.y};
  Tile offset = turned(direction);
  if (offset.y == 0) offset.x *= 2;
  if (offset.x == 0) offset = kind == Kind::hexagonal ? Tile{offset.y, offset.y} : Tile{0, 2 * offset.y};
  const Tile node = node_of(tile);
  return tile_at({node.x + offset.x, node.y + offset.y});
}

Tile Tiling::step_towards(Tile from, Tile to) const {
  if (has_squares()) return squares::step_towards(from, to);
  Tile best = from;
  TileArea{{-1, -1}, 3, 3}.for_each([&](Tile direction) {
    const Tile next = beside(from, direction);
    if (squared_distance(centre_of(next), centre_of(to)) < squared_distance(centre_of(best), centre_of(to)))
      best = next;
  });
  return best;
}

Tile Tiling::node_of(Tile tile) const {
  const auto [column, row] = turned(tile);
  return {2 * column + shift_of(row), row};
}

Tile Tiling::tile_at(Tile node) const {
  return turned(Tile{node.x >> 1, node.y});
}

Vec Tiling::centre_of_node(Tile node) const {
  const auto [across, down, row_pitch] = measures_of(kind);
  return turned(Vec{(node.x + 1) * across, down + node.y * row_pitch});
}

std::span<const Tile> Tiling::sides() const {
  static constexpr std::array<Tile, 6> all{{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}, {2, 0}, {-2, 0}}};
  return std::span(all).first(kind == Kind::hexagonal ? 6 : 4);
}

std::span<const Tile> Tiling::corners() const {
  static constexpr std::array<Tile, 4> all{{{2, 0}, {0, 2}, {-2, 0}, {0, -2}}};
  return std::span(all).first(kind == Kind::hexagonal ? 0 : 4);
}

Tile Tiling::nearest_to(Vec point) const {
  const auto [across, down, row_pitch] = measures_of(kind);
  const auto nearest_in = [&, half = across](std::int32_t row) {
    return turned(Tile{floor_of(turned(point).x - shift_of(row) * half, 2 * half), row});
  };
  const std::int32_t row_before = floor_of(turned(point).y - down, row_pitch);
  const Tile upper = nearest_in(row_before);
  const Tile lower = nearest_in(row_before + 1);
  return squared_distance(centre_of(lower), point) < squared_distance(centre_of(upper), point) ? lower
                                                                                               : upper;
}

}  // namespace passerby
