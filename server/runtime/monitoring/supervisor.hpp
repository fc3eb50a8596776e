#pragma once

#include <functional>
#include <string>

#include "base/pinned.hpp"
#include "net/event_loop.hpp"

namespace passerby::runtime {

/// Tells systemd how the server is doing. Without one that listens, it does nothing. Any thread may use it.
class Supervisor : Pinned {
 public:
  /// The watchdog is fed from `loop`, and only if `oldest_tick` has moved on since the last time.
  Supervisor(net::EventLoop& loop, std::function<net::Clock::time_point()> oldest_tick);

  static void say_ready(const std::string& status);
  static void say_reloading();
  static void say_stopping();

 private:
  void watch();

  std::function<net::Clock::time_point()> oldest_tick_;
  net::Clock::time_point last_seen_;
  net::Clock::duration interval_{};
  net::Timer timer_;
};

}  // namespace passerby::runtime
