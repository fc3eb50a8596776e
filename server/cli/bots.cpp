#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/unicode.hpp"
#include "cli/commands.hpp"

namespace passerby::cli {

Exit bots(const BotsOptions& options) {
  tools::Swarm swarm(options.plan);
  swarm.join();
  const tools::SwarmTally tally = swarm.play(std::chrono::seconds(options.seconds));
  const nlohmann::ordered_json figures{
      {"bots", options.plan.bots},
      {"seconds", options.seconds},
      {"inputs", tally.inputs},
      {"snapshots", tally.snapshots},
      {"bytes_per_bot_per_second", tally.bytes_received / options.plan.bots / options.seconds},
      {"median_delay_ms", tally.delays.percentile(50).count()},
      {"p99_delay_ms", tally.delays.percentile(99).count()},
      {"views_checked", tally.views_checked},
      {"views_wrong", tally.views_wrong},
      {"errors", tally.errors},
      {"disconnects", tally.disconnects},
  };
  if (options.json) {
    fmt::print("{}\n", figures.dump());
  } else {
    for (const auto& figure : figures.items()) fmt::print("{:<26}{}\n", figure.key(), figure.value().dump());
  }
  if (tally.is_clean()) return Exit::success;
  fmt::print(stderr, "error: {}\n", unicode::printable(tally.last_problem));
  return Exit::failure;
}

}  // namespace passerby::cli
