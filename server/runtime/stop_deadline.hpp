#pragma once

#include <atomic>

#include "base/pinned.hpp"
#include "net/event_loop.hpp"
#include "runtime/log.hpp"

namespace passerby::runtime {

/// Ends the process if it takes too long to stop. A thread that waits for a dead disk or network cannot be
/// interrupted, and to leave it behind is as safe as a crash.
class StopDeadline : Pinned {
 public:
  explicit StopDeadline(Log& log) : log_(log) {}
  ~StopDeadline() { thread_.join(); }

  void start(std::chrono::seconds patience) { timer_.fire_at(net::Clock::now() + patience); }
  /// From now on, the exit status would be 0.
  void note_saved() { has_saved_ = true; }

 private:
  [[noreturn]] void end_process();

  Log& log_;
  std::atomic<bool> has_saved_ = false;
  net::ThreadPool thread_{"deadline", 1};
  net::Timer timer_{thread_, [this] { end_process(); }};
};

}  // namespace passerby::runtime
