#include <cstdio>

#include <fmt/format.h>

#include "cli/commands.hpp"

namespace passerby::cli {

Exit replay(const tools::ReplayPlan& plan) {
  // So that errors and warnings come in their place.
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  tools::replay(plan,
                {.line = [](const std::string& text) { fmt::print("{}\n", text); },
                 .warning = [](const std::string& text) { fmt::print(stderr, "warning: {}\n", text); }});
  return Exit::success;
}

}  // namespace passerby::cli
