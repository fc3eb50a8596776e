// A world of many maps: what it costs with nobody online, and with players who roam through its portals.
#include <fmt/core.h>

#include <fstream>
#include <thread>

#include "base/random.hpp"
#include "bench/served/field_game.hpp"
#include "bench/served/rig.hpp"
#include "bench/workloads.hpp"

namespace passerby::bench {
namespace {

using namespace std::chrono_literals;

constexpr int maps_side = 100;
constexpr Tile middle{maps_side / 2, maps_side / 2};

std::string map_name(std::size_t index) {
  return fmt::format("map{}", index);
}

/// Each has 20 wanderers, and eight portals round its middle. A bot starts in the middle of each of the
/// first.
void write_maps(const test::GameFolder& folder, std::size_t maps, std::size_t bots) {
  Random random(Seed{3});
  const auto any = [&](std::size_t count) { return static_cast<std::int32_t>(random.next() % count); };
  const test::Drawing ground = test::open_ground(maps_side, maps_side);
  for (std::size_t index = 0; index < maps; ++index) {
    std::vector<test::MapObject> objects{{"", "middle", middle}};
    for (int npc = 0; npc < 20; ++npc)
      objects.push_back({"npc", "Wanderer", {any(maps_side), any(maps_side)}, {{"script", "wanderer"}}});
    for (const int x : {-8, 0, 8}) {
      for (const int y : {-8, 0, 8}) {
        if (x != 0 || y != 0)
          objects.push_back({"portal",
                             "",
                             {middle.x + x, middle.y + y},
                             {{"map", map_name(any(maps))}, {"to", "middle"}},
                             3,
                             3});
      }
    }
    folder.map(map_name(index), ground, objects);
  }
  folder.script("wanderer", wanderers_script);
  folder.settings(nlohmann::json{{"ticket_secret", ticket_secret}}.dump());
  store_bots(folder, bots,
             [](std::size_t bot) { return sim::Place{map_name(bot), squares::centre_of(middle)}; });
}

std::int64_t bytes_written_by(pid_t process) {
  std::ifstream counts(fmt::format("/proc/{}/io", process));
  std::int64_t count = 0;
  for (std::string name; counts >> name >> count;) {
    if (name == "write_bytes:") return count;
  }
  throw std::runtime_error("the kernel does not count what the daemon writes");
}

double percent_of_a_core(const Reading& reading) {
  return rounded(100 * reading.cpu / reading.wall);
}

Reading roam(Rig& rig, std::size_t bots, std::chrono::seconds duration) {
  tools::Swarm swarm(rig.plan_for(bots));
  swarm.join();
  play_cleanly(swarm, 2s);
  Reading reading = rig.measure(swarm, duration);
  if (reading.tally.welcomes == 0) throw std::runtime_error("nobody went through a portal");
  rig.finish();
  return reading;
}

}  // namespace

Figures measure_maps(const Trial& trial) {
  const std::size_t bots = trial.size / 5;
  Figures figures{{"maps", trial.size}};
  {
    const test::GameFolder folder;
    write_maps(folder, trial.size, bots);
    const auto start = std::chrono::steady_clock::now();
    Rig rig(folder, map_name(0));
    figures["start_s"] = rounded(Seconds(std::chrono::steady_clock::now() - start).count());
    test::await("every zone to sleep", [&] {
      std::this_thread::sleep_for(1s);
      return rig.server().http_body("/healthz").find(R"("asleep":0)") == std::string::npos;
    });
    std::this_thread::sleep_for(2s);

    const std::int64_t written = bytes_written_by(rig.server().id());
    const Reading idle = take_reading(
        rig.server().id(), [] { return 0; }, [&] { std::this_thread::sleep_for(trial.duration); });
    figures["idle_cpu_percent"] = percent_of_a_core(idle);
    figures["idle_resident_mb"] = rounded(idle.resident_mb);
    figures["idle_bytes_written"] = bytes_written_by(rig.server().id()) - written;

    const Reading roaming = roam(rig, bots, trial.duration);
    figures["roaming_cpu_percent"] = percent_of_a_core(roaming);
    figures["portals_per_second"] = rounded(roaming.per_second(roaming.tally.welcomes));
  }
  const test::GameFolder few;
  write_maps(few, bots, bots);
  Rig rig(few, map_name(0));
  figures["few_maps_cpu_percent"] = percent_of_a_core(roam(rig, bots, trial.duration));
  figures["ratio"] =
      rounded(figures["roaming_cpu_percent"].get<double>() / figures["few_maps_cpu_percent"].get<double>());
  return figures;
}

}  // namespace passerby::bench
