#include "bench/served/field_game.hpp"
#include "bench/served/rig.hpp"
#include "bench/workloads.hpp"

namespace passerby::bench {
namespace {

/// What one bot too many is told.
std::string answer_to_one_more(tools::Swarm& swarm, std::size_t players) {
  try {
    swarm.resize(players + 1);
  } catch (const std::runtime_error& refusal) {
    const std::string_view problem = refusal.what();
    return std::string(problem.substr(problem.find(": ") + 2));
  }
  throw std::runtime_error("a player beyond max_players was let in");
}

}  // namespace

Figures measure_overload(const Trial& trial) {
  const std::size_t twice = 2 * trial.size;
  FieldGame game = FieldGame::for_players(trial.size);
  game.players = twice;
  game.settings["max_connections"] = twice + 1;
  const test::GameFolder folder;
  game.write(folder);
  Rig rig(folder, "field");
  tools::Swarm swarm(rig.plan_for(trial.size));

  Figures figures;
  const auto measure = [&](const std::string& stage, std::size_t players) {
    swarm.resize(players);
    play_cleanly(swarm, std::chrono::seconds(3));
    const Reading reading = rig.measure(swarm, trial.duration);
    figures[stage + "_players"] = rig.figure("players");
    figures[stage + "_ticks_per_second"] = rounded(reading.per_second(reading.ticks));
    figures[stage + "_median_delay_ms"] = reading.tally.delays.percentile(50).count();
    figures[stage + "_p99_delay_ms"] = reading.tally.delays.percentile(99).count();
    figures[stage + "_resident_mb"] = rounded(reading.resident_mb);
  };
  measure("before", trial.size);
  measure("twice", twice);
  measure("still_twice", twice);
  figures["one_more_is_told"] = answer_to_one_more(swarm, twice);
  measure("after", trial.size);
  rig.finish();
  return figures;
}

}  // namespace passerby::bench
