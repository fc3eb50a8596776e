#include <unistd.h>

#include "bench/core/peer.hpp"
#include "bench/core/scripted.hpp"
#include "bench/layout_work.hpp"
#include "bench/meter.hpp"
#include "sim/features/projectiles/projectiles.hpp"

namespace passerby::bench {
namespace {

/// All walk to and fro, by the zone's own movement. Only the moving is timed, and not the ordering of walks.
double time_moving(const Trial& trial) {
  constexpr int leg_tiles = 12;
  constexpr int leg_ticks = leg_tiles * one_tile / stride;
  const test::GameFolder folder;
  write_npcs(folder, "stage", trial.size, "");
  BareZone zone(folder);
  sim::Core& core = zone.core();
  auto& movement = core.systems.get<sim::Movement>();
  const world::Columns& columns = core.population.columns();

  std::vector<double> legs;
  const auto end = std::chrono::steady_clock::now() + trial.duration;
  for (int way = leg_tiles; std::chrono::steady_clock::now() < end; way = -way) {
    const std::vector<Vec> starts = columns.position;
    for (world::Row row = 0; row < columns.size(); ++row) {
      const Tile here = squares::tile_of(starts[row]);
      std::ignore = movement.walk_to(*sim::as<sim::Character>(columns.object[row]), {here.x + way, here.y});
    }
    // All but the last step, at which each has arrived and its script would be told.
    const Seconds before = cpu_time(getpid());
    for (int tick = 1; tick < leg_ticks; ++tick) movement.advance();
    legs.push_back(nanoseconds_each(cpu_time(getpid()) - before, trial.size * (leg_ticks - 1)));
    movement.advance();
    for (world::Row row = 0; row < columns.size(); ++row) {
      if (columns.position[row] != starts[row] + Vec{way * one_tile, 0})
        throw std::runtime_error("a walk went wrong");
    }
  }
  return median_of(legs);
}

/// Whole ticks of a zone, on open ground and with nobody to hit.
double time_flying(const Trial& trial) {
  constexpr std::size_t gunners = 100;
  const test::GameFolder folder;
  write_npcs(folder, "stage", gunners, "");
  Figures definitions;
  for (const int range : ranges)
    definitions["shot" + std::to_string(range)] = {{"speed", 4}, {"range", range}, {"script", "shot"}};
  folder.write("config/projectiles.json", definitions.dump());
  folder.script("shot", ".on impact, hurt, target; hurt: damage target, 1");
  BareZone zone(folder);
  sim::Core& core = zone.core();
  auto& projectiles = core.systems.get<sim::Projectiles>();
  std::vector<memory::Text> kinds;
  for (const auto& kind : definitions.items())
    kinds.push_back(memory::Text::make(core.zone.arena, kind.key()).value());

  Random random(Seed{1});
  const auto tick = [&] {
    fire_volleys(trial.size, random, [&](const Firing& firing) {
      auto& gunner =
          *sim::as<sim::Character>(core.population.columns().object[firing.angle.millidegrees % gunners]);
      std::ignore =
          projectiles.fire(gunner, kinds[firing.kind],
                           {.angle = firing.angle, .count = shots_in_volley, .arc = {Angle::full_turn}});
    });
    zone.step();
  };
  for (int done = 0; done < ticks_to_settle; ++done) tick();
  const Seconds time = median_cpu_time(trial.duration, tick);
  return nanoseconds_each(time, projectiles.count());
}

}  // namespace

Figures measure_layout(const Trial& trial) {
  const Trial barrage{trial.size / 10, trial.duration};
  const double moving = time_moving(trial);
  const double components = peer_at_its_best("layout", "components", trial)["ns"];
  const double flying = time_flying(barrage);
  const double list = peer_at_its_best("layout", "list", barrage)["ns"];
  return {{"objects", trial.size},
          {"ns_per_object", rounded(moving)},
          {"components_ns_per_object", rounded(components)},
          {"ratio", rounded(moving / components)},
          {"projectiles", barrage.size},
          {"ns_per_projectile", rounded(flying)},
          {"list_ns_per_projectile", rounded(list)},
          {"projectile_ratio", rounded(flying / list)}};
}

}  // namespace passerby::bench
