#include "bench/projectiles.hpp"

#include <cmath>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "bench/meter.hpp"
#include "net/descriptors.hpp"
#include "support/game_folder.hpp"
#include "support/server.hpp"
#include "tools/bots/swarm.hpp"

namespace passerby::bench {
namespace {

using Clock = std::chrono::steady_clock;

/// Each keeps five rings of eleven in the air, less those that hit something.
constexpr std::size_t projectiles_per_turret = 50;
constexpr double tiles_per_turret = 100;

void write_game(const test::GameFolder& folder, std::size_t turrets, bool they_fire,
                const tools::SwarmPlan& plan) {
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
  folder.settings(nlohmann::json{{"ticket_secret", plan.ticket_secret}, {"player_script", "player"}}.dump());
}

struct Cost {
  double tick_ms = 0;
  double ticks_per_second = 0;
  std::int64_t in_the_air = 0;
  std::int64_t bytes_per_client_per_second = 0;
};

Cost measure(std::size_t turrets, bool they_fire, std::chrono::seconds duration) {
  const Cores cores;
  const test::GameFolder folder;
  tools::SwarmPlan plan{.bots = turrets / 2, .ticket_secret = "the projectile benchmark's own ticket secret"};
  write_game(folder, turrets, they_fire, plan);
  cores.use_servers();
  test::Server server(folder.path(), folder.path("data"));
  cores.use_clients();
  plan.server.port = server.port();
  tools::Swarm swarm(plan);
  swarm.join();
  swarm.play(std::chrono::seconds(4));

  const std::int64_t first_tick = server.figure("range", "tick");
  const Clock::time_point start = Clock::now();
  const Seconds cpu_before = cpu_time(server.id());
  const tools::SwarmTally tally = swarm.play(duration);
  const Seconds cpu = cpu_time(server.id()) - cpu_before;
  const double seconds = Seconds(Clock::now() - start).count();
  const auto ticks = static_cast<double>(server.figure("range", "tick") - first_tick);
  if (!tally.is_clean()) throw std::runtime_error(tally.last_problem);
  if (server.err().find("warning") != std::string::npos ||
      server.figure("range", "ticks_with_deferred_fibers") != 0)
    throw std::runtime_error("the zone did not do all its work: " + server.err());
  return {std::round(100'000 * cpu.count() / ticks) / 100, std::round(10 * ticks / seconds) / 10,
          server.figure("range", "projectiles"),
          std::llround(static_cast<double>(tally.bytes_received) / static_cast<double>(plan.bots) / seconds)};
}

}  // namespace

nlohmann::ordered_json measure_projectiles(std::size_t projectiles, std::chrono::seconds duration) {
  net::allow_most_descriptors();
  const std::size_t turrets = projectiles / projectiles_per_turret;
  const Cost war = measure(turrets, true, duration);
  const Cost peace = measure(turrets, false, duration);
  return {{"projectiles", war.in_the_air},
          {"npcs", 2 * turrets},
          {"players", turrets / 2},
          {"ticks_per_second", war.ticks_per_second},
          {"cpu_ms_per_tick", war.tick_ms},
          {"the_same_with_none", peace.tick_ms},
          {"bytes_per_client_per_second", war.bytes_per_client_per_second},
          {"bytes_with_none", peace.bytes_per_client_per_second}};
}

}  // namespace passerby::bench
