#pragma once

#include <mutex>

#include "bus/bus.hpp"
#include "net/event_loop.hpp"
#include "runtime/gateway/outlet.hpp"

namespace passerby::runtime::cluster {

/// Gathers a node's commands for one zone, wherever that is, and sends them together.
class Uplink : public Intake, Pinned {
 public:
  Uplink(const std::string& zone, bus::Bus& bus, net::EventLoop& loop)
      : bus_(bus), loop_(loop), timer_(loop, [this] { flush(); }) {
    batch_.set_to(records::address::zone(zone));
  }

  [[nodiscard]] bool submit(const Submission& command) override {
    const std::scoped_lock lock(mutex_);
    records::Commands& commands = *batch_.mutable_commands();
    if (commands.commands_size() == most_in_a_batch) return false;
    if (commands.commands().empty()) flush_soon();
    command.write_to(*commands.add_commands());
    return true;
  }

  [[nodiscard]] bool is_in_reach() const override { return bus_.reaches(batch_.to()); }

  /// While the zone is between two nodes, nothing would receive them.
  void hold(bool is_moving) {
    const std::scoped_lock lock(mutex_);
    const bool was_moving =
        std::exchange(held_until_, is_moving ? net::Clock::now() + longest_move : no_move) != no_move;
    if (was_moving && !is_moving) flush_soon();
  }

 private:
  static constexpr int most_in_a_batch = 100'000;
  /// Little beside the wait for the zone's next tick.
  static constexpr std::chrono::milliseconds gathering_time{3};

  /// Time for a third node to take over, if the one that it was meant for has died.
  static constexpr std::chrono::seconds longest_move{20};
  static constexpr net::Clock::time_point no_move{};

  void flush_soon() {
    loop_.post([this] { timer_.fire_at(net::Clock::now() + gathering_time); });
  }

  void flush() {
    const std::scoped_lock lock(mutex_);
    if (net::Clock::now() < held_until_) return timer_.fire_at(held_until_);
    if (batch_.commands().commands().empty()) return;
    bus_.publish(batch_);
    batch_.mutable_commands()->Clear();
  }

  bus::Bus& bus_;
  net::EventLoop& loop_;
  std::mutex mutex_;
  records::Envelope batch_;
  net::Clock::time_point held_until_ = no_move;
  net::Timer timer_;
};

}  // namespace passerby::runtime::cluster
