#pragma once

#include "protocol/records.hpp"
#include "sim/core/scripting/scheduler.hpp"

namespace passerby::sim {

/// Events that scripts raise on each other. A signal takes a tick, so two scripts that trigger each other
/// for ever only take turns. But if each sends several, they multiply, and so long chains share a quota.
/// Past it, they are refused until a tick goes by with none, which ends the storm.
class Signals {
 public:
  Signals(ZoneContext& zone, const Population& population, Scheduler& scheduler)
      : zone_(zone), population_(population), scheduler_(scheduler) {}

  void begin_tick();

  /// Whether this tick has room for a signal at that distance from the start of its chain.
  [[nodiscard]] bool admit(std::uint32_t hops);

  /// For an instruction that raises an event. No room is a fault.
  void require_room(std::uint32_t hops);

  /// One that a script in some zone sent with `signal_in`.
  void receive(const records::Signal& signal);

  [[nodiscard]] auto state() const { return std::tie(echoes_, is_storm_); }

 private:
  ZoneContext& zone_;
  const Population& population_;
  Scheduler& scheduler_;
  /// In this tick.
  std::size_t echoes_ = 0;
  bool is_storm_ = false;
};

}  // namespace passerby::sim
