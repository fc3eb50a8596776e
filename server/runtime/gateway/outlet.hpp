#pragma once

#include <string_view>

#include "sim/tick.hpp"

namespace passerby::runtime {

/// Where a zone's packets and envelopes go.
class Outlet {
 public:
  virtual ~Outlet() = default;
  /// If not, the zone waits.
  [[nodiscard]] virtual bool has_room() const = 0;
  /// It may take the packets.
  virtual void carry(const sim::TickInput& input, sim::TickOutput& output) = 0;
};

/// Where a gate puts the commands for a zone.
class Intake {
 public:
  virtual ~Intake() = default;
  /// From any thread. False if the next tick has all the commands that it can take.
  [[nodiscard]] virtual bool submit(ConnectionId connection, std::string_view command) = 0;
};

}  // namespace passerby::runtime
