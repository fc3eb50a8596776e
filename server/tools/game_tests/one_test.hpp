#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/random.hpp"
#include "content/game.hpp"
#include "runtime/inspection/onlooker.hpp"

namespace passerby::tools {

struct GameTest {
  std::shared_ptr<const script::Program> program;
  script::Address entry = 0;
  /// Its file, and its title if it has one.
  std::string name;
};

struct TestResult {
  bool passed = false;
  /// What scripts printed, and what went wrong.
  std::vector<std::string> log;
};

/// Runs a test in a new world. The onlooker is shown the game's scripts, and the test's own.
TestResult run_test(const GameTest& test, const content::Game& game, Seed seed, runtime::Onlooker& onlooker);

}  // namespace passerby::tools
