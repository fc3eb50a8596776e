#pragma once

#include <span>

#include "script/vm/tracer.hpp"
#include "sim/core/tick.hpp"

namespace passerby::sim {
class Zone;
}

namespace passerby::runtime {

/// A tracer that is also told where scripts run, and when. It changes nothing, but may end a test or a replay
/// by throwing from any of these.
class Onlooker : public script::Tracer {
 public:
  /// The runs that follow are in this zone.
  virtual void turn_to(sim::Zone& zone) = 0;
  virtual void after_tick(const sim::TickInput& /*input*/, const sim::TickOutput& /*output*/) {}
  /// Of a recording, while its zones still stand.
  virtual void at_end(std::span<sim::Zone* const> /*zones*/) {}
};

}  // namespace passerby::runtime
