#pragma once

#include <optional>
#include <string>

#include "bench/meter.hpp"
#include "support/game_folder.hpp"
#include "support/server.hpp"
#include "tools/bots/swarm.hpp"

namespace passerby::bench {

/// What a server took while its clients played.
struct Reading {
  Seconds wall{};
  Seconds cpu{};
  double ticks = 0;
  double resident_mb = 0;
  tools::SwarmTally tally;

  /// By the tick, so that a server which falls behind does not look cheap.
  [[nodiscard]] double cpu_ms_per_tick() const { return 1000 * cpu.count() / ticks; }
  [[nodiscard]] double per_second(auto count) const { return static_cast<double>(count) / wall.count(); }
};

/// `ticks` is asked before and after `play`.
Reading take_reading(pid_t server, const std::function<std::int64_t()>& ticks,
                     const std::function<void()>& play);
/// Throws if anything goes wrong for a bot.
tools::SwarmTally play_cleanly(tools::Swarm& swarm, std::chrono::seconds duration);

/// The daemon on one core, and this thread on another. It serves the folder's game, from the folder's `data`.
class Rig {
 public:
  Rig(const test::GameFolder& folder, std::string zone);

  [[nodiscard]] tools::SwarmPlan plan_for(std::size_t bots) const;
  Reading measure(const std::function<void()>& play) const;
  Reading measure(tools::Swarm& swarm, std::chrono::seconds duration) const;
  [[nodiscard]] std::int64_t figure(const std::string& name) const { return server_.figure(zone_, name); }
  [[nodiscard]] const test::Server& server() const { return server_; }

  /// Throws if the daemon has put off or refused any work, has met a fault, or does not stop cleanly.
  void finish();

 private:
  Cores cores_;
  std::string zone_;
  test::Server server_;
};

}  // namespace passerby::bench
