#pragma once

#include <mutex>

#include "base/time_zone.hpp"
#include "sim/core/tick.hpp"

namespace passerby::runtime {

/// The time of day, for scripts. Nothing else follows it: ticks and time-outs use the steady clock.
/// Any thread may use it.
class WallClock {
 public:
  explicit WallClock(TimeZone zone) : zone_(std::move(zone)) {}

  void set_zone(TimeZone zone) {
    const std::scoped_lock lock(mutex_);
    zone_ = std::move(zone);
  }

  static WallTime now() {
    return std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now());
  }

  void stamp(sim::TickInput& input) const {
    const std::scoped_lock lock(mutex_);
    sim::set_wall_time(input, now(), zone_);
  }

 private:
  mutable std::mutex mutex_;
  TimeZone zone_;
};

}  // namespace passerby::runtime
