#include "runtime/monitoring/supervisor.hpp"

#include <fmt/format.h>
#include <systemd/sd-daemon.h>
#include <utility>

#include "base/unicode.hpp"

namespace passerby::runtime {

Supervisor::Supervisor(net::EventLoop& loop, std::function<net::Clock::time_point()> oldest_tick)
    : oldest_tick_(std::move(oldest_tick)), timer_(loop, [this] { watch(); }) {
  std::uint64_t timeout_us = 0;
  if (sd_watchdog_enabled(0, &timeout_us) <= 0) return;
  interval_ = std::chrono::microseconds(timeout_us / 4);
  timer_.fire_at(net::Clock::now());
}

void Supervisor::say_ready(const std::string& status) {
  sd_notify(0, ("READY=1\nSTATUS=" + unicode::printable(status)).c_str());
}

void Supervisor::say_reloading() {
  const auto now = std::chrono::floor<std::chrono::microseconds>(net::Clock::now().time_since_epoch());
  sd_notify(0, fmt::format("RELOADING=1\nMONOTONIC_USEC={}", now.count()).c_str());
}

void Supervisor::say_stopping() {
  sd_notify(0, "STOPPING=1\nSTATUS=saving");
}

void Supervisor::watch() {
  const net::Clock::time_point oldest = oldest_tick_();
  if (oldest > std::exchange(last_seen_, oldest)) sd_notify(0, "WATCHDOG=1");
  timer_.fire_at(net::Clock::now() + interval_);
}

}  // namespace passerby::runtime
