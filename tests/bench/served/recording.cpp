#include "bench/served/field_game.hpp"
#include "bench/served/rig.hpp"
#include "bench/workloads.hpp"

namespace passerby::bench {
namespace {

constexpr std::int64_t ticks_sought = 8;

Seconds time_to_replay(const std::string& recordings, std::int64_t until) {
  const auto start = std::chrono::steady_clock::now();
  const test::Result result = test::passerby({"replay", recordings, "--until", std::to_string(until)});
  if (result.status != 0) throw std::runtime_error(result.err);
  return std::chrono::steady_clock::now() - start;
}

}  // namespace

Figures measure_recording(const Trial& trial) {
  const test::GameFolder folder;
  FieldGame::for_players(trial.size).write(folder);
  Rig rig(folder, "field");
  tools::Swarm swarm(rig.plan_for(trial.size));
  swarm.join();
  const Reading without = rig.measure(swarm, trial.duration);

  const std::int64_t given_up = rig.figure("ticks_given_up");
  if (test::passerby({"ctl", "--data", folder.path("data"), "record", "on"}).status != 0)
    throw std::runtime_error("it does not record");
  const Reading with = rig.measure(swarm, trial.duration);
  Figures figures{{"players", trial.size},
                  {"ticks_given_up", rig.figure("ticks_given_up") - given_up},
                  {"ticks_per_second", rounded(with.per_second(with.ticks))},
                  {"cpu_ms_per_tick", rounded(with.cpu_ms_per_tick())},
                  {"cpu_ms_per_tick_without", rounded(without.cpu_ms_per_tick())},
                  {"p99_delay_ms", with.tally.delays.percentile(99).count()},
                  {"p99_delay_ms_without", without.tally.delays.percentile(99).count()}};
  const std::int64_t last = rig.figure("tick");
  rig.finish();

  const std::string recordings = folder.path("data/recordings");
  double bytes = 0;
  for (const auto& each : std::filesystem::directory_iterator(recordings))
    bytes += static_cast<double>(each.file_size());
  figures["mb_per_minute"] = rounded(60 * with.per_second(bytes) / 1e6);
  Seconds worst{};
  const auto ticks_apart = static_cast<std::int64_t>(with.ticks) / (ticks_sought + 1);
  for (std::int64_t each = 0; each < ticks_sought; ++each)
    worst = std::max(worst, time_to_replay(recordings, last - each * ticks_apart));
  figures["worst_seek_s"] = rounded(worst.count());
  return figures;
}

}  // namespace passerby::bench
