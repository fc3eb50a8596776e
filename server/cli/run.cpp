#include <fmt/core.h>

#include <random>

#include "base/unicode.hpp"
#include "cli/commands.hpp"
#include "content/game.hpp"
#include "runtime/inspection/line_tracer.hpp"
#include "tools/lone_run/lone_run.hpp"

namespace passerby::cli {
namespace {

void show(const sim::LogLine& line) {
  if (line.kind == sim::LogLine::Kind::print) {
    fmt::print("{}\n", line.text);
    return;
  }
  std::fflush(stdout);
  fmt::print(stderr, "{}{}\n", line.kind == sim::LogLine::Kind::warning ? "warning: " : "", line.text);
}

}  // namespace

Exit run(const RunOptions& options, const content::Overrides& overrides) {
  Diagnostics diagnostics;
  const std::optional<content::Game> game = content::load_lone_script(options.file, overrides, diagnostics);
  // Without a main fiber little will happen, and a warning may say why.
  report(diagnostics, game && !game->content->programs.front()->main ? Severity::warning : Severity::error);
  if (!game) return Exit::failure;

  const Seed seed{options.seed.value_or(std::random_device()())};
  const std::optional<Ticks> most = options.ticks ? std::optional(Ticks{*options.ticks}) : std::nullopt;
  runtime::LineTracer tracer(options.trace.value_or(""),
                             [](const std::string& line) { fmt::print("{}\n", unicode::printable(line)); });
  const tools::LoneRun result = tools::run_alone(*game, seed, most, show, options.trace ? &tracer : nullptr);
  if (options.json) fmt::print("{}\n", result.to_json());
  return result.went_well() ? Exit::success : Exit::failure;
}

}  // namespace passerby::cli
