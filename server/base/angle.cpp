#include "base/angle.hpp"

namespace passerby {
namespace {

constexpr std::int32_t right_angle = Angle::full_turn / 4;
constexpr int fraction_bits = 30;
constexpr std::int64_t one = std::int64_t{1} << fraction_bits;

/// From 0 to a right angle, by its Taylor series. Integers give the same result on every machine.
Millitiles sine(std::int32_t millidegrees) {
  constexpr std::int64_t half_pi = 1'686'629'713;
  const std::int64_t radians = half_pi * millidegrees / right_angle;
  const std::int64_t square = radians * radians >> fraction_bits;
  std::int64_t factor = one;
  // Unrolled, it divides by constants.
#pragma GCC unroll 6
  for (std::int64_t power = 13; power > 1; power -= 2)
    factor = one - (factor * square >> fraction_bits) / (power * (power - 1));
  return static_cast<Millitiles>(radians * factor >> fraction_bits);
}

}  // namespace

Vec direction_of(Angle angle) {
  const std::int32_t turned = (angle.millidegrees % Angle::full_turn + Angle::full_turn) % Angle::full_turn;
  Vec direction{sine(right_angle - turned % right_angle), sine(turned % right_angle)};
  for (std::int32_t quarter = 0; quarter < turned / right_angle; ++quarter)
    direction = {-direction.y, direction.x};
  return direction;
}

Angle angle_of(Vec direction) {
  if (direction == Vec{}) return {};
  std::int32_t quarters = 0;
  for (; direction.x <= 0 || direction.y < 0; ++quarters) direction = {direction.y, -direction.x};
  std::int32_t low = 0;
  for (std::int32_t high = right_angle; high - low > 1;) {
    const std::int32_t middle = (low + high) / 2;
    const Vec trial = direction_of({middle});
    (std::int64_t{trial.y} * direction.x <= std::int64_t{trial.x} * direction.y ? low : high) = middle;
  }
  return {quarters * right_angle + low};
}

}  // namespace passerby
