#include <gmock/gmock.h>

#include "base/names.hpp"
#include "base/refusal.hpp"
#include "store/accounts/accounts.hpp"
#include "store/either_store.hpp"
#include "support/stored_characters.hpp"

namespace passerby::store {
namespace {

TEST(LookAlike, NamesThatCannotBeToldApartAreOne) {
  for (const auto& [name, twin] : {std::pair{"Ann", "\u0410nn"},
                                   {"ANN", "\u0430nn"},
                                   {"Bob", "\u0412ob"},
                                   {"bob", "B0b"},
                                   {"Nora", "\u039Dora"},
                                   {"mary", "\u041Cary"},
                                   {"Tom", "Torn"},
                                   {"Bill", "BiII"},
                                   {"Bill", "Bi11"},
                                   {"Ivan", "\u0456van"},
                                   {"Coco", "\u0421\u043E\u0441\u043E"},
                                   {"Zo\u00EB", "Zo\u0451"},
                                   {"O'Neil", "O\u2019Neil"},
                                   {"Ann", "\u0410n\u200Dn"},
                                   {"\u30ED\u30AB", "\u53E3\u529B"}}) {
    EXPECT_TRUE(look_alike(name, twin)) << name << " and " << twin;
    EXPECT_TRUE(look_alike(twin, name)) << twin << " and " << name;
  }
}

TEST(LookAlike, NamesThatReadDifferentlyAreTwo) {
  for (const auto& [name, other] : {std::pair{"Ann", "Anne"},
                                    {"Ann", "\u0410\u043D\u043D"},
                                    {"Zoe", "Zo\u00EB"},
                                    {"Ali", "All"},
                                    {"Bot1", "Bot11"},
                                    {"\u8DEF\u4EBA\u7532", "\u8DEF\u4EBA\u4E59"}})
    EXPECT_FALSE(look_alike(name, other)) << name << " and " << other;
}

using StoredNames = EitherStore;
ON_EITHER_STORE(StoredNames);

TEST_P(StoredNames, ALookAlikeIsRefusedOnEveryWayInUntilTheFirstIsDeleted) {
  const std::unique_ptr<Store> store = open();
  Accounts accounts(*store, {});
  const AccountId ann = accounts.sign_up("Ann", "open sesame", {}).account;
  const AccountId other = test::ensure_character(*store, "Other").account;
  accounts.add_character(ann, "Bill");
  const auto is_taken = testing::ThrowsMessage<Refusal>(testing::HasSubstr("too like it"));
  EXPECT_THAT([&] { std::ignore = accounts.sign_up("\u0410nn", "open sesame", {}); }, is_taken);
  EXPECT_THAT([&] { accounts.add_character(other, "BiII"); }, is_taken);
  EXPECT_FALSE(store->create_account({{"0ther", "0ther"}, "", "by ticket"}));

  records::Commit erasure;
  erasure.add_erased_accounts(raw(ann));
  test::commit_as_operator(*store, erasure);
  EXPECT_NO_THROW(accounts.add_character(other, "\u0410nn"));
}

TEST_P(StoredNames, SkeletonsOfAnotherEditionAreWorkedOutAgain) {
  const std::unique_ptr<Store> store = open();
  test::ensure_character(*store, "Ann");
  store->index_names();
  const std::string age = "UPDATE skeletons SET edition = 1, skeleton = skeleton || ' as it once was'";
  tamper(age, age);
  EXPECT_FALSE(store->create_account({{"\u0410nn", name_key("\u0410nn")}}));
}

}  // namespace
}  // namespace passerby::store
