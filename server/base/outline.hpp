#pragma once

#include <vector>

#include "base/geometry.hpp"

namespace passerby {

/// A piece of a map, of any shape.
struct Outline {
  Box bounds;
  /// Of the polygon within the bounds. With none, it is all of them.
  std::vector<Vec> corners;

  bool operator==(const Outline&) const = default;

  [[nodiscard]] bool contains(Vec point) const {
    return bounds.contains(point) && (corners.empty() || encloses(point));
  }

 private:
  /// Whether a line from the point to the right crosses an odd number of edges.
  [[nodiscard]] bool encloses(Vec point) const {
    bool is_inside = false;
    Vec from = corners.back();
    for (const Vec to : corners) {
      const auto [upper, lower] = from.y < to.y ? std::pair(from, to) : std::pair(to, from);
      if (upper.y <= point.y && point.y < lower.y &&
          std::int64_t{point.x - upper.x} * (lower.y - upper.y) <
              std::int64_t{point.y - upper.y} * (lower.x - upper.x)) {
        is_inside = !is_inside;
      }
      from = to;
    }
    return is_inside;
  }
};

}  // namespace passerby
