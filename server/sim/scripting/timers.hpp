#pragma once

#include "sim/scripting/casting.hpp"

namespace passerby::sim {

/// Named timers. One that runs out raises the event of its name, on whatever script its owner has by then,
/// or on the guest script which started it.
class Timers {
 public:
  Timers(ZoneContext& zone, Scheduler& scheduler, Casting& casting)
      : zone_(zone),
        scheduler_(scheduler),
        casting_(casting),
        timers_(zone.arena, {.most = zone.rules.fibers.most}, "timers") {}

  /// Null on a refusal. It ends when it is released, or with its owner.
  Timer* start(Character& owner, memory::Text event, Tick due);
  void expire();

  [[nodiscard]] std::size_t count() const { return timers_.size(); }

 private:
  /// False on a refusal.
  bool ring(const Timer& timer);

  ZoneContext& zone_;
  Scheduler& scheduler_;
  Casting& casting_;
  memory::Slab<Timer> timers_;
  TimerWheel<Timer> wheel_;
};

}  // namespace passerby::sim
