#include "base/geometry.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace passerby {
namespace {

/// Rounded down. Floating point gives only the first guess, so the result is exact on every machine.
std::int64_t square_root(std::int64_t square) {
  auto root = static_cast<std::int64_t>(std::sqrt(static_cast<double>(square)));
  while (root * root > square) --root;
  while ((root + 1) * (root + 1) <= square) ++root;
  return root;
}

Millitiles divide_rounding(std::int64_t dividend, std::int64_t divisor) {
  return static_cast<Millitiles>((dividend + (dividend < 0 ? -divisor : divisor) / 2) / divisor);
}

}  // namespace

Millitiles distance(Vec from, Vec to) {
  return static_cast<Millitiles>(square_root(squared_distance(from, to)));
}

Vec scaled(Vec direction, Millitiles length) {
  const std::int64_t longer = std::max(std::llabs(direction.x), std::llabs(direction.y));
  if (longer == 0) return {};
  // Stretched first, so that a direction as short as (1, 1) keeps its precision.
  constexpr std::int64_t stretch = 1 << 24;
  const std::int64_t x = direction.x * stretch / longer;
  const std::int64_t y = direction.y * stretch / longer;
  const std::int64_t norm = square_root(x * x + y * y);
  return {divide_rounding(x * length, norm), divide_rounding(y * length, norm)};
}

}  // namespace passerby
