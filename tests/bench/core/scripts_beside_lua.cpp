#include "bench/core/peer.hpp"
#include "bench/core/scripted.hpp"
#include "bench/shared_work.hpp"

namespace passerby::bench {
namespace {

constexpr const char* summing_script = R"(
.var sum
.var turn
again:  set turn, 1
next:   add sum, turn
        add turn, 1
        iflessequal turn, {}, next
        wait 1ms
        jump again
)";

struct Scripted {
  Seconds tick;
  std::int64_t checksum;
  /// A fiber's segment, and that of its variables.
  std::size_t fiber_bytes;
};

Scripted time_ticks(const Trial& trial, const std::string& script) {
  const test::GameFolder folder;
  write_npcs(folder, "stage", trial.size, script);
  BareZone zone(folder);
  zone.core().zone.random = Random(script_seed);
  for (int tick = 0; tick < ticks_before_checksum; ++tick) zone.step();
  const std::int64_t checksum = zone.checksum();

  const sim::Task& task =
      sim::as<sim::Character>(zone.core().population.columns().object.front())->tasks.front();
  const auto segment_for = [](std::size_t bytes) {
    return memory::size_class::bytes(memory::size_class::of(bytes));
  };
  const std::size_t bytes =
      segment_for(sizeof task) + segment_for(task.fiber.variables.size() * sizeof(script::Value));
  return {median_cpu_time(trial.duration, [&] { zone.step(); }), checksum, bytes};
}

Figures ask_lua(const char* lua, const char* workload, const Trial& trial, const Scripted& ours) {
  Figures figures = peer_at_its_best(lua, workload, trial);
  if (figures.at("checksum") != ours.checksum)
    throw std::runtime_error(std::string(lua) + " computed something else");
  return figures;
}

}  // namespace

Figures measure_fibers(const Trial& trial) {
  const Scripted ours = time_ticks(trial, moody_script);
  const Figures lua = ask_lua("lua", "fibers", trial, ours);
  const Figures luajit = ask_lua("luajit", "fibers", trial, ours);
  const double resume = nanoseconds_each(ours.tick, trial.size);
  return {{"fibers", trial.size},
          {"ns_per_resume", rounded(resume)},
          {"lua_ns_per_resume", rounded(lua["ns"])},
          {"luajit_ns_per_resume", rounded(luajit["ns"])},
          {"ratio", rounded(resume / lua["ns"].get<double>())},
          {"bytes_per_fiber", ours.fiber_bytes},
          {"lua_bytes_per_fiber", lua["bytes"]},
          {"luajit_bytes_per_fiber", luajit["bytes"]}};
}

Figures measure_loop(const Trial& trial) {
  const Scripted ours = time_ticks(trial, fmt::format(summing_script, turns_of_loop));
  const double lua = ask_lua("lua", "loop", trial, ours)["ns"];
  const double turn = nanoseconds_each(ours.tick, trial.size * turns_of_loop);
  return {{"ns_per_turn", rounded(turn)},
          {"lua_ns_per_turn", rounded(lua)},
          {"luajit_ns_per_turn", rounded(ask_lua("luajit", "loop", trial, ours)["ns"])},
          {"ratio", rounded(turn / lua)}};
}

}  // namespace passerby::bench
