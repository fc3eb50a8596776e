#pragma once

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <cstdint>

#include "base/outline.hpp"

namespace passerby::world {

/// A straight part of a walk, cut wherever it meets the edge of an outline. Between two cuts it is wholly
/// inside or outside each outline, so one point stands for that stretch, however short it is or long the leg.
class Leg {
 public:
  using Stops = boost::container::small_vector<Vec, 8>;

  Leg(Vec from, Vec to)
      : from_(from),
        to_(to),
        low_{std::min(from.x, to.x), std::min(from.y, to.y)},
        high_{std::max(from.x, to.x), std::max(from.y, to.y)} {}

  void cut_at(const Outline& outline) {
    const Box& box = outline.bounds;
    if (high_.x >= box.low.x && low_.x <= box.high.x && high_.y >= box.low.y && low_.y <= box.high.y)
      cut_at_edges_of(outline);
  }

  /// In order, the points at which it may have come into or out of something. The last is its end, and there
  /// are none if it was never cut. A corner that it only touches is not among them.
  [[nodiscard]] Stops stops() &&;

 private:
  void cut_at_edges_of(const Outline& outline);
  void cut_at_edge(Vec a, Vec b);

  Vec from_;
  Vec to_;
  /// Of the rectangle round it.
  Vec low_;
  Vec high_;
  /// How far along it each is.
  boost::container::small_vector<std::int64_t, 8> cuts_;
};

}  // namespace passerby::world
