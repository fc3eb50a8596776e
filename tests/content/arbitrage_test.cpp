#include "content/definitions/arbitrage.hpp"

#include <gmock/gmock.h>

#include <random>

#include "support/game_folder.hpp"

namespace passerby::test {
namespace {

using content::Exchange;
using content::gaining_loops;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

std::vector<std::string> faults_of_shops(const std::string& shops) {
  const GameFolder folder;
  folder.map("town", {"."}, {});
  folder.write("config/items.json", R"({"gold": {}, "token": {}, "sword": {}, "hat": {}})");
  folder.write("config/shops.json", shops);
  return folder.faults();
}

/// Tries every loop that visits no good twice.
bool any_loop_gains(const std::vector<Exchange>& exchanges, std::size_t start, std::size_t at, unsigned seen,
                    std::uint64_t given, std::uint64_t received) {
  return std::ranges::any_of(exchanges, [&](const Exchange& each) {
    if (each.from != at || (seen >> each.to & 1U) != 0) return false;
    if (each.to == start) return received * each.received > given * each.given;
    return any_loop_gains(exchanges, start, each.to, seen | 1U << each.to, given * each.given,
                          received * each.received);
  });
}

TEST(Arbitrage, CheckNamesALoopAcrossShopsAndCurrencies) {
  const auto paying = [](const std::string& price) {
    return faults_of_shops(
        R"({"a": {"sells": {"token": 5}}, "b": {"currency": "token", "sells": {"sword": 1}},
"c": {"buys": {"sword": )" +
        price + "}}}");
  };
  EXPECT_THAT(paying("50"),
              ElementsAre("config/shops.json:2:25: warning: this shop buys 'sword' for 50, so players "
                          "can make endless gold by trading gold → token → sword → gold"));
  EXPECT_THAT(paying("6"), SizeIs(1));
  EXPECT_THAT(paying("5"), IsEmpty());
}

TEST(Arbitrage, CheckNamesEachOfSeveralShortLoops) {
  EXPECT_THAT(faults_of_shops(R"({"a": {"sells": {"sword": 10, "hat": 5}, "buys": {"sword": 11, "hat": 5}},
                                  "b": {"buys": {"hat": 6}}, "c": {"currency": "token", "buys": {"hat": 99}},
                                  "d": {"buys": {"gold": 2}}})"),
              ElementsAre(HasSubstr("buys 'sword' for 11"), HasSubstr("buys 'hat' for 6"),
                          HasSubstr("buys 'gold' for 2")));
}

TEST(Arbitrage, AgreesWithTryingEveryLoop) {
  constexpr std::size_t goods = 6;
  std::mt19937 random(1);
  int gaining = 0;
  for (int round = 0; round < 3000; ++round) {
    std::vector<Exchange> exchanges(random() % 14);
    for (Exchange& each : exchanges) {
      each = {random() % goods, 1, random() % goods, 1};
      (random() % 3 == 0 ? each.received : each.given) = static_cast<std::uint32_t>(1 + random() % 7);
    }
    bool expected = false;
    for (std::size_t good = 0; good < goods; ++good)
      expected |= any_loop_gains(exchanges, good, good, 0, 1, 1);
    const auto loops = gaining_loops(goods, exchanges, 100);
    ASSERT_EQ(!loops.empty(), expected) << round;
    for (const content::ExchangeLoop& loop : loops) {
      std::vector<Exchange> alone;
      for (const std::size_t index : loop) alone.push_back(exchanges[index]);
      ASSERT_TRUE(any_loop_gains(alone, alone[0].from, alone[0].from, 0, 1, 1)) << round;
    }
    gaining += expected ? 1 : 0;
  }
  EXPECT_THAT(gaining, testing::AllOf(testing::Gt(500), testing::Lt(2500)));
}

TEST(Arbitrage, TheSmallestGainCountsAndBreakingEvenDoesNot) {
  // n² is one more than (n - 1)(n + 1).
  constexpr std::uint32_t n = UINT32_MAX - 1;
  EXPECT_THAT(gaining_loops(4, {{{0, n - 1, 1, 1}, {1, n + 1, 2, 1}, {2, 1, 3, n}, {3, 1, 0, n}}}, 1),
              SizeIs(1));
  EXPECT_THAT(gaining_loops(4, {{{0, n - 1, 1, 1}, {1, n + 1, 2, 1}, {2, 1, 3, n + 1}, {3, 1, 0, n - 1}}}, 1),
              IsEmpty());
}

TEST(Arbitrage, ALoopOfAHundredThousandTradesIsFoundInEitherOrder) {
  constexpr std::size_t goods = 100'000;
  for (const std::size_t step : {std::size_t{1}, goods - 1}) {
    std::vector<Exchange> ring;
    for (std::size_t index = 0; index < goods; ++index) {
      const bool is_sale = index < goods / 2;
      ring.push_back(
          {index * step % goods, is_sale ? 1U : 999U, (index + 1) * step % goods, is_sale ? 999U : 1U});
    }
    EXPECT_THAT(gaining_loops(goods, ring, 100), IsEmpty());
    ++ring[0].received;
    EXPECT_THAT(gaining_loops(goods, ring, 100), ElementsAre(SizeIs(goods)));
  }
}

}  // namespace
}  // namespace passerby::test
