#pragma once

#include "sim/core/hooks.hpp"
#include "sim/core/objects/population.hpp"
#include "sim/core/players/transit.hpp"

namespace passerby::sim {

/// Hands each command to the feature that it is for, or tells its sender why not.
class Commands {
 public:
  Commands(ZoneContext& zone, Hooks& hooks, const Population& population, SendBuffer& send_buffer,
           Transit& transit);

  void receive(const records::Command& command);
  /// For one that a feature has held back.
  void obey(const Command& command);

 private:
  /// Throws `Refusal` if no feature obeys it.
  [[nodiscard]] const CommandTable::Entry& entry_for(const wire::ClientMessage& message) const;
  void obey_in_transit(ConnectionId sender, wire::ClientMessage& message);

  ZoneContext& zone_;
  const CommandTable& table_;
  const Population& population_;
  SendBuffer& send_buffer_;
  Transit& transit_;
};

}  // namespace passerby::sim
