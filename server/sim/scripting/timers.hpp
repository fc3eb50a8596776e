#pragma once

#include "sim/scripting/scheduler.hpp"

namespace passerby::sim {

/// Named timers. One that runs out raises the event of its name, on whatever script its owner has by then.
class Timers {
 public:
  Timers(ZoneContext& zone, Scheduler& scheduler)
      : zone_(zone), scheduler_(scheduler), timers_(zone.arena, {.most = zone.rules.fibers.most}) {}

  /// Null on a refusal. It ends when it is released, or with its owner.
  Timer* start(Character& owner, memory::Text event, Tick due);
  void expire();

  [[nodiscard]] std::size_t count() const { return timers_.size(); }

 private:
  ZoneContext& zone_;
  Scheduler& scheduler_;
  memory::Slab<Timer> timers_;
  TimerWheel<Timer> wheel_;
};

}  // namespace passerby::sim
