#pragma once

#include <chrono>
#include <optional>
#include <vector>

#include "base/time_zone.hpp"
#include "sim/core/checkpoint/archive.hpp"
#include "sim/core/commits/committer.hpp"
#include "sim/core/hooks.hpp"
#include "sim/core/scripting/scheduler.hpp"
#include "sim/features/clock/schedule.hpp"

namespace passerby::sim {

/// The wall clock, as the zone is told it, and the schedules that follow it. It remembers which minutes it
/// has been through, so whatever is done to the clock or the server, no occurrence fires twice.
class Calendar {
 public:
  Calendar(const ZoneContext& zone, const Population& population, Scheduler& scheduler, Committer& committer)
      : zone_(zone), population_(population), scheduler_(scheduler), committer_(committer) {}

  void plug_into(Hooks& hooks) {
    hooks.starting.subscribe(this, &Calendar::recover);
    hooks.phases.clock.subscribe(this, &Calendar::begin_tick);
    hooks.planning_sleep.subscribe(this, &Calendar::wake_for_schedules);
  }

  [[nodiscard]] WallTime utc() const { return utc_; }
  [[nodiscard]] std::chrono::local_seconds local() const {
    return std::chrono::local_seconds(std::chrono::floor<std::chrono::seconds>(utc_).time_since_epoch() +
                                      offset_);
  }
  /// When the clocks first show that time or a later one. It is exact from yesterday to a week ahead.
  [[nodiscard]] std::chrono::sys_seconds moment_of(std::chrono::local_seconds time) const;

  [[nodiscard]] auto state() const { return std::tie(used_, last_utc_minute_, is_listened_to_); }
  void checkpoint(Archive& archive) { archive(state(), utc_, offset_, changes_, last_minute_); }

 private:
  void recover(const records::Recovery& stored);
  void begin_tick(const TickInput& input);
  /// How far the time zone has put its clocks forward since then.
  [[nodiscard]] std::chrono::minutes skipped_since(std::chrono::minutes utc_minute) const;
  void wake_for_schedules(Tick& due);
  void enter(LocalMinute minute);
  /// Whether any was raised.
  bool raise_schedules(const std::vector<LocalMinute>& new_by_utc,
                       const std::vector<LocalMinute>& new_by_local_time);

  const ZoneContext& zone_;
  const Population& population_;
  Scheduler& scheduler_;
  Committer& committer_;
  WallTime utc_;
  std::chrono::seconds offset_{0};
  std::vector<TimeZone::Change> changes_;
  std::optional<LocalMinute> last_minute_;
  std::chrono::minutes last_utc_minute_{0};
  records::Calendar used_;
  /// Whether anything had a schedule when the zone last fell asleep.
  bool is_listened_to_ = false;
};

}  // namespace passerby::sim
