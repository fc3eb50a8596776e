#pragma once

#include <deque>
#include <functional>

#include "base/pinned.hpp"
#include "net/event_loop.hpp"

namespace passerby::net {

/// Runs jobs on a loop strictly in order, a slice at a time. The loop polls its sockets between slices,
/// so a long job does not starve reading. Those who add jobs bound how many wait.
class SerialQueue : Pinned {
 public:
  /// Does one slice of its work, and says whether that was the last.
  using Job = std::function<bool()>;

  explicit SerialQueue(EventLoop& loop) : loop_(loop) {}

  /// From any thread.
  void add(Job job) {
    loop_.post([this, added = std::move(job)]() mutable {
      jobs_.push_back(std::move(added));
      if (jobs_.size() == 1) run_slice();
    });
  }

 private:
  void run_slice() {
    if (jobs_.front()()) jobs_.pop_front();
    if (!jobs_.empty()) loop_.post([this] { run_slice(); });
  }

  EventLoop& loop_;
  std::deque<Job> jobs_;
};

}  // namespace passerby::net
