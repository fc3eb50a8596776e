#include <gtest/gtest.h>

#include <map>

#include "base/random.hpp"
#include "base/ticks.hpp"

namespace passerby {
namespace {

using namespace std::chrono_literals;

TEST(Random, CoversARangeEvenlyWithBothEnds) {
  Random random(Seed{7});
  std::map<std::int64_t, int> counts;
  for (int draw = 0; draw < 5000; ++draw) ++counts[random.between(-2, 2)];
  ASSERT_EQ(counts.size(), 5U);
  for (std::int64_t value = -2; value <= 2; ++value) EXPECT_NEAR(counts[value], 1000, 120);
}

TEST(Random, TakesTheWidestAndTheNarrowestRange) {
  Random random(Seed{7});
  EXPECT_NE(random.between(INT64_MIN, INT64_MAX), random.between(INT64_MIN, INT64_MAX));
  EXPECT_EQ(random.between(INT64_MAX, INT64_MAX), INT64_MAX);
}

TEST(TickRate, RoundsUpToWholeTicksWithoutOverflow) {
  const TickRate rate{20};
  EXPECT_EQ(rate.covering(0ms).count, 1);
  EXPECT_EQ(rate.covering(50ms).count, 1);
  EXPECT_EQ(rate.covering(51ms).count, 2);
  EXPECT_EQ(rate.covering(60 * 24h).count, 103'680'000);
  EXPECT_GT(TickRate{TickRate::most_per_second}.covering(std::chrono::milliseconds::max()).count,
            INT64_MAX / 5);
}

}  // namespace
}  // namespace passerby
