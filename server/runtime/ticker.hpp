#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>

#include "base/pinned.hpp"
#include "base/ticks.hpp"
#include "net/event_loop.hpp"

namespace passerby::runtime {

/// Calls a function at a fixed rate on a pool's threads, never twice at once. When it falls behind it
/// catches up a few ticks, and gives up the rest: the world then runs slow, and its step stays the same.
class Ticker : Pinned {
 public:
  /// `tick` may return false to be asked again shortly.
  Ticker(net::EventLoop& pool, TickRate rate, std::function<bool()> tick);
  ~Ticker() { stop(); }

  void start();
  /// For good. It waits for a tick that has begun.
  void stop();

  /// Both from any thread.
  [[nodiscard]] std::int64_t ticks_given_up() const { return given_up_; }
  [[nodiscard]] net::Clock::time_point last_tick() const { return last_tick_; }

 private:
  /// It outlasts the ticker, for a timer that has run out already.
  struct Latch {
    std::mutex mutex;
    bool is_stopped = false;
  };

  void fire();

  net::Clock::duration period_;
  std::function<bool()> tick_;
  std::shared_ptr<Latch> latch_ = std::make_shared<Latch>();
  net::Timer timer_;
  net::Clock::time_point due_;
  std::atomic<std::int64_t> given_up_ = 0;
  std::atomic<net::Clock::time_point> last_tick_ = net::Clock::now();
};

}  // namespace passerby::runtime
