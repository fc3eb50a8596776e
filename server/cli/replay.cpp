#include <cstdio>

#include <fmt/format.h>

#include <csignal>
#include "cli/commands.hpp"
#include "runtime/recording/block_file.hpp"

namespace passerby::cli {

Exit replay(const tools::ReplayPlan& plan) {
  // So that errors and warnings come in their place.
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  // So that its copy of the game is removed when a pipe closes.
  std::signal(SIGPIPE, SIG_IGN);
  if (plan.until && plan.from > *plan.until) throw std::runtime_error("--from is after --until");
  if (plan.profile.ends_with(runtime::recording_ending) || plan.profile == plan.path)
    throw std::runtime_error("--profile names the file to write, which cannot be a recording");
  tools::replay(plan,
                {.line = [](const std::string& text) { fmt::print("{}\n", text); },
                 .warning = [](const std::string& text) { fmt::print(stderr, "warning: {}\n", text); }});
  return Exit::success;
}

}  // namespace passerby::cli
