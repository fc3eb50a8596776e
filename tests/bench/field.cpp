#include "bench/field.hpp"

#include <cmath>
#include <csignal>
#include <nlohmann/json.hpp>

#include "bench/field_game.hpp"
#include "bench/meter.hpp"
#include "net/descriptors.hpp"
#include "support/server.hpp"

namespace passerby::bench {
namespace {

using Clock = std::chrono::steady_clock;

constexpr double rate = 20;
constexpr std::chrono::seconds warm_up{2};

struct Reading {
  tools::SwarmTally tally;
  Seconds wall;
  /// CPU seconds in a second.
  double load = 0;

  [[nodiscard]] double per_second(std::uint64_t count) const {
    return static_cast<double>(count) / wall.count();
  }
};

Reading measure(tools::Swarm& swarm, pid_t server, std::chrono::seconds duration) {
  const Clock::time_point start = Clock::now();
  const Seconds cpu_before = cpu_time(server);
  Reading reading{swarm.play(duration)};
  const Seconds cpu = cpu_time(server) - cpu_before;
  reading.wall = Clock::now() - start;
  reading.load = cpu / reading.wall;
  if (!reading.tally.is_clean()) throw std::runtime_error(reading.tally.last_problem);
  return reading;
}

void gather(tools::Swarm& swarm) {
  swarm.join();
  const tools::SwarmTally tally = swarm.play(warm_up);
  if (!tally.is_clean()) throw std::runtime_error(tally.last_problem);
}

struct Ours {
  Reading reading;
  double ticks_per_second = 0;
  std::size_t resident_bytes = 0;
};

Ours measure_daemon(tools::SwarmPlan plan, std::chrono::seconds duration, const Cores& cores) {
  const test::GameFolder folder;
  write_field_game(folder, folder.path("data"), plan);
  cores.use_servers();
  test::Server server(folder.path(), folder.path("data"));
  cores.use_clients();
  plan.server.port = server.port();
  tools::Swarm swarm(plan);
  gather(swarm);

  const std::int64_t first_tick = server.figure("field", "tick");
  const Clock::time_point start = Clock::now();
  Ours ours{measure(swarm, server.id(), duration)};
  const auto ticks = static_cast<double>(server.figure("field", "tick") - first_tick);
  ours.ticks_per_second = ticks / Seconds(Clock::now() - start).count();
  ours.resident_bytes = resident_bytes(server.id());

  for (const char* shortfall : {"ticks_with_deferred_fibers", "commands_refused"}) {
    if (server.figure("field", shortfall) != 0)
      throw std::runtime_error(std::string("the daemon reports ") + shortfall);
  }
  // A wanderer whose script faults loses its fiber.
  if (std::cmp_not_equal(server.figure("field", "fibers"), 2 * plan.bots))
    throw std::runtime_error("scripts ended: " + server.err());
  if (ours.reading.tally.views_checked == 0) throw std::runtime_error("no view was checked");
  if (server.stop(SIGTERM) != 0) throw std::runtime_error("the daemon did not stop cleanly");
  return ours;
}

Reading measure_floor(tools::SwarmPlan plan, std::chrono::seconds duration, const Cores& cores,
                      long packet_bytes) {
  cores.use_servers();
  test::Process floor({test::built_program("passerby_socket_floor"), std::to_string(packet_bytes)});
  cores.use_clients();
  plan.server.port = test::announced_port(floor, "tcp");
  plan.checkers = 0;
  tools::Swarm swarm(plan);
  gather(swarm);
  return measure(swarm, floor.id(), duration);
}

double rounded(double value) {
  return std::round(value * 100) / 100;
}

}  // namespace

nlohmann::ordered_json measure_field(std::size_t players, std::chrono::seconds duration) {
  net::allow_most_descriptors();
  const Cores cores;
  const tools::SwarmPlan plan{.bots = players, .ticket_secret = "the field benchmark's own ticket secret"};
  const auto clients = static_cast<double>(players);

  const Ours ours = measure_daemon(plan, duration, cores);
  const Reading& reading = ours.reading;
  const tools::SwarmTally& tally = reading.tally;
  const double bytes_per_second = reading.per_second(tally.bytes_received) / clients;
  const Reading floor = measure_floor(plan, duration, cores, std::lround(bytes_per_second / rate));

  // By the tick, so that a daemon which falls behind does not look cheap.
  const double tick_ms = 1000 * reading.load / std::min(ours.ticks_per_second, rate);
  const double floor_tick_ms = 1000 * floor.load * clients / floor.per_second(floor.tally.snapshots);
  const auto seen = static_cast<double>(tally.objects_seen);
  return {
      {"players", players},
      {"npcs", 2 * players},
      {"ticks_per_second", rounded(ours.ticks_per_second)},
      {"cpu_ms_per_tick", rounded(tick_ms)},
      {"floor_cpu_ms_per_tick", rounded(floor_tick_ms)},
      {"ratio", rounded(tick_ms / floor_tick_ms)},
      {"bytes_per_client_per_second", std::lround(bytes_per_second)},
      {"resident_bytes_per_player", ours.resident_bytes / players},
      {"inputs_per_client_per_second", rounded(reading.per_second(tally.inputs) / clients)},
      {"objects_in_view", rounded(seen / static_cast<double>(tally.views_checked))},
      {"share_moving", rounded(static_cast<double>(tally.objects_moving) / seen)},
      {"views_checked", tally.views_checked},
  };
}

}  // namespace passerby::bench
