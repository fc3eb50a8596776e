#pragma once

#include <cstdint>

#include "base/geometry.hpp"

namespace passerby {

/// Clockwise, as it looks on a map whose rows go down. 0 points to the right.
struct Angle {
  static constexpr std::int32_t per_degree = 1000;
  static constexpr std::int32_t full_turn = 360 * per_degree;

  std::int32_t millidegrees = 0;

  static constexpr Angle of_degrees(std::int64_t degrees) {
    return {static_cast<std::int32_t>(degrees % 360) * per_degree};
  }

  constexpr Angle operator+(Angle other) const { return {(millidegrees + other.millidegrees) % full_turn}; }
};

/// A long vector, to be `scaled`.
Vec direction_of(Angle angle);

/// From 0 up to a full turn, and right to a thousandth of a degree. No direction gives 0.
Angle angle_of(Vec direction);

}  // namespace passerby
