#include <thread>

#include <fmt/core.h>

#include "bench/core/scripted.hpp"
#include "bench/served/rig.hpp"
#include "bench/workloads.hpp"

namespace passerby::bench {
namespace {

constexpr int zone_count = 8;

Reading measure_on_threads(int threads, const Trial& trial) {
  const test::GameFolder folder;
  for (int zone = 0; zone < zone_count; ++zone)
    write_npcs(folder, fmt::format("zone{}", zone), trial.size, moody_script);
  // More ticks than the threads can do, so that they never wait for the clock.
  folder.settings(Figures{{"zone_threads", threads}, {"tick_rate", 240}, {"start_map", "zone0"}}.dump());
  const test::Server server(folder.path(), folder.path("data"));
  const auto sum_of = [&](const char* figure) {
    std::int64_t sum = 0;
    const Figures health = Figures::parse(server.http_body("/healthz"));
    for (const Figures& zone : health.at("zones")) sum += zone.at(figure).get<std::int64_t>();
    return sum;
  };
  test::await("every zone has begun", [&] { return sum_of("tick") > 10 * zone_count; });
  const std::int64_t deferred_at_first = sum_of("ticks_with_deferred_fibers");
  Reading reading = take_reading(
      server.id(), [&] { return sum_of("tick"); }, [&] { std::this_thread::sleep_for(trial.duration); });
  reading.ticks /= zone_count;
  if (sum_of("ticks_with_deferred_fibers") != deferred_at_first ||
      std::cmp_not_equal(sum_of("fibers"), zone_count * trial.size))
    throw std::runtime_error("not every script ran in every tick: " + server.err());
  return reading;
}

}  // namespace

Figures measure_zones(const Trial& trial) {
  const Reading one = measure_on_threads(1, trial);
  const Reading two = measure_on_threads(2, trial);
  const auto wall_ms = [](const Reading& reading) { return 1000 / reading.per_second(reading.ticks); };
  return {{"npcs", zone_count * trial.size},
          {"wall_ms_on_two_threads", rounded(wall_ms(two))},
          {"wall_ms_on_one_thread", rounded(wall_ms(one))},
          {"ratio", rounded(wall_ms(two) / wall_ms(one))},
          {"cpu_ms_on_two_threads", rounded(two.cpu_ms_per_tick())},
          {"resident_mb", rounded(two.resident_mb)}};
}

}  // namespace passerby::bench
