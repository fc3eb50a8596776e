#pragma once

#include "sim/objects/population.hpp"
#include "sim/timer_wheel.hpp"

namespace passerby::sim {

/// Items that lie in the world until their time is up.
class GroundItems {
 public:
  GroundItems(const ZoneContext& zone, Population& population) : zone_(zone), population_(population) {}

  /// Null on a refusal.
  GroundItem* place(const world::ItemDefinition& definition, std::uint32_t count, Vec position, Tick expiry);

  void expire();

 private:
  const ZoneContext& zone_;
  Population& population_;
  TimerWheel<GroundItem> expiries_;
};

}  // namespace passerby::sim
