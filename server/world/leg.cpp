#include "world/leg.hpp"

#include <array>
#include <span>
#include <utility>

#include "base/wide.hpp"

namespace passerby::world {
namespace {

/// What a cut at the leg's end is.
constexpr std::int64_t whole_leg = 1 << 24;

std::int64_t cross(Vec a, Vec b) {
  return std::int64_t{a.x} * b.y - std::int64_t{a.y} * b.x;
}

}  // namespace

Leg::Stops Leg::stops() && {
  Stops points;
  if (cuts_.empty()) return points;
  std::sort(cuts_.begin(), cuts_.end());
  for (std::size_t next = 1; next < cuts_.size(); ++next) {
    if (cuts_[next - 1] != cuts_[next])
      points.push_back(from_ + part_of(to_ - from_, cuts_[next - 1] + cuts_[next], 2 * whole_leg));
  }
  points.push_back(to_);
  return points;
}

void Leg::cut_at_edges_of(const Outline& outline) {
  const auto [low, high] = outline.bounds;
  const std::array box{low, Vec{high.x, low.y}, high, Vec{low.x, high.y}};
  const std::span<const Vec> corners = outline.corners.empty() ? std::span<const Vec>(box) : outline.corners;
  Vec last = corners.back();
  for (const Vec corner : corners) cut_at_edge(std::exchange(last, corner), corner);
}

/// An edge that runs along the leg makes no cut. Those that it ends in do.
void Leg::cut_at_edge(Vec a, Vec b) {
  if (std::max(a.y, b.y) < low_.y || std::min(a.y, b.y) > high_.y) return;
  const std::int64_t turn = cross(to_ - from_, b - a);
  const std::int64_t sign = turn < 0 ? -1 : 1;
  const std::int64_t along_leg = sign * cross(a - from_, b - a);
  const std::int64_t along_edge = sign * cross(a - from_, to_ - from_);
  if (turn != 0 && std::min(along_leg, along_edge) >= 0 && std::max(along_leg, along_edge) <= sign * turn)
    cuts_.push_back(static_cast<std::int64_t>(Wide{along_leg} * whole_leg / (sign * turn)));
}

}  // namespace passerby::world
