#pragma once

#include "sim/core/checkpoint/archive.hpp"
#include "sim/core/scripting/script_binder.hpp"
#include "sim/features/stats/stats.hpp"

namespace passerby::sim {

/// Timed effects. Each costs nothing between its pulses.
class Statuses {
 public:
  Statuses(ZoneContext& zone, const Population& population, Scheduler& scheduler, ScriptBinder& binder,
           Stats& stats)
      : zone_(zone),
        population_(population),
        scheduler_(scheduler),
        binder_(binder),
        stats_(stats),
        statuses_(zone.arena, {.most = zone.rules.fibers.most}, "statuses") {}

  void plug_into(Hooks& hooks) { hooks.planning_sleep.subscribe(&wheel_, &TimerWheel<Status>::limit); }

  /// The caller settles the bearer. Null on a refusal. It ends early when it is released.
  Status* add(Character& bearer, const world::StatusDefinition& definition, Tick ends,
              Tick latest_pulse = {INT64_MAX});

  void expire();

  /// After a reload, and while the old content still exists. A player's record keeps one that the game has
  /// dropped, with its time standing still, in case it comes back.
  void renew(Character& bearer);

  /// Takes those that the game defines out of the bearer's record, and gives them to it.
  void restore(Character& bearer, google::protobuf::RepeatedPtrField<records::Countdown>& stored);
  [[nodiscard]] static records::Countdown to_record(const Status& status, const ZoneContext& zone);

  void checkpoint(Archive& archive) { archive(wheel_); }

 private:
  void schedule(Status& status);
  [[nodiscard]] Tick next_pulse(const Status& status) const;
  void raise(const Status& status, std::string_view event);

  ZoneContext& zone_;
  const Population& population_;
  Scheduler& scheduler_;
  ScriptBinder& binder_;
  Stats& stats_;
  memory::Slab<Status> statuses_;
  TimerWheel<Status> wheel_;
};

}  // namespace passerby::sim
