#include <csignal>

#include "bench/served/field_game.hpp"
#include "bench/served/rig.hpp"
#include "bench/workloads.hpp"
#include "store/backup.hpp"
#include "support/cluster.hpp"

namespace passerby::bench {

namespace {

using Clock = std::chrono::steady_clock;

/// The `field` world, with its zone and the realm on the node "zone", and nothing on the node "door".
struct TwoNodes {
  explicit TwoNodes(std::size_t players) {
    FieldGame::for_players(players).write(folder);
    store::move_into_postgres({folder.path("data"), {cluster.postgres.url()}});
    start_zone_node();
    cluster.start("door", folder.path());
  }

  void start_zone_node() {
    cluster.start("zone", folder.path());
    for (const char* each : {"field", "realm"}) cluster.place(each, "zone");
  }

  tools::SwarmPlan plan_for(const char* node, std::size_t bots) {
    return {.server = {.port = cluster[node].port()}, .bots = bots, .ticket_secret = ticket_secret};
  }

  test::GameFolder folder;
  test::Cluster cluster;
};

Seconds time_committing(const test::Server& node) {
  const std::string metrics = node.http_body("/metrics");
  constexpr std::string_view name = "\npasserby_commit_seconds_total ";
  return Seconds(std::stod(metrics.substr(metrics.find(name) + name.size())));
}

/// Adds what the world costs with everyone connected to that node, and gives the sum in microseconds a second
/// for each player.
double measure_through(const char* node, const std::string& prefix, const Trial& trial, Figures& figures) {
  TwoNodes nodes(trial.size);
  tools::Swarm swarm(nodes.plan_for(node, trial.size));
  swarm.join();
  play_cleanly(swarm, std::chrono::seconds(2));
  const std::map<std::string, pid_t> processes{{"zone", nodes.cluster["zone"].id()},
                                               {"door", nodes.cluster["door"].id()},
                                               {"nats", nodes.cluster.nats.id()}};
  std::map<std::string, Seconds> before;
  for (const auto& [name, id] : processes) before[name] = cpu_time(id);
  const Seconds committing = time_committing(nodes.cluster["zone"]);
  const auto for_each_player = [&](Seconds time) {
    return 1e6 * time / trial.duration / static_cast<double>(trial.size);
  };
  const tools::SwarmTally tally = play_cleanly(swarm, trial.duration);
  double sum = 0;
  for (const auto& [name, id] : processes) {
    const double each = for_each_player(cpu_time(id) - before[name]);
    figures[prefix + name + "_us_per_player_second"] = rounded(each);
    sum += each;
  }
  if (nodes.cluster["zone"].figure("field", "ticks_given_up") != 0)
    throw std::runtime_error("the zone fell behind");
  figures[prefix + "commit_us_per_player_second"] =
      rounded(for_each_player(time_committing(nodes.cluster["zone"]) - committing));
  figures[prefix + "median_delay_ms"] = tally.delays.percentile(50).count();
  figures[prefix + "p99_delay_ms"] = tally.delays.percentile(99).count();
  return sum;
}

/// From the signal to the zone's node, until all the bots of the other have a new welcome.
double seconds_to_recover(TwoNodes& nodes, tools::Swarm& swarm, std::size_t bots) {
  // A node judges others only once it has been a member for a lease.
  swarm.play(std::chrono::seconds(6));
  const Clock::time_point start = Clock::now();
  kill(nodes.cluster["zone"].id(), SIGKILL);
  std::size_t welcomes = 0;
  test::await("everyone to be back", [&] {
    const tools::SwarmTally tally = swarm.play(std::chrono::milliseconds(10));
    if (!tally.is_clean()) throw std::runtime_error(tally.last_problem);
    return (welcomes += tally.welcomes) >= bots;
  });
  return rounded(Seconds(Clock::now() - start).count());
}

/// The longest that a command takes to have its effect, while the zone's node is drained.
double seconds_of_pause(TwoNodes& nodes, tools::Swarm& swarm) {
  swarm.play(std::chrono::seconds(2));
  kill(nodes.cluster["zone"].id(), SIGTERM);
  const tools::SwarmTally tally = swarm.play(std::chrono::seconds(4));
  if (!tally.is_clean()) throw std::runtime_error(tally.last_problem);
  if (tally.welcomes > 0 || !nodes.cluster["zone"].has_ended())
    throw std::runtime_error("the zone did not move");
  return rounded(Seconds(tally.delays.percentile(100)).count());
}

}  // namespace

Figures measure_cluster(const Trial& trial) {
  Figures figures{{"players", trial.size}};
  const double local = measure_through("zone", "local_", trial, figures);
  figures["ratio"] = rounded(measure_through("door", "remote_", trial, figures) / local);

  TwoNodes nodes(trial.size);
  tools::Swarm swarm(nodes.plan_for("door", trial.size));
  swarm.join();
  figures["failover_s"] = seconds_to_recover(nodes, swarm, trial.size);
  nodes.start_zone_node();
  figures["drain_s"] = seconds_of_pause(nodes, swarm);
  return figures;
}

}  // namespace passerby::bench
