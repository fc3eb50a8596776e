#pragma once

#include <algorithm>
#include <cstdint>

#include "net/event_loop.hpp"

namespace passerby::net {

/// Holds events to a rate, and allows a burst of two seconds' worth after a pause.
class Pace {
 public:
  explicit Pace(std::int64_t per_second) : spacing_(Clock::duration(std::chrono::seconds(1)) / per_second) {}

  [[nodiscard]] Clock::time_point next_allowed() const { return booked_until_ - burst; }

  void count(Clock::time_point now) { book(now, spacing_); }
  void book(Clock::time_point now, Clock::duration time) {
    booked_until_ = std::max(booked_until_, now) + time;
  }

  /// Counts an event if it is allowed now.
  [[nodiscard]] bool admits(Clock::time_point now = Clock::now()) {
    const bool is_allowed = next_allowed() <= now;
    if (is_allowed) count(now);
    return is_allowed;
  }

 private:
  static constexpr std::chrono::seconds burst{2};

  Clock::duration spacing_;
  Clock::time_point booked_until_;
};

}  // namespace passerby::net
