#include "bench/served/rig.hpp"

#include <csignal>
#include <sstream>

#include "bench/served/field_game.hpp"

namespace passerby::bench {

Reading take_reading(pid_t server, const std::function<std::int64_t()>& ticks,
                     const std::function<void()>& play) {
  const std::int64_t first_tick = ticks();
  const auto start = std::chrono::steady_clock::now();
  const Seconds cpu_before = cpu_time(server);
  play();
  const std::int64_t last_tick = ticks();
  return {.wall = std::chrono::steady_clock::now() - start,
          .cpu = cpu_time(server) - cpu_before,
          .ticks = static_cast<double>(last_tick - first_tick),
          .resident_mb = static_cast<double>(resident_bytes(server)) / 1e6};
}

tools::SwarmTally play_cleanly(tools::Swarm& swarm, std::chrono::seconds duration) {
  tools::SwarmTally tally = swarm.play(duration);
  if (!tally.is_clean()) throw std::runtime_error(tally.last_problem);
  return tally;
}

Rig::Rig(const test::GameFolder& folder, std::string zone)
    : zone_(std::move(zone)), server_(cores_.start_apart<test::Server>(folder.path(), folder.path("data"))) {}

tools::SwarmPlan Rig::plan_for(std::size_t bots) const {
  return {.server = {.port = server_.port()}, .bots = bots, .ticket_secret = ticket_secret};
}

Reading Rig::measure(const std::function<void()>& play) const {
  return take_reading(server_.id(), [this] { return figure("tick"); }, play);
}

Reading Rig::measure(tools::Swarm& swarm, std::chrono::seconds duration) const {
  tools::SwarmTally tally;
  Reading reading = measure([&] { tally = play_cleanly(swarm, duration); });
  reading.tally = std::move(tally);
  return reading;
}

void Rig::finish() {
  for (const std::string shortfall : {"ticks_with_deferred_fibers", "commands_refused"}) {
    if (figure(shortfall) != 0) throw std::runtime_error("the daemon reports " + shortfall);
  }
  std::istringstream log(server_.err());
  for (std::string line; std::getline(log, line);) {
    // A bot that is refused says so itself.
    if (line.find("the zone has all") != std::string::npos && line.find("max_players") == std::string::npos)
      throw std::runtime_error(line);
  }
  if (server_.http_body("/metrics").find("\npasserby_faults_total 0\n") == std::string::npos)
    throw std::runtime_error("scripts faulted: " + server_.ctl({"faults"}).out);
  if (server_.stop(SIGTERM) != 0) throw std::runtime_error("the daemon did not stop cleanly");
}

}  // namespace passerby::bench
