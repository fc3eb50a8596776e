#pragma once

#include <array>

#include "base/angle.hpp"
#include "base/random.hpp"

namespace passerby::bench {

/// At 4 tiles a second.
constexpr Millitiles stride = 200;

/// Each volley is a ring.
constexpr std::int32_t shots_in_volley = 10;
/// In tiles, for three kinds of projectile.
inline constexpr std::array ranges{5, 10, 15};

struct Firing {
  std::size_t kind;
  Angle angle;
};

/// One tick's volleys, which keep about so many projectiles in the air.
template <class Fire>
void fire_volleys(std::size_t in_the_air, Random& random, const Fire& fire) {
  constexpr std::size_t mean_flight_ticks = ranges[1] * one_tile / stride;
  for (std::size_t shots = 0; shots * mean_flight_ticks < in_the_air; shots += shots_in_volley) {
    fire(
        Firing{random.next() % ranges.size(), {static_cast<std::int32_t>(random.next() % Angle::full_turn)}});
  }
}

/// Enough for the air to fill, and for what has expired to be reused many times.
constexpr int ticks_to_settle = 1000;

}  // namespace passerby::bench
