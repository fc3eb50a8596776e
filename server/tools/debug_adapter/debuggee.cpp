#include "tools/debug_adapter/debuggee.hpp"

#include <fmt/format.h>

#include "base/unicode.hpp"
#include "content/game.hpp"
#include "runtime/debugging/sources.hpp"
#include "tools/game_tests/suite.hpp"
#include "tools/lone_run/lone_run.hpp"
#include "tools/replay/replay.hpp"

namespace passerby::tools::dap {
namespace {

namespace fs = std::filesystem;
using runtime::Json;

[[noreturn]] void refuse_with(const Diagnostics& diagnostics) {
  std::string errors;
  for (const Diagnostic& each : diagnostics.sorted()) {
    if (each.severity == Severity::error && errors.size() < 2000) errors += each.to_string() + '\n';
  }
  throw std::runtime_error(errors);
}

/// The folder that has its `scripts/`.
fs::path game_of(const std::string& script) {
  return script.substr(0, script.size() - runtime::debugging::key_of_source(script).size());
}

Debuggee load_script(const std::string& path, const Json& arguments, const content::Overrides& overrides) {
  Diagnostics diagnostics;
  std::optional<content::Game> loaded = content::load_lone_script(path, overrides, diagnostics);
  if (!loaded) refuse_with(diagnostics);
  const auto game = std::make_shared<content::Game>(std::move(*loaded));
  const auto run = [game, seed = Seed{arguments.value("seed", std::uint64_t{1})}](runtime::Onlooker& onlooker,
                                                                                  const Debuggee::Print&) {
    return run_alone(*game, seed, std::nullopt, [](const sim::LogLine&) {}, &onlooker).went_well();
  };
  return {run, game->content->programs, game_of(path)};
}

Debuggee load_tests_in(const std::string& path, const Json& arguments, const content::Overrides& overrides) {
  const fs::path folder = game_of(path);
  Diagnostics diagnostics;
  std::optional<content::Game> loaded = content::load_game(folder, overrides, diagnostics);
  if (!loaded) refuse_with(diagnostics);
  const auto game = std::make_shared<content::Game>(std::move(*loaded));
  TestSuite suite = load_tests(folder, *game, diagnostics);
  const auto is_this_file = [&](const std::string& each) { return fs::equivalent(each, path); };
  if (std::ranges::any_of(suite.broken_files, is_this_file)) refuse_with(diagnostics);

  const std::string only = arguments.value("test", "");
  std::erase_if(suite.tests, [&](const GameTest& each) {
    return !is_this_file(each.program->files.front().path()) ||
           (!only.empty() &&
            !unicode::fold(each.name).ends_with(unicode::fold(fmt::format(R"("{}")", only))));
  });
  if (suite.tests.empty())
    throw std::runtime_error(only.empty() ? "this file has no test" : "this file has no test of that title");

  const auto run = [game, tests = suite.tests, seed = Seed{arguments.value("seed", std::uint64_t{1})}](
                       runtime::Onlooker& onlooker, const Debuggee::Print& print) {
    bool all_passed = true;
    for (const GameTest& test : tests) {
      const TestResult result = run_test(test, *game, seed, onlooker);
      if (!result.passed) print("stderr", result.log.back());
      print("console", fmt::format("{} {}", result.passed ? "ok  " : "FAIL", test.name));
      all_passed &= result.passed;
    }
    return all_passed;
  };
  Debuggee debuggee{run, game->content->programs, folder};
  debuggee.programs.push_back(suite.tests.front().program);
  return debuggee;
}

Debuggee load_recording(const std::string& path, const Json& arguments) {
  ReplayPlan plan{
      .path = path, .zone = arguments.value("zone", ""), .from = arguments.value("from", std::int64_t{0})};
  if (arguments.contains("until")) plan.until = arguments["until"];
  const auto run = [plan](runtime::Onlooker& onlooker, const Debuggee::Print& print) {
    const auto say = [&](const std::string& line) { print("console", line); };
    replay(plan, {say, say}, &onlooker);
    return true;
  };
  return {run, programs_in_recording(path), fs::absolute(arguments.value("game", ".")).lexically_normal(),
          true};
}

}  // namespace

Debuggee Debuggee::load(const Json& arguments, const content::Overrides& overrides) {
  if (!arguments.contains("program"))
    throw std::runtime_error("'program' must name a script, a file of tests or a recording");
  const std::string path = fs::absolute(arguments["program"].get<std::string>()).lexically_normal();
  if (!fs::exists(path)) throw std::runtime_error("there is no " + path);
  if (path.ends_with(".test.npc")) return load_tests_in(path, arguments, overrides);
  return path.ends_with(".npc") ? load_script(path, arguments, overrides) : load_recording(path, arguments);
}

}  // namespace passerby::tools::dap
