#include <cmath>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "bench/served/field_game.hpp"
#include "bench/served/rig.hpp"
#include "bench/workloads.hpp"

namespace passerby::bench {
namespace {

/// Each keeps five rings of eleven in the air, less those that hit something.
constexpr std::size_t projectiles_per_turret = 50;
constexpr double tiles_per_turret = 100;

void write_range(const test::GameFolder& folder, std::size_t turrets, bool they_fire) {
  const auto side = static_cast<int>(std::sqrt(static_cast<double>(turrets) * tiles_per_turret));
  test::Drawing ground = test::open_ground(side, side);
  for (int y = 5; y < side; y += 10) {
    for (int x = 5; x < side; x += 10) ground[y][x] = '#';
  }
  const auto everywhere = [&](const char* kind, std::size_t count) {
    return test::MapObject{"spawn", "",  {0, 0}, {{"kind", kind}, {"count", std::to_string(count)}},
                           side,    side};
  };
  folder.map("range", ground, {everywhere("turret", turrets), everywhere("target", turrets)});
  folder.script(
      "turret",
      they_fire ? R"(.var n; random n, 1, 500; wait n; keep_firing "shot", 500ms, n, 11, 360, 7)" : "");
  folder.script("target", "again: wander 6; jump again");
  folder.script("shot", ".on impact, hurt, target; hurt: damage target, 1");
  folder.script(
      "player",
      fmt::format(
          ".var a; .var b; again: random a, 0, {0}; random b, 0, {0}; teleport self, a, b; iffail again",
          side - 1));
  folder.write("config/stats.json", R"({"max_hp": {"default": 1000000}})");
  folder.write("config/projectiles.json", R"({"shot": {"speed": 4, "range": 10, "script": "shot"}})");
  folder.write("config/npcs.json",
               R"({"turret": {"script": "turret", "team": ""}, "target": {"script": "target"}})");
  folder.settings(nlohmann::json{{"ticket_secret", ticket_secret}, {"player_script", "player"}}.dump());
}

struct Battle {
  Reading reading;
  std::int64_t in_the_air = 0;
};

Battle measure_battle(std::size_t turrets, bool they_fire, std::chrono::seconds duration) {
  const test::GameFolder folder;
  write_range(folder, turrets, they_fire);
  Rig rig(folder, "range");
  tools::Swarm swarm(rig.plan_for(turrets / 2));
  swarm.join();
  swarm.play(std::chrono::seconds(4));
  Battle battle{rig.measure(swarm, duration), rig.figure("projectiles")};
  rig.finish();
  return battle;
}

}  // namespace

Figures measure_projectiles(const Trial& trial) {
  const std::size_t turrets = std::max<std::size_t>(trial.size / projectiles_per_turret, 2);
  const std::size_t players = turrets / 2;
  const auto [war, in_the_air] = measure_battle(turrets, true, trial.duration);
  const Reading peace = measure_battle(turrets, false, trial.duration).reading;
  return {{"projectiles", in_the_air},
          {"npcs", 2 * turrets},
          {"players", players},
          {"ticks_per_second", rounded(war.per_second(war.ticks))},
          {"cpu_ms_per_tick", rounded(war.cpu_ms_per_tick())},
          {"the_same_with_none", rounded(peace.cpu_ms_per_tick())},
          {"bytes_per_client_per_second", std::lround(war.per_second(war.tally.bytes_received / players))},
          {"bytes_with_none", std::lround(peace.per_second(peace.tally.bytes_received / players))}};
}

}  // namespace passerby::bench
