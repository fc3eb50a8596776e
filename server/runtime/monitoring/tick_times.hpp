#pragma once

#include <algorithm>
#include <array>
#include <utility>

#include "net/event_loop.hpp"
#include "sim/core/phase.hpp"

namespace passerby::runtime {

/// Where a zone's time has gone since the start.
struct TickTimes {
  using Seconds = std::chrono::duration<double>;
  static constexpr std::array bounds_s{0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1.0};

  /// By `sim::Phase`.
  std::array<Seconds, sim::phase_names.size()> phases{};
  Seconds total{};
  std::int64_t ticks = 0;
  /// How many took longer than the bound before, and no longer than this one.
  std::array<std::int64_t, bounds_s.size() + 1> histogram{};
};

class TickTimer : public sim::Stopwatch {
 public:
  void start() { start_ = last_lap_ = net::Clock::now(); }

  void lap(sim::Phase phase) override {
    const net::Clock::time_point now = net::Clock::now();
    times_.phases[static_cast<std::size_t>(phase)] += now - std::exchange(last_lap_, now);
  }

  void stop() {
    const TickTimes::Seconds taken = net::Clock::now() - start_;
    times_.total += taken;
    ++times_.ticks;
    ++times_.histogram[std::ranges::lower_bound(TickTimes::bounds_s, taken.count()) -
                       TickTimes::bounds_s.begin()];
  }

  [[nodiscard]] const TickTimes& times() const { return times_; }

 private:
  net::Clock::time_point start_;
  net::Clock::time_point last_lap_;
  TickTimes times_;
};

}  // namespace passerby::runtime
