#include "store/accounts/accounts.hpp"

#include <gmock/gmock.h>

#include <future>

#include "store/accounts/passwords.hpp"
#include "store/accounts/sessions.hpp"
#include "store/either_store.hpp"
#include "support/refusal.hpp"

namespace passerby::store {
namespace {

using test::refusal_of;

std::chrono::sys_seconds at(int seconds) {
  return std::chrono::sys_seconds(std::chrono::seconds(seconds));
}

class SigningIn : public EitherStore {
 protected:
  std::string signing_up(const std::string& name, const std::string& password = "open sesame") {
    return refusal_of([&] { return accounts.sign_up(name, password, here); });
  }

  std::string resuming(const Grant& grant, int now = 1000) {
    return refusal_of([&] { return sessions.resume(grant.token, at(now)); });
  }

  std::unique_ptr<Store> store = open();
  Accounts accounts{*store, {.most_characters = 2}};
  Sessions sessions{*store, {std::chrono::seconds(100), std::chrono::seconds(250)}};
  Caller here{{}, at(1000)};
};

ON_EITHER_STORE(SigningIn);

TEST_P(SigningIn, APasswordIsKeptAsArgon2idAndOpensOnlyItsAccount) {
  const AccountId ann = accounts.sign_up("Ann", "open sesame", here).account;
  EXPECT_THAT(store->account(ann).password_hash, testing::StartsWith("$argon2id$"));
  EXPECT_EQ(accounts.log_in("ANN", "open sesame", here).account, ann);
  EXPECT_EQ(refusal_of([&] { return accounts.log_in("Ann", "Open sesame", here); }), "bad_login");
  EXPECT_EQ(refusal_of([&] { return accounts.log_in("Bob", "open sesame", here); }), "bad_login");
}

TEST_P(SigningIn, ANewPasswordNeedsEightCharactersAndAStoredOneDoesNot) {
  for (const char* password : {"", "x", "1234567", "芝麻开门"})
    EXPECT_EQ(signing_up("Ann", password), "bad_password");
  const AccountId old = store->create_account({{"Old", "old"}, hash_password("x")}).value().account;
  EXPECT_EQ(accounts.log_in("Old", "x", here).account, old);
  EXPECT_EQ(refusal_of([&] { return accounts.change_password(old, "x", "y", here); }), "bad_password");
  EXPECT_EQ(accounts.change_password(old, "x", "12345678", here).account, old);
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
  const AccountId ann = accounts.sign_up("Ann", "open sesame", here).account;
  const AccountId bob = accounts.sign_up("Bob", "open sesame", here).account;
  EXPECT_EQ(refusal_of([&] { accounts.add_character(ann, "BOB"); }), "name_taken");
  accounts.add_character(ann, "Mule");
  EXPECT_EQ(signing_up("mule"), "name_taken");
  EXPECT_EQ(refusal_of([&] { accounts.add_character(ann, "Third"); }), "too_many_characters");
  EXPECT_THAT(accounts.character_names(ann), testing::ElementsAre("Ann", "Mule"));
  EXPECT_NE(accounts.choose_character(ann, "mule").character, accounts.choose_character(ann, "").character);
  EXPECT_EQ(refusal_of([&] { return accounts.choose_character(bob, "Mule"); }), "unknown_character");
}

TEST_P(SigningIn, ATicketMakesAnAccountOnceAndNeverTakesOverAnother) {
  const AccountId first = accounts.redeem({"u1", "Ann"}).account;
  EXPECT_EQ(accounts.redeem({"u1", "Renamed"}).account, first);
  EXPECT_EQ(refusal_of([&] { return accounts.redeem({"u2", "ann"}); }), "name_taken");
  EXPECT_THAT(accounts.character_names(accounts.redeem({"u2", "ann"}, "Annie").account),
              testing::ElementsAre("Annie"));
  EXPECT_THAT(accounts.character_names(accounts.redeem({"u3", "Bo"}, "Admin").account),
              testing::ElementsAre("Bo"));
  EXPECT_EQ(refusal_of([&] { return accounts.log_in("Ann", "", here); }), "bad_login");
}

TEST_P(SigningIn, ATicketWithAnIdOpensOneSessionAtAnyNode) {
  const Proof proof = accounts.redeem({"u1", "Ann", at(2000), "first"});
  EXPECT_EQ(resuming(sessions.open(proof, at(1000))), "none");
  EXPECT_EQ(refusal_of([&] { return sessions.open(proof, at(1999)); }), "bad_ticket");
  EXPECT_EQ(resuming(sessions.open(accounts.redeem({"u1", "Ann", at(2000), "second"}), at(1000))), "none");
}

TEST_P(SigningIn, ASessionIsRenewedByUseUpToItsWholeLifetime) {
  const Proof proof = accounts.redeem({"u1", "Ann"});
  const Grant unused = sessions.open(proof, at(1000));
  const Grant used = sessions.open(proof, at(1000));
  EXPECT_EQ(sessions.resume(used.token, at(1099)).session.expiry, at(1199));
  EXPECT_EQ(resuming(unused, 1100), "bad_session");
  EXPECT_EQ(sessions.resume(used.token, at(1198)).session.expiry, at(1250));
  EXPECT_EQ(resuming(used, 1249), "none");
  EXPECT_EQ(resuming(used, 1250), "bad_session");
}

TEST_P(SigningIn, WhatIsStoredOfASessionOpensNothing) {
  const Grant grant = sessions.open(accounts.redeem({"u1", "Ann"}), at(1000));
  EXPECT_FALSE(store->find_session(grant.token));
  EXPECT_TRUE(store->find_session(digest_of_secret(grant.token)));
  EXPECT_EQ(resuming({digest_of_secret(grant.token)}), "bad_session");
}

TEST_P(SigningIn, ANewPasswordOrABanEndsEverySessionAndAMuteDoesNot) {
  const Proof old = accounts.sign_up("Ann", "open sesame", here);
  const Grant first = sessions.open(old, at(1000));
  const Grant others = sessions.open(accounts.redeem({"u1", "Bob"}), at(1000));
  const Grant second =
      sessions.open(accounts.change_password(old.account, "open sesame", "close sesame", here), at(1000));
  EXPECT_EQ(resuming(first), "bad_session");
  // As for a login that was being checked while the password changed.
  EXPECT_EQ(refusal_of([&] { return sessions.open(old, at(1000)); }), "bad_login");
  EXPECT_EQ(refusal_of([&] { store->change_password(old, old.password_hash); }), "bad_login");

  store->amend_clearance(old.account, [](Clearance& each) { each.muted_until = at(1001); }, nullptr);
  EXPECT_EQ(resuming(second), "none");
  store->amend_clearance(old.account, [](Clearance& each) { each.banned_until = at(1001); }, nullptr);
  EXPECT_EQ(resuming(second, 1002), "bad_session");
  EXPECT_EQ(resuming(others), "none");
}

TEST_P(SigningIn, AnAccountKeepsItsNewestSessions) {
  const Proof proof = accounts.redeem({"u1", "Ann"});
  std::vector<Grant> grants;
  while (grants.size() <= Session::most_for_an_account) grants.push_back(sessions.open(proof, at(1000)));
  EXPECT_EQ(resuming(grants[0]), "bad_session");
  EXPECT_EQ(resuming(grants[1]), "none");
}

}  // namespace
}  // namespace passerby::store
