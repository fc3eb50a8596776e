#include "store/accounts/accounts.hpp"

#include <gmock/gmock.h>

#include <future>

#include "base/refusal.hpp"
#include "store/accounts/tickets.hpp"
#include "store/either_store.hpp"
#include "support/paths.hpp"

namespace passerby::store {
namespace {

constexpr const char* secret = "0123456789abcdef0123456789abcdef";

std::chrono::sys_seconds at(int seconds) {
  return std::chrono::sys_seconds(std::chrono::seconds(seconds));
}

std::string refusal(const std::function<void()>& attempt) {
  try {
    attempt();
  } catch (const Refusal& refused) {
    return refused.code();
  }
  return "none";
}

class SigningIn : public EitherStore {
 protected:
  std::string signing_up(const std::string& name, const std::string& password = "pw") {
    return refusal([&] { return accounts.sign_up(name, password); });
  }

  std::string redeeming(const std::string& token, int now = 1000) {
    return refusal([&] { return accounts.redeem(token, at(now)); });
  }

  std::unique_ptr<Store> store = open();
  Accounts accounts{*store, {secret, 2}};
  Caller here{"127.0.0.1", at(1000)};
};

ON_EITHER_STORE(SigningIn);

TEST_P(SigningIn, APasswordIsKeptAsArgon2idAndOpensOnlyItsAccount) {
  const AccountId ann = accounts.sign_up("Ann", "open sesame");
  EXPECT_THAT(store->account(ann).password_hash, testing::StartsWith("$argon2id$"));
  EXPECT_EQ(accounts.log_in("ANN", "open sesame", here), ann);
  EXPECT_EQ(refusal([&] { return accounts.log_in("Ann", "Open sesame", here); }), "bad_login");
  EXPECT_EQ(refusal([&] { return accounts.log_in("Bob", "open sesame", here); }), "bad_login");
  EXPECT_EQ(signing_up("Bob", ""), "bad_password");
}

TEST_P(SigningIn, NamesMayUseAnyScript) {
  for (const char* name : {"路人甲", "Zoë O'Neil", "민수", "علی\u200Cرضا", "अर्जुन", "x_1"})
    EXPECT_EQ(signing_up(name), "none") << name;
}

TEST_P(SigningIn, LookAlikesOfATakenNameAreRefused) {
  ASSERT_EQ(signing_up("Zoë"), "none");
  for (const char* name : {"ZOË", "Zoe\u0308", "Ｚｏë", "Zo\u200Dë"})
    EXPECT_EQ(signing_up(name), "name_taken") << name;
  for (const char* name : {" Zoë", "Zoë ", "Zo\u200Bë", "Zoë\u3164", "", "a\nb", "<b>", "a  b"})
    EXPECT_EQ(signing_up(name), "bad_name") << name;
  EXPECT_EQ(signing_up(std::string(33, 'a')), "bad_name");
}

TEST_P(SigningIn, OfTwoRegistrationsAtOnceOneWins) {
  auto other = std::async(std::launch::async, [&] { return signing_up("ANN"); });
  const std::string mine = signing_up("Ann");
  EXPECT_THAT((std::vector{mine, other.get()}), testing::UnorderedElementsAre("none", "name_taken"));
}

TEST_P(SigningIn, CharactersShareOneNamespaceWithAccountsAndHaveALimit) {
  const AccountId ann = accounts.sign_up("Ann", "pw");
  const AccountId bob = accounts.sign_up("Bob", "pw");
  EXPECT_EQ(refusal([&] { accounts.add_character(ann, "BOB"); }), "name_taken");
  accounts.add_character(ann, "Mule");
  EXPECT_EQ(signing_up("mule"), "name_taken");
  EXPECT_EQ(refusal([&] { accounts.add_character(ann, "Third"); }), "too_many_characters");
  EXPECT_THAT(accounts.character_names(ann), testing::ElementsAre("Ann", "Mule"));
  EXPECT_NE(accounts.choose_character(ann, "mule").character, accounts.choose_character(ann, "").character);
  EXPECT_EQ(refusal([&] { return accounts.choose_character(bob, "Mule"); }), "unknown_character");
}

TEST_P(SigningIn, FailuresMakeThatCallerWaitLongerAndLonger) {
  ASSERT_EQ(signing_up("Ann"), "none");
  const auto logging_in = [&](const char* password, const char* address, int now) {
    return refusal([&] { return accounts.log_in("Ann", password, {address, at(now)}); });
  };
  for (int guess = 0; guess < 5; ++guess) EXPECT_EQ(logging_in("guess", "a", 1000), "bad_login");
  EXPECT_EQ(logging_in("pw", "a", 1001), "throttled");
  EXPECT_EQ(logging_in("pw", "b", 1001), "none");
  EXPECT_EQ(logging_in("guess", "a", 1002), "bad_login");
  EXPECT_EQ(logging_in("pw", "a", 1005), "throttled");
  EXPECT_EQ(logging_in("pw", "a", 1006), "none");
  EXPECT_EQ(logging_in("guess", "a", 1006), "bad_login");
}

TEST_P(SigningIn, TryingManyNamesIsThrottledToo) {
  const auto guessing = [&](int number) {
    return refusal([&] { return accounts.log_in(std::to_string(number), "guess", here); });
  };
  for (int number = 0; number < 100; ++number) ASSERT_EQ(guessing(number), "bad_login");
  EXPECT_EQ(guessing(100), "throttled");
}

TEST_P(SigningIn, ATicketMakesAnAccountOnceAndNeverTakesOverAnother) {
  const AccountId first = accounts.redeem(sign_ticket({"u1", "Ann", at(2000)}, secret), at(1000));
  EXPECT_EQ(accounts.redeem(sign_ticket({"u1", "Renamed", at(2000)}, secret), at(1000)), first);
  EXPECT_EQ(redeeming(sign_ticket({"u2", "ann", at(2000)}, secret)), "name_taken");
  EXPECT_EQ(refusal([&] { return accounts.log_in("Ann", "", here); }), "bad_login");
}

TEST_P(SigningIn, ATicketMadeElsewhereHoldsWithinItsTime) {
  // Made with Python's hmac module, valid from 500 until 2000.
  const std::string token =
      "eyJhbGciOiAiSFMyNTYifQ.eyJzdWIiOiAidTEiLCAibmFtZSI6ICJBbm4iLCAiZXhwIjogMjAwMCwgIm5iZiI6IDUwMH0."
      "ca8rqh8h0mb9Lx-ovLO4TYGl8ZnKLZbOuo_TeptNhWw";
  EXPECT_EQ(redeeming(token, 499), "bad_ticket");
  EXPECT_EQ(redeeming(token, 2000), "bad_ticket");
  EXPECT_EQ(redeeming(token, 1999), "none");
}

TEST_P(SigningIn, WrongTicketsAreRefused) {
  const std::string good = sign_ticket({"u1", "Ann", at(2000)}, secret);
  const std::string alg_none =
      "eyJhbGciOiAibm9uZSJ9.eyJzdWIiOiAidTEiLCAibmFtZSI6ICJBbm4iLCAiZXhwIjogMjAwMH0.ZIUGBJHH6BZphOHD-"
      "PBrNo3zbak3ylwzlze4ZsNh5h0";
  const std::string no_expiry =
      "eyJhbGciOiAiSFMyNTYifQ.eyJzdWIiOiAidTEiLCAibmFtZSI6ICJBbm4ifQ."
      "w4CxqCUTqhgPhSOfL5OI1k0exbL1N2wqk3KzXgg6cXQ";
  for (const std::string& token :
       {sign_ticket({"u1", "Ann", at(2000)}, "another secret"), good.substr(0, good.rfind('.') + 1),
        "x" + good, std::string("a.b"), alg_none, no_expiry}) {
    EXPECT_EQ(redeeming(token), "bad_ticket") << token;
  }
  EXPECT_EQ(refusal([&] {
              return Accounts(*store, {}).redeem(sign_ticket({"u1", "Ann", at(2000)}, ""), at(1000));
            }),
            "bad_ticket");
}

}  // namespace
}  // namespace passerby::store
