#include "sim/core/blueprint.hpp"
#include "sim/features/stats/cooldowns.hpp"
#include "sim/features/stats/interruptions.hpp"
#include "sim/features/stats/stat_messages.hpp"
#include "sim/features/stats/statuses.hpp"

namespace passerby::sim {
namespace {

/// What runs out goes before what comes back, so that nothing regenerates by a status that is over.
struct StatClock {
  Stats& stats;
  Statuses& statuses;
  Cooldowns& cooldowns;

  void plug_into(Hooks& hooks) const {
    hooks.phases.timers.subscribe(&cooldowns, &Cooldowns::expire);
    hooks.phases.timers.subscribe(&statuses, &Statuses::expire);
    hooks.phases.timers.subscribe(&stats, &Stats::regenerate);
  }
};

}  // namespace

void add_stat_records(Blueprint& blueprint);
void add_stat_reload(Blueprint& blueprint);
void add_stat_properties(Blueprint& blueprint);
void add_status_instructions(Blueprint& blueprint);

void add_stats(Blueprint& blueprint) {
  blueprint.add_zone_system<Stats>();
  blueprint.add_zone_system<Statuses>();
  blueprint.add_zone_system<Cooldowns>();
  blueprint.add_zone_system<StatClock>();
  blueprint.add_zone_system<Interruptions>();
  blueprint.add_zone_system<StatMessages>();
  add_stat_records(blueprint);
  add_stat_reload(blueprint);
  add_stat_properties(blueprint);
  add_status_instructions(blueprint);
}

}  // namespace passerby::sim
