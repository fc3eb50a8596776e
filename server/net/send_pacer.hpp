#pragma once

#include <algorithm>
#include <cstddef>

#include "net/event_loop.hpp"

namespace passerby::net {

/// Decides for how many ticks a loop holds back packets that can wait.
///
/// A write costs about the same whatever its size. So the pacer works out what share of the loop's time one
/// write for each packet would take, and holds just so many together that writing gets no more than its
/// share. That demand does not fall when packets are held, so the choice does not swing.
class SendPacer {
 public:
  SendPacer(Clock::duration tick, Clock::duration longest_hold)
      : tick_(tick), most_ticks_(longest_hold / tick) {}

  /// For each turn of sending: how many packets came, how many writes were made, and from when until when.
  void note(std::size_t packets, std::size_t writes, Clock::time_point start, Clock::time_point end) {
    packets_ += packets;
    writes_ += writes;
    busy_ += end - start;
    if (end - since_ < window) return;

    const double demand = std::chrono::duration<double>(busy_) / (end - since_) *
                          static_cast<double>(packets_) /
                          static_cast<double>(std::max<std::size_t>(writes_, 1));
    const auto ticks_for = [this](double load) {
      return std::min(static_cast<std::int64_t>(load / share), most_ticks_);
    };
    // A load that is just at a step keeps the side that it is on.
    ticks_ = std::clamp(ticks_, ticks_for(demand), ticks_for(demand * 1.2));
    packets_ = writes_ = 0;
    busy_ = {};
    since_ = end;
  }

  /// 0 while every packet can have its own write.
  [[nodiscard]] Clock::duration hold() const { return ticks_ * tick_; }

 private:
  /// Reading and the zones need the rest of a core that they share.
  static constexpr double share = 0.2;
  static constexpr std::chrono::milliseconds window{500};

  Clock::duration tick_;
  std::int64_t most_ticks_;
  std::int64_t ticks_ = 0;
  Clock::time_point since_;
  std::size_t packets_ = 0;
  std::size_t writes_ = 0;
  Clock::duration busy_{};
};

}  // namespace passerby::net
