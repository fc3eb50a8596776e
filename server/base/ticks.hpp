#pragma once

#include <chrono>
#include <compare>
#include <cstdint>

namespace passerby {

/// A length of simulated time.
struct Ticks {
  std::int64_t count = 0;

  auto operator<=>(const Ticks&) const = default;
};

/// A moment of simulated time: how many ticks a zone has begun.
struct Tick {
  std::int64_t number = 0;

  auto operator<=>(const Tick&) const = default;
  constexpr Tick operator+(Ticks later) const { return {number + later.count}; }
};

struct TickRate {
  static constexpr std::int32_t most_per_second = 240;

  std::int32_t per_second = 20;

  /// The fewest whole ticks that last `span`, and at least one. No span overflows.
  [[nodiscard]] constexpr Ticks covering(std::chrono::milliseconds span) const {
    if (span.count() > 0 && span.count() < INT32_MAX / most_per_second)
      return {static_cast<std::uint32_t>(span.count() * per_second + 999) / 1000};
    const std::int64_t seconds = span.count() / 1000;
    const std::int64_t rest = span.count() % 1000;
    const std::int64_t count = seconds * per_second + (rest * per_second + 999) / 1000;
    return {count < 1 ? 1 : count};
  }

  /// Rounded up. It saturates.
  [[nodiscard]] constexpr std::chrono::milliseconds duration_of(Ticks ticks) const {
    const std::int64_t seconds = ticks.count / per_second;
    if (seconds >= INT64_MAX / 1000) return std::chrono::milliseconds::max();
    return std::chrono::milliseconds(seconds * 1000 +
                                     (ticks.count % per_second * 1000 + per_second - 1) / per_second);
  }

  [[nodiscard]] constexpr std::chrono::nanoseconds period() const {
    return std::chrono::nanoseconds(std::chrono::seconds(1)) / per_second;
  }
};

}  // namespace passerby
