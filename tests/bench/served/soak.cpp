#include <csignal>
#include <thread>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "bench/meter.hpp"
#include "bench/workloads.hpp"
#include "support/crowd.hpp"
#include "support/server.hpp"

namespace passerby::bench {

Figures report_soak(std::chrono::minutes duration) {
  using std::chrono::steady_clock;
  constexpr std::chrono::milliseconds turn{250};
  constexpr std::int64_t turns_in_a_minute = std::chrono::minutes(1) / turn;

  const test::GameFolder folder;
  test::write_fairground(folder);
  test::Crowd crowd(folder.path("world.db"), 200);
  test::Server server(folder.path(), folder.path(),
                      {"PASSERBY_ITEM_LIFETIME_S=20", "PASSERBY_RECORD=" + folder.path("recordings")});
  crowd.enter(server.port());

  fmt::print("{:>8}{:>14}{:>10}{:>10}\n", "minute", "resident_kb", "arrivals", "deaths");
  Figures figures;
  steady_clock::time_point due = steady_clock::now();
  for (std::int64_t minute = 1; minute <= duration.count(); ++minute) {
    for (std::int64_t count = 0; count < turns_in_a_minute; ++count) {
      crowd.take_turns();
      crowd.replace_one();
      std::this_thread::sleep_until(due += turn);
    }
    for (const std::vector<std::string>& words :
         {std::vector<std::string>{"reload"}, {"who"}, {"map", "east"}}) {
      if (const test::Result result = server.ctl(words); result.status != 0)
        throw std::runtime_error(result.err);
    }
    figures["resident_kb"].push_back(resident_bytes(server.id()) >> 10);
    fmt::print("{:>8}{:>14}{:>10}{:>10}\n", minute, figures["resident_kb"].back().dump(), crowd.arrivals,
               crowd.deaths);
    std::fflush(stdout);
  }
  if (server.stop(SIGTERM) != 0) throw std::runtime_error(server.err());
  if (crowd.errors_of_overload > 0) throw std::runtime_error("the server refused commands");

  const std::filesystem::path recording =
      std::filesystem::directory_iterator(folder.path("recordings"))->path();
  figures["recording_kb"] = std::filesystem::file_size(recording) >> 10;
  fmt::print("the recording has {} KB\n", figures["recording_kb"].dump());
  return figures;
}

}  // namespace passerby::bench
