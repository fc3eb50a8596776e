#include "content/tiled/figure.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace passerby::content::tiled {

Figure Figure::rectangle(Point size) {
  return {{{0, 0}, {size.x, 0}, size, {0, size.y}}};
}

Figure Figure::rounded(Point size, Point radii) {
  constexpr int edges_per_quarter = 16;
  const Figure centres = rectangle(size - radii - radii);
  Figure figure;
  for (int quarter = 0; quarter < 4; ++quarter) {
    for (int edge = 0; edge <= edges_per_quarter; ++edge) {
      const Point spoke = rotated({-1, 0}, 90.0 * (quarter * edges_per_quarter + edge) / edges_per_quarter);
      figure.corners.push_back(centres.corners[quarter] + radii + spoke * radii);
    }
  }
  return figure;
}

Point Figure::low() const {
  return {std::ranges::min(corners, {}, &Point::x).x, std::ranges::min(corners, {}, &Point::y).y};
}

Point Figure::high() const {
  return {std::ranges::max(corners, {}, &Point::x).x, std::ranges::max(corners, {}, &Point::y).y};
}

Point rotated(Point point, double degrees) {
  if (degrees == 0) return point;
  const double radians = std::fmod(degrees, 360) * std::numbers::pi / 180;
  // Exact for right angles, so that an edge which lay on the grid still does.
  const auto tidy = [&](double ratio) { return std::fmod(degrees, 90) == 0 ? std::round(ratio) : ratio; };
  const double sine = tidy(std::sin(radians));
  const double cosine = tidy(std::cos(radians));
  return {point.x * cosine - point.y * sine, point.x * sine + point.y * cosine};
}

}  // namespace passerby::content::tiled
