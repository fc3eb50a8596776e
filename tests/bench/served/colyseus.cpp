#include <fmt/core.h>
#include <thread>

#include "bench/served/field_game.hpp"
#include "bench/served/rig.hpp"
#include "bench/workloads.hpp"
#include "store/accounts/tickets.hpp"

namespace passerby::bench {
namespace {

std::vector<std::string> node_command(const char* script, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"/usr/bin/env", "NODE_ENV=production", "node",
                                       test::source_dir() / "tests/bench/peers/colyseus" / script});
  return arguments;
}

/// Both servers get the same bots, which are in JavaScript as the peer's SDK is.
class NodeBots {
 public:
  /// Returns when all have entered, and the server has warmed up.
  NodeBots(const char* kind, std::uint16_t port, const Trial& trial)
      : process_(node_command("bots.js", {kind, std::to_string(port), write_tickets(trial.size),
                                          std::to_string(trial.duration.count())})) {
    test::await("the bots have entered", [this] { return has_said("ready\n"); });
  }

  void play(std::chrono::seconds duration) {
    std::this_thread::sleep_for(duration);
    test::await("the bots have counted", [this] { return has_said("}\n"); });
    tally = Figures::parse(process_.out().substr(process_.out().find('{')));
  }

  /// For each bot, but for the node's version.
  Figures tally;

 private:
  std::string write_tickets(std::size_t count) const {
    const auto expiry =
        std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now()) + std::chrono::minutes(10);
    Figures tickets;
    for (std::size_t bot = 0; bot < count; ++bot) {
      const std::string name = tools::SwarmPlan().name_of(bot);
      tickets.push_back(
          store::sign_ticket({tools::SwarmPlan::ticket_subject(name), name, expiry}, ticket_secret));
    }
    folder_.write("tickets.json", tickets.dump());
    return folder_.path("tickets.json");
  }

  bool has_said(const char* words) {
    if (process_.has_ended()) throw std::runtime_error("the bots failed: " + process_.err());
    return process_.out().find(words) != std::string::npos;
  }

  test::TempDir folder_;
  test::Process process_;
};

void add_figures(Figures& figures, const std::string& prefix, const Reading& reading, const Figures& tally) {
  figures[prefix + "ticks_per_second"] = rounded(reading.per_second(reading.ticks));
  figures[prefix + "cpu_ms_per_tick"] = rounded(reading.cpu_ms_per_tick());
  figures[prefix + "bytes_per_client_per_second"] =
      std::lround(20 * tally.at("bytes").get<double>() / reading.ticks);
  figures[prefix + "inputs_per_client_per_second"] =
      rounded(reading.per_second(tally.at("inputs").get<double>()));
  figures[prefix + "objects_in_view"] = rounded(tally.at("objectsInView"));
  figures[prefix + "resident_mb"] = rounded(reading.resident_mb);
}

void measure_ours(const FieldGame& game, const Trial& trial, Figures& figures) {
  const test::GameFolder folder;
  game.write(folder);
  Rig rig(folder, "field");
  NodeBots bots("passerby", rig.server().http_port(), trial);
  const Reading reading = rig.measure([&] { bots.play(trial.duration); });
  add_figures(figures, "", reading, bots.tally);
  rig.finish();
}

void measure_theirs(const FieldGame& game, const Trial& trial, Figures& figures) {
  const Cores cores;
  auto server = cores.start_apart<test::Process>(
      node_command("server.js", {std::to_string(game.ground.size()), std::to_string(game.npcs)}));
  NodeBots bots("colyseus", test::announced_port(server, "http"), trial);
  // Everything moves, so each tick is a patch for each client.
  const Reading reading = take_reading(
      server.id(),
      [&] { return bots.tally.is_null() ? 0 : std::lround(bots.tally.at("patches").get<double>()); },
      [&] { bots.play(trial.duration); });
  add_figures(figures, "colyseus_", reading, bots.tally);
  figures["node"] = bots.tally.at("node");
}

/// Bots in JavaScript would fill their own core long before we fill ours.
double our_rate(std::size_t players, std::chrono::seconds duration) {
  const test::GameFolder folder;
  FieldGame::for_players(players).write(folder);
  const Rig rig(folder, "field");
  tools::SwarmPlan plan = rig.plan_for(players);
  plan.server = {.port = rig.server().http_port(), .websocket = true};
  tools::Swarm swarm(plan);
  swarm.join();
  play_cleanly(swarm, std::chrono::seconds(2));
  const Reading reading = rig.measure(swarm, duration);
  const bool is_prompt = reading.tally.delays.percentile(99) <= std::chrono::milliseconds(120);
  fmt::print(
      "Passerby, {} players: {:.1f} ticks a second, {:.1f} ms of CPU a tick, own commands within {} ms\n",
      players, reading.per_second(reading.ticks), reading.cpu_ms_per_tick(),
      reading.tally.delays.percentile(99).count());
  return is_prompt ? reading.per_second(reading.ticks) : 0;
}

double their_rate(std::size_t players, std::chrono::seconds duration) {
  Figures figures;
  measure_theirs(FieldGame::for_players(players), {players, duration}, figures);
  const double rate = figures["colyseus_ticks_per_second"];
  fmt::print("Colyseus, {} players: {:.1f} ticks a second, {:.1f} ms of CPU a tick\n", players, rate,
             figures["colyseus_cpu_ms_per_tick"].get<double>());
  return rate;
}

/// In steps of a tenth of `start`, upwards while the rate holds, or else downwards until it does.
std::size_t most_players(std::size_t start, const std::function<double(std::size_t)>& rate_with) {
  constexpr std::size_t most_steps = 20;
  const auto holds = [&](std::size_t players) { return rate_with(players) >= 19.5; };
  const std::size_t step = start / 10;
  std::size_t players = start;
  if (holds(start)) {
    while (players < start + most_steps * step && holds(players + step)) players += step;
    return players;
  }
  for (players -= step; players > step && !holds(players);) players -= step;
  return players;
}

}  // namespace

Figures report_capacity(const Trial& trial) {
  const std::size_t theirs =
      most_players(trial.size, [&](std::size_t players) { return their_rate(players, trial.duration); });
  const std::size_t ours =
      most_players(10 * theirs, [&](std::size_t players) { return our_rate(players, trial.duration); });
  const double ratio = rounded(static_cast<double>(ours) / static_cast<double>(theirs));
  fmt::print("Passerby holds {} and Colyseus {}, which is {} times as many\n", ours, theirs, ratio);
  return {{"players", ours}, {"colyseus_players", theirs}, {"ratio", ratio}};
}

Figures measure_colyseus(const Trial& trial) {
  const FieldGame game = FieldGame::for_players(trial.size);
  Figures figures{{"players", game.players}, {"npcs", game.npcs}};
  measure_ours(game, trial, figures);
  measure_theirs(game, trial, figures);
  figures["ratio"] =
      rounded(figures["cpu_ms_per_tick"].get<double>() / figures["colyseus_cpu_ms_per_tick"].get<double>());
  return figures;
}

}  // namespace passerby::bench
