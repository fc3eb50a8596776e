#include <gtest/gtest.h>

#include "fuzz/targets.hpp"
#include "support/paths.hpp"

namespace passerby::fuzz {
namespace {

// A case is named `taken-…` or `refused-…`, for what the parser must do with it.
TEST(Fuzzing, KeptCasesAreTakenOrRefusedAsTheyShouldBe) {
  for (const Target& target : targets) {
    for (const auto& entry :
         std::filesystem::directory_iterator(test::source_dir() / "tests/fuzz/cases" / target.name)) {
      const test::TempDir scratch;
      EXPECT_EQ(target.feed(test::read_file(entry.path()), scratch.path()),
                entry.path().filename().string().starts_with("taken-"))
          << entry.path();
    }
  }
}

}  // namespace

}  // namespace passerby::fuzz
