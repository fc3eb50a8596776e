#pragma once

#include <string_view>

#include "sim/core/tick.hpp"

namespace passerby::runtime {

/// Where a zone's packets and envelopes go.
class Outlet {
 public:
  virtual ~Outlet() = default;
  /// If not, the zone waits.
  [[nodiscard]] virtual bool has_room() const = 0;
  /// It may take the packets.
  virtual void carry(const sim::TickInput& input, sim::TickOutput& output) = 0;

  // For a zone that moves to another node.
  /// Has the gates keep its commands until it is there.
  virtual void announce_move() {}
  /// What the outlet there goes on from.
  [[nodiscard]] virtual records::Handover::Streams streams() const { return {}; }
};

/// A `records::Command` that does not own its message.
struct Submission {
  ConnectionId connection{};
  std::string_view message;
  bool is_muted = false;
  bool has_caught_up = false;

  void write_to(records::Command& command) const {
    command.set_connection(raw(connection));
    command.mutable_message()->assign(message);
    command.set_is_muted(is_muted);
    command.set_has_caught_up(has_caught_up);
  }
};

/// Where a gate puts the commands for a zone.
class Intake {
 public:
  virtual ~Intake() = default;
  /// From any thread. False if the next tick has all the commands that it can take.
  [[nodiscard]] virtual bool submit(const Submission& command) = 0;
  /// If not, a command would be lost on its way to another node.
  [[nodiscard]] virtual bool is_in_reach() const { return true; }
};

}  // namespace passerby::runtime
