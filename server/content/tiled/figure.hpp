#pragma once

#include <vector>

namespace passerby::content::tiled {

struct Point {
  double x = 0;
  double y = 0;

  Point operator+(Point other) const { return {x + other.x, y + other.y}; }
  Point operator-(Point other) const { return {x - other.x, y - other.y}; }
  Point operator*(Point scale) const { return {x * scale.x, y * scale.y}; }
  Point operator/(Point scale) const { return {x / scale.x, y / scale.y}; }
};

/// Any of Tiled's shapes, as straight edges. It has one corner at least.
struct Figure {
  std::vector<Point> corners;
  bool is_closed = true;

  /// Both reach from the origin to `size`.
  static Figure rectangle(Point size);
  static Figure rounded(Point size, Point radii);

  template <class Mapping>
  [[nodiscard]] Figure mapped(const Mapping& map) const {
    Figure image = *this;
    for (Point& corner : image.corners) corner = map(corner);
    return image;
  }

  /// The corners of its bounds.
  [[nodiscard]] Point low() const;
  [[nodiscard]] Point high() const;
  [[nodiscard]] Point middle() const { return (low() + high()) / Point{2, 2}; }
};

/// Clockwise about the origin, as it looks on the screen.
Point rotated(Point point, double degrees);

}  // namespace passerby::content::tiled
