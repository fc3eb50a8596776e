#pragma once

#include "sim/core/checkpoint/archive.hpp"
#include "sim/core/hooks.hpp"
#include "sim/core/scripting/script_binder.hpp"

namespace passerby::sim {

/// Named timers. One that runs out raises the event of its name, on whatever script its owner has by then,
/// or on the guest script which started it.
class Timers {
 public:
  Timers(ZoneContext& zone, const Hooks& hooks, Scheduler& scheduler, ScriptBinder& binder)
      : zone_(zone),
        hooks_(hooks),
        scheduler_(scheduler),
        binder_(binder),
        timers_(zone.arena, {.most = zone.rules.fibers.most}, "timers") {}

  /// Null on a refusal. It ends when it is released, or with its owner.
  Timer* start(Character& owner, memory::Text event, Tick due);
  void expire();

  [[nodiscard]] std::size_t count() const { return timers_.size(); }

  void checkpoint(Archive& archive) { archive(wheel_); }

 private:
  /// False on a refusal.
  bool ring(const Timer& timer);

  ZoneContext& zone_;
  const Hooks& hooks_;
  Scheduler& scheduler_;
  ScriptBinder& binder_;
  memory::Slab<Timer> timers_;
  TimerWheel<Timer> wheel_;
};

}  // namespace passerby::sim
