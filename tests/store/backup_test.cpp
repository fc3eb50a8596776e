#include <gmock/gmock.h>

#include "store/either_store.hpp"
#include "support/stored_characters.hpp"

namespace passerby::store {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

class Backups : public EitherStore {
 protected:
  Backups() {
    store->create_account({{"Ann", "ann"}, "the hash of a password"});
    test::grant(*store, "Ann", {{"gold", 70}});
  }

  std::unique_ptr<Store> store = open();
  test::TempDir shelf;
  std::string backup = shelf.path("copy.db");
  test::TempDir elsewhere;
};

ON_EITHER_STORE(Backups);

TEST_P(Backups, AChangedByteThatSqliteCannotSeeIsRefused) {
  store->remember({"order-1", "a request", "{}"});
  back_up(world, backup, false);
  std::string bytes = test::read_file(backup);
  bytes[bytes.find("the hash of a password")] ^= 1;
  shelf.write("changed.db", bytes);
  EXPECT_THAT([&] { restore(shelf.path("changed.db"), {elsewhere.path()}); },
              ThrowsMessage<StoreError>(HasSubstr("does not match its checksum")));
  EXPECT_FALSE(std::filesystem::exists(elsewhere.path("world.db")));

  restore(backup, {elsewhere.path()});
  const std::unique_ptr<Store> restored = open_sqlite(elsewhere.path("world.db"));
  EXPECT_TRUE(restored->recall("order-1").has_value());
  EXPECT_FALSE(restored->create_account({{"\u0410nn", "\u0430nn"}}));
  test::grant(*restored, "Ann", {{"gold", 1}});
  EXPECT_NO_THROW(back_up({elsewhere.path()}, shelf.path("later.db"), false));
}

TEST_P(Backups, OneThatCouldNotBeRestoredFailsWhenItIsMade) {
  tamper("UPDATE ledger SET count = 7", "UPDATE ledger SET count = 7");
  EXPECT_THAT([&] { back_up(world, backup, false); },
              ThrowsMessage<StoreError>(HasSubstr("holds 70 gold, and the ledger says 7")));
  EXPECT_TRUE(std::filesystem::remove(backup + ".unbalanced"));

  tamper("UPDATE characters SET record = x'ff'", R"(UPDATE characters SET record = '\xff')");
  EXPECT_THAT([&] { back_up(world, backup, false); },
              ThrowsMessage<StoreError>(HasSubstr("Character is damaged")));
  EXPECT_TRUE(std::filesystem::remove(backup + ".unbalanced"));
  EXPECT_TRUE(std::filesystem::is_empty(shelf.path()));
}

}  // namespace
}  // namespace passerby::store
