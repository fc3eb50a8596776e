#include "store/accounts/throttle.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "runtime/login/fair_queue.hpp"
#include "support/addresses.hpp"
#include "support/refusal.hpp"

namespace passerby::store {
namespace {

using namespace std::chrono_literals;

class Throttling : public testing::Test {
 protected:
  /// Both say whether the password would have been checked.
  bool guess(const std::string& name, const std::string& address) {
    const bool may = may_try(name, address);
    if (may) throttle.on_failure(name, {ip(address), now});
    return may;
  }

  bool log_in(const std::string& name, const std::string& address) {
    const bool may = may_try(name, address);
    if (may) throttle.on_success(name, {ip(address), now});
    return may;
  }

  /// Each address guesses as fast as it is let.
  int guesses_at_ann(int addresses, std::chrono::seconds duration) {
    int guesses = 0;
    for (const auto end = now + duration; now < end; now += duration / 200) {
      for (int host = 0; host < addresses; ++host) {
        while (guess("ann", fmt::format("198.51.100.{}", host))) ++guesses;
      }
    }
    return guesses;
  }

  Throttle throttle;
  std::chrono::sys_seconds now{1000s};

 private:
  bool may_try(const std::string& name, const std::string& address) {
    return test::refusal_of([&] { throttle.check(name, {ip(address), now}); }) != "throttled";
  }
};

TEST_F(Throttling, FailuresMakeThatCallerWaitLongerAndLonger) {
  for (int count = 0; count < 5; ++count) EXPECT_TRUE(guess("ann", "192.0.2.1"));
  now += 1s;
  EXPECT_FALSE(log_in("ann", "192.0.2.1"));
  EXPECT_TRUE(log_in("ann", "192.0.2.2"));
  now += 1s;
  EXPECT_TRUE(guess("ann", "192.0.2.1"));
  now += 3s;
  EXPECT_FALSE(log_in("ann", "192.0.2.1"));
  now += 1s;
  EXPECT_TRUE(log_in("ann", "192.0.2.1"));
  EXPECT_TRUE(guess("ann", "192.0.2.1") && guess("ann", "192.0.2.1"));
}

TEST_F(Throttling, StrangersAtThirtyAddressesGuessSlowlyAndKeepNobodyOut) {
  ASSERT_TRUE(log_in("ann", "192.0.2.1"));
  EXPECT_THAT(guesses_at_ann(30, 24h), testing::AllOf(testing::Ge(120), testing::Le(600)));
  EXPECT_TRUE(log_in("ann", "192.0.2.2"));
  // At home she may still mistype it.
  EXPECT_TRUE(guess("ann", "192.0.2.1") && guess("ann", "192.0.2.1") && log_in("ann", "192.0.2.1"));
}

TEST_F(Throttling, TryingManyNamesIsSlowButSparesANeighbourWhoHasLoggedInThere) {
  ASSERT_TRUE(log_in("ann", "192.0.2.1"));
  for (int number = 0; number < 100; ++number) ASSERT_TRUE(guess(std::to_string(number), "192.0.2.1"));
  EXPECT_FALSE(guess("another", "192.0.2.1"));
  EXPECT_TRUE(log_in("ann", "192.0.2.1"));
  now += 2min;
  EXPECT_TRUE(guess("another", "192.0.2.1"));
  EXPECT_FALSE(guess("one more", "192.0.2.1"));
}

TEST_F(Throttling, MistypingOnesOwnPasswordHoldsNoNeighbourBack) {
  for (int round = 0; round < 200; ++round)
    ASSERT_TRUE(log_in("ann", "192.0.2.1") && guess("ann", "192.0.2.1"));
  EXPECT_TRUE(log_in("bob", "192.0.2.1"));
}

TEST_F(Throttling, ManyAddressesOfOneIpv6SiteDoNotMakeGuessingFast) {
  int guesses = 0;
  for (int host = 0; host < 3000; ++host)
    guesses += guess("ann", fmt::format("2001:db8:0:{:x}::1", host)) ? 1 : 0;
  EXPECT_EQ(guesses, 1000);
  EXPECT_TRUE(log_in("ann", "2001:db8:1::1"));
}

TEST_F(Throttling, ANewPasswordFromAnOperatorCanBeUsedAtOnce) {
  while (guess("ann", "192.0.2.1")) {
  }
  throttle.forgive("ann");
  EXPECT_TRUE(log_in("ann", "192.0.2.1"));
}

TEST(FairQueue, AFloodFromOneAddressNeitherDelaysNorDisplacesAnother) {
  runtime::FairQueue<int> queue(4);
  for (const int job : {1, 2, 3, 4})
    EXPECT_EQ(queue.push(ip(fmt::format("2001:db8:0:{}::", job)), job), std::nullopt);
  EXPECT_EQ(queue.push(ip("2001:db8::"), 5), 5);
  EXPECT_EQ(queue.push(ip("192.0.2.2"), 6), 4);
  EXPECT_THAT((std::array{queue.pop(), queue.pop(), queue.pop(), queue.pop()}),
              testing::ElementsAre(1, 6, 2, 3));
}

}  // namespace
}  // namespace passerby::store
