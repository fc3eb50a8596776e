#include "content/maps/raster.hpp"

#include <algorithm>
#include <cmath>

namespace passerby::content {
namespace {

using tiled::Figure;
using tiled::Point;

/// Sorting a crossing is this many times the work of filling a tile.
constexpr std::size_t crossing_work = 100;

std::int32_t to_index(double whole) {
  return static_cast<std::int32_t>(std::clamp<double>(whole, -furthest_tile - 1, furthest_tile + 1));
}

/// The first tile whose centre is at or after the coordinate.
std::int32_t first_centre_from(double coordinate) {
  return to_index(std::ceil(coordinate - 0.5));
}

/// Follows the lines through the centres of the rows from `top` up to `bottom`. `visit(row, first, end,
/// is_thin)` is given each stretch of tiles that the figure takes up there.
template <class Visitor>
std::size_t scan_rows(const Figure& figure, std::int32_t top, std::int32_t bottom, const Visitor& visit) {
  const std::vector<Point>& corners = figure.corners;
  std::vector<std::pair<std::int32_t, double>> crossings;
  for (std::size_t index = figure.is_closed ? 0 : 1; index < corners.size(); ++index) {
    const auto [upper, lower] =
        std::minmax(corners[index], corners[(index + corners.size() - 1) % corners.size()],
                    [](Point a, Point b) { return a.y < b.y; });
    if (upper.y == lower.y) continue;
    // A line includes both its ends. In an outline, each corner must count for one edge only.
    const std::int32_t end =
        figure.is_closed ? first_centre_from(lower.y) : to_index(std::floor(lower.y + 0.5));
    for (std::int32_t row = std::max(first_centre_from(upper.y), top); row < std::min(end, bottom); ++row)
      crossings.emplace_back(row,
                             upper.x + (row + 0.5 - upper.y) * (lower.x - upper.x) / (lower.y - upper.y));
  }
  std::ranges::sort(crossings);
  const std::size_t per_stretch = figure.is_closed ? 2 : 1;
  for (std::size_t index = 0; index < crossings.size(); index += per_stretch) {
    const auto [row, left] = crossings[index];
    const double right = crossings[index + per_stretch - 1].second;
    const std::int32_t under = to_index(std::floor((left + right) / 2));
    const bool has_centres = first_centre_from(left) < first_centre_from(right);
    if (has_centres) {
      visit(row, first_centre_from(left), first_centre_from(right), false);
    } else {
      visit(row, under, under + 1, true);
    }
  }
  return crossings.size() * crossing_work;
}

std::size_t rasterise_squares(const Figure& figure, TileArea window,
                              const std::function<void(TileArea)>& cover) {
  const Tile origin = window.origin;
  const Tile end{origin.x + window.width, origin.y + window.height};
  std::size_t work = figure.corners.size();
  bool has_any = false;
  const auto cover_row = [&](std::int32_t row, std::int32_t first, std::int32_t stop) {
    has_any = true;
    const TileArea stretch{
        {std::max(first, origin.x), row}, std::min(stop, end.x) - std::max(first, origin.x), 1};
    if (stretch.width <= 0 || !window.contains(stretch.origin)) return;
    cover(stretch);
    work += static_cast<std::size_t>(stretch.width);
  };
  const std::size_t along_rows = scan_rows(figure, origin.y, end.y,
                                           [&](std::int32_t row, std::int32_t first, std::int32_t stop,
                                               bool /*is_thin*/) { cover_row(row, first, stop); });
  const Figure transposed = figure.mapped([](Point point) { return Point{point.y, point.x}; });
  const std::size_t along_columns =
      scan_rows(transposed, origin.x, end.x,
                [&](std::int32_t column, std::int32_t row, std::int32_t /*stop*/, bool is_thin) {
                  if (is_thin) cover_row(row, column, column + 1);
                });
  if (!has_any) {
    const std::int32_t column = to_index(std::floor(figure.middle().x));
    const Point size = figure.high() - figure.low();
    if (size.x <= 1 && size.y <= 1) cover_row(to_index(std::floor(figure.middle().y)), column, column + 1);
  }
  return work + along_rows + along_columns;
}

/// Counted along two of their sides, the centres of shifted rows lie as those of squares do.
std::size_t rasterise_along(Tile first, Tile second, const Figure& figure, const Tiling& tiling,
                            TileArea window, const std::function<void(TileArea)>& cover) {
  const Tile home = tiling.node_of(window.origin);
  const Point a = tiled::in_tiles(tiling.vector_of(first));
  const Point b = tiled::in_tiles(tiling.vector_of(second));
  const auto in_steps = [&](Point ground) {
    const Point gap = ground - tiled::in_tiles(tiling.centre_of_node(home));
    const double area = a.x * b.y - a.y * b.x;
    return Point{(gap.x * b.y - gap.y * b.x) / area + 0.5, (a.x * gap.y - a.y * gap.x) / area + 0.5};
  };
  const std::int32_t reach = window.width + window.height;
  constexpr std::size_t work_of_a_tile = 20;
  std::size_t tiles = 0;
  const std::size_t work = rasterise_squares(
      figure.mapped(in_steps), {{-reach, -reach}, 2 * reach, 2 * reach}, [&](TileArea stretch) {
        tiles += stretch.width;
        stretch.for_each([&](Tile steps) {
          const Tile tile = tiling.tile_at({home.x + steps.x * first.x + steps.y * second.x,
                                            home.y + steps.x * first.y + steps.y * second.y});
          if (window.contains(tile)) cover(area_of(tile));
        });
      });
  return work + tiles * work_of_a_tile;
}

}  // namespace

std::size_t rasterise(const Figure& figure, const Tiling& tiling, TileArea window,
                      const std::function<void(TileArea)>& cover) {
  if (tiling.has_squares()) return rasterise_squares(figure, window, cover);
  if (const Point size = figure.high() - figure.low(); std::hypot(size.x, size.y) < 1) {
    const Tile tile = tiling.tile_of(tiled::in_millitiles(figure.middle()));
    if (window.contains(tile)) cover(area_of(tile));
    return 1;
  }
  const std::span<const Tile> sides = tiling.sides();
  const std::size_t work = rasterise_along(sides[0], sides[1], figure, tiling, window, cover);
  return sides.size() == 4 ? work : work + rasterise_along(sides[4], sides[0], figure, tiling, window, cover);
}

}  // namespace passerby::content
