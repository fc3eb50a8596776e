#pragma once

#include <string>
#include <vector>

#include "tools/game_tests/coverage.hpp"
#include "tools/game_tests/one_test.hpp"

namespace passerby::tools {

struct TestSuite {
  std::vector<GameTest> tests;
  /// One for each file.
  std::vector<std::shared_ptr<const script::Program>> programs;
  /// Those that have errors.
  std::vector<std::string> broken_files;
};

/// Reads a game's `*.test.npc` files, and makes the game cheap to start again and again.
TestSuite load_tests(const std::string& folder, content::Game& game, Diagnostics& diagnostics,
                     const content::Buffers* editor = nullptr);

/// A line for each file that has lines which no test reached, and then the total. Files that nothing uses are
/// named, and not counted.
std::string coverage_report(const content::Game& game, const Coverage& coverage);

}  // namespace passerby::tools
