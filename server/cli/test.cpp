#include <fmt/core.h>

#include "base/unicode.hpp"
#include "cli/commands.hpp"
#include "runtime/inspection/line_tracer.hpp"
#include "tools/game_tests/suite.hpp"

namespace passerby::cli {
namespace {

struct Tally {
  std::size_t passed = 0;
  std::size_t failed = 0;

  void add(const std::string& name, bool has_passed) {
    ++(has_passed ? passed : failed);
    fmt::print("{} {}\n", has_passed ? "ok  " : "FAIL", unicode::printable(name));
    std::fflush(stdout);
  }
};

void run_suite(const std::string& folder, content::Game& game, const TestOptions& options, Tally& tally) {
  Diagnostics diagnostics;
  const tools::TestSuite suite = tools::load_tests(folder, game, diagnostics);
  report(diagnostics);
  for (const std::string& file : suite.broken_files) tally.add(file, false);
  tools::Coverage coverage;
  runtime::LineTracer tracer(options.trace.value_or(""),
                             [](const std::string& line) { fmt::print("{}\n", unicode::printable(line)); });
  runtime::Onlooker& onlooker = options.trace ? static_cast<runtime::Onlooker&>(tracer) : coverage;
  for (const tools::GameTest& each : suite.tests) {
    if (each.name.find(options.only) == std::string::npos) continue;
    const tools::TestResult result = tools::run_test(each, game, Seed{options.seed}, onlooker);
    tally.add(each.name, result.passed);
    if (result.passed) continue;
    for (const std::string& line : result.log) fmt::print(stderr, "{}\n", line);
  }
  if (!options.only.empty() && tally.passed + tally.failed == 0)
    tally.add("no test has that in its name", false);
  if (!options.trace) fmt::print("{}", tools::coverage_report(game, coverage));
}

}  // namespace

Exit test(const std::string& folder, const TestOptions& options, const content::Overrides& overrides) {
  Diagnostics diagnostics;
  std::optional<content::Game> game = content::load_game(folder, overrides, diagnostics);
  report(diagnostics, Severity::omission);
  Tally tally;
  if (game) {
    run_suite(folder, *game, options, tally);
  } else {
    tally.add("the game has errors", false);
  }
  fmt::print("{} passed, {} failed\n", tally.passed, tally.failed);
  return tally.failed == 0 ? Exit::success : Exit::failure;
}

}  // namespace passerby::cli
