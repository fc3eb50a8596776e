#include "script/library/search.hpp"

#include <gtest/gtest.h>

#include "base/random.hpp"
#include "memory/arena.hpp"
#include "memory/pool.hpp"
#include "script/vm/host.hpp"

namespace passerby::script {
namespace {

class Searching : public testing::Test {
 protected:
  std::int64_t weight_of_miss(const std::string& text, const std::string& part) {
    host.refill_budget();
    EXPECT_EQ(search(host, text, part), std::string_view::npos);
    return host.budget_spent();
  }

  memory::Pool pool{memory::Pages{4}};
  memory::Arena arena{pool, memory::Pages{4}};
  Host host{arena, 1000};
};

TEST_F(Searching, FindsWhatTheStandardLibraryFinds) {
  Random random(Seed{6});
  int found = 0;
  for (int round = 0; round < 3000; ++round) {
    // Few letters make false alarms common.
    const std::int64_t letters = random.between(2, 6);
    const auto any_text = [&](std::int64_t longest) {
      std::string text(random.between(0, longest), ' ');
      for (char& letter : text) letter = "ab\xE7\0cd"[random.between(0, letters - 1)];
      return text;
    };
    const std::string text = any_text(700);
    const std::string part = any_text(12);
    ASSERT_EQ(search(host, text, part), text.find(part));
    found += text.find(part) != std::string::npos ? 1 : 0;
  }
  EXPECT_GT(std::min(found, 3000 - found), 500);
}

TEST_F(Searching, WeighsNothingForAPlainMissAndNoMoreThanTheLengthForTheWorst) {
  const std::string text(60'000, 'a');
  EXPECT_EQ(weight_of_miss(text, "aaab") / 10, 0);
  const std::int64_t worst = weight_of_miss(text, std::string(9000, 'a') + 'b' + std::string(9000, 'a'));
  EXPECT_GT(worst, 50'000);
  EXPECT_LT(worst, 100'000);
}

}  // namespace
}  // namespace passerby::script
