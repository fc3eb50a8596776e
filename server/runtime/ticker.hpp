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
  /// `tick` is told how many were slept through. It may return false to be asked again shortly.
  Ticker(net::EventLoop& pool, TickRate rate, std::function<bool(Ticks slept)> tick);
  ~Ticker() { stop(); }

  void start();
  /// From within a tick: leaves out so many after it, or fewer if `wake` is called, or has been since it
  /// began.
  void sleep(Ticks most) { may_sleep_ = most; }
  /// For good. It waits for a tick that has begun.
  void stop();
  /// Once it has stopped: how many it has left out since the last.
  [[nodiscard]] Ticks slept() const;

  /// All from any thread.
  void wake();
  [[nodiscard]] bool is_asleep() const { return is_asleep_; }
  [[nodiscard]] std::int64_t ticks_given_up() const { return given_up_; }
  [[nodiscard]] net::Clock::time_point last_tick() const { return last_tick_; }

 private:
  /// It outlasts the ticker, for a timer that has run out already.
  struct Latch {
    std::mutex mutex;
    bool is_stopped = false;
  };

  void fire();

  net::EventLoop& pool_;
  net::Clock::duration period_;
  std::function<bool(Ticks)> tick_;
  std::shared_ptr<Latch> latch_ = std::make_shared<Latch>();
  net::Timer timer_;
  /// Of the next tick, were it not for a sleep.
  net::Clock::time_point due_;
  Ticks may_sleep_;
  Ticks slept_;
  /// Each is set before the other is read, so either the sleeper or the waker sees both.
  std::atomic<bool> is_asleep_ = false;
  std::atomic<bool> is_wanted_ = false;
  std::atomic<std::int64_t> given_up_ = 0;
  std::atomic<net::Clock::time_point> last_tick_ = net::Clock::now();
};

}  // namespace passerby::runtime
