#include <cmath>

#include "bench/served/field_game.hpp"
#include "bench/served/rig.hpp"
#include "bench/workloads.hpp"

namespace passerby::bench {
namespace {

constexpr double rate = 20;
constexpr std::chrono::seconds warm_up{2};

Reading measure_daemon(const FieldGame& game, std::chrono::seconds duration,
                       wire::Form form = wire::Form::binary) {
  const test::GameFolder folder;
  game.write(folder);
  Rig rig(folder, "field");
  tools::SwarmPlan plan = rig.plan_for(game.players);
  plan.form = form;
  tools::Swarm swarm(plan);
  swarm.join();
  play_cleanly(swarm, warm_up);
  Reading reading = rig.measure(swarm, duration);
  if (reading.tally.views_checked == 0) throw std::runtime_error("no view was checked");
  rig.finish();
  return reading;
}

Reading measure_floor(std::size_t clients, long packet_bytes, std::chrono::seconds duration) {
  const Cores cores;
  auto floor = cores.start_apart<test::Process>(
      std::vector{test::built_program("passerby_peer_sockets"), std::to_string(packet_bytes)});
  tools::Swarm swarm({.server = {.port = test::announced_port(floor, "tcp")},
                      .bots = clients,
                      .ticket_secret = ticket_secret,
                      .checkers = 0});
  swarm.join();
  play_cleanly(swarm, warm_up);
  std::uint64_t snapshots = 0;
  return take_reading(
      floor.id(), [&] { return static_cast<std::int64_t>(snapshots / clients); },
      [&] { snapshots = play_cleanly(swarm, duration).snapshots; });
}

Figures measure_beside_floor(const FieldGame& game, std::chrono::seconds duration) {
  const auto clients = static_cast<double>(game.players);
  const Reading ours = measure_daemon(game, duration);
  const tools::SwarmTally& tally = ours.tally;
  const double packet_bytes = static_cast<double>(tally.bytes_received) / clients / ours.ticks;
  const Reading floor = measure_floor(game.players, std::lround(packet_bytes), duration);
  const auto seen = static_cast<double>(tally.objects_seen);
  return {
      {"players", game.players},
      {"npcs", game.npcs},
      {"ticks_per_second", rounded(ours.per_second(ours.ticks))},
      {"cpu_ms_per_tick", rounded(ours.cpu_ms_per_tick())},
      {"floor_ticks_per_second", rounded(floor.per_second(floor.ticks))},
      {"floor_cpu_ms_per_tick", rounded(floor.cpu_ms_per_tick())},
      {"ratio", rounded(ours.cpu_ms_per_tick() / floor.cpu_ms_per_tick())},
      // At the full rate, so that falling behind does not look thrifty.
      {"bytes_per_client_per_second", std::lround(packet_bytes * rate)},
      {"resident_mb", rounded(ours.resident_mb)},
      {"resident_kb_per_player", rounded(1000 * ours.resident_mb / clients)},
      {"median_delay_ms", tally.delays.percentile(50).count()},
      {"p99_delay_ms", tally.delays.percentile(99).count()},
      {"others_median_delay_ms", tally.others_delays.percentile(50).count()},
      {"others_p99_delay_ms", tally.others_delays.percentile(99).count()},
      {"delays_timed", tally.delays.size()},
      {"inputs_per_client_per_second", rounded(ours.per_second(tally.inputs) / clients)},
      {"objects_in_view", seen / static_cast<double>(tally.views_checked)},
      {"share_moving", rounded(static_cast<double>(tally.objects_moving) / seen)},
      {"views_checked", tally.views_checked},
  };
}

}  // namespace

std::size_t find_size_of_field(std::size_t usual) {
  constexpr long packet_bytes = 56;
  const double tick_ms = measure_floor(usual, packet_bytes, std::chrono::seconds(5)).cpu_ms_per_tick();
  return static_cast<std::size_t>(static_cast<double>(usual) * 1000 / rate / tick_ms) / 100 * 100;
}

Figures measure_field(const Trial& trial) {
  return measure_beside_floor(FieldGame::for_players(trial.size), trial.duration);
}

Figures measure_crowd(const Trial& trial) {
  // The square's diagonal is shorter than the radius.
  const FieldGame game{
      .players = trial.size, .ground = test::open_ground(45, 45), .settings = {{"view_radius", 64}}};
  Figures figures = measure_beside_floor(game, trial.duration);
  const Reading json = measure_daemon(game, trial.duration, wire::Form::json);
  figures["json_cpu_ms_per_tick"] = rounded(json.cpu_ms_per_tick());
  figures["json_p99_delay_ms"] = json.tally.delays.percentile(99).count();
  if (figures["objects_in_view"] != trial.size) throw std::runtime_error("not everyone saw everyone");
  return figures;
}

}  // namespace passerby::bench
