#include "content/tiled/projection.hpp"

#include <cmath>

namespace passerby::content::tiled {

namespace {

constexpr Point twice{2, 2};

/// Tiled lays shifted rows out by these.
Point rounded_down_to_even(Point size) {
  return Point{std::max(std::floor(size.x / 2), 1.0), std::max(std::floor(size.y / 2), 1.0)} * twice;
}

}  // namespace

Point in_tiles(Vec position) {
  return Point{static_cast<double>(position.x), static_cast<double>(position.y)} / Point{one_tile, one_tile};
}

Vec in_millitiles(Point ground) {
  const auto convert = [](double tiles) {
    constexpr double off_any_map = furthest_tile + 1;
    // What is a hair short of the grid was meant to be on it.
    return static_cast<Millitiles>(
        std::floor(std::clamp(tiles, -off_any_map, off_any_map) * one_tile + 1e-6));
  };
  return {convert(ground.x), convert(ground.y)};
}

Point Projection::to_ground(Point pixels) const {
  if (!tiling.has_squares()) return (pixels - offset()) / scale();
  const Point unit = pixels / tile_size;
  return tiling.kind == Tiling::Kind::isometric ? Point{unit.y + unit.x, unit.y - unit.x} : unit;
}

Point Projection::to_pixels(Point ground) const {
  if (!tiling.has_squares()) return ground * scale() + offset();
  return (tiling.kind == Tiling::Kind::isometric ? Point{ground.x - ground.y, ground.x + ground.y} / twice
                                                 : ground) *
         tile_size;
}

Point Projection::shown(Point written) const {
  return tiling.kind == Tiling::Kind::isometric ? to_pixels(written / Point{tile_size.y, tile_size.y})
                                                : written;
}

Point Projection::top_left_of(Tile tile) const {
  return to_pixels(in_tiles(tiling.centre_of(tile))) -
         (tiling.has_squares() ? tile_size : rounded_down_to_even(tile_size)) / twice;
}

Point Projection::scale() const {
  Point pitch = rounded_down_to_even(tile_size);
  const auto across_rows = tiling.shifts_columns ? &Point::x : &Point::y;
  pitch.*across_rows = std::max(std::trunc((tile_size.*across_rows - hex_side) / 2) + hex_side, 1.0);
  return pitch / in_tiles(tiling.pitch());
}

Point Projection::offset() const {
  return rounded_down_to_even(tile_size) / twice - in_tiles(tiling.centre_of_node({})) * scale();
}

}  // namespace passerby::content::tiled
