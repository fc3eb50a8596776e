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

}  // namespace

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
