#include "store/sqlite/sqlite_store.hpp"

#include <gmock/gmock.h>

#include "store/ledger/audit.hpp"
#include "store/sqlite/database.hpp"
#include "support/paths.hpp"
#include "support/stored_characters.hpp"

namespace passerby::store {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

class Sqlite : public testing::Test {
 protected:
  static records::Commit setting_hp(std::uint64_t epoch, std::uint64_t number, std::int64_t hp) {
    records::Commit commit;
    commit.set_owner("zone/town");
    commit.set_epoch(epoch);
    commit.set_number(number);
    for (const std::uint64_t id : {1, 2}) {
      records::Character& character = *commit.add_characters();
      character.set_id(id);
      character.set_hp(hp);
    }
    return commit;
  }

  std::unique_ptr<Store> with_two_characters() {
    std::unique_ptr<Store> store = open_sqlite(path);
    test::ensure_character(*store, "Ann");
    test::ensure_character(*store, "Bob");
    return store;
  }

  test::TempDir folder;
  std::string path = folder.path("world.db");
};

TEST_F(Sqlite, ACommitIsStoredWholeOrNotAtAll) {
  {
    const std::unique_ptr<Store> store = with_two_characters();
    const std::uint64_t epoch = store->claim("zone/town").epoch();
    ASSERT_EQ(store->commit(setting_hp(epoch, 1, 5)), CommitResult::stored);
    sqlite::Database(path).execute(
        "CREATE TRIGGER jam BEFORE UPDATE ON characters WHEN new.id = 2 BEGIN SELECT raise(FAIL, 'jammed'); "
        "END");
    EXPECT_THROW((void)store->commit(setting_hp(epoch, 2, 6)), StoreError);
  }
  const records::Character ann = open_sqlite(path)->load(CharacterId{1});
  EXPECT_EQ(ann.name(), "Ann");
  EXPECT_EQ(ann.hp(), 5);
}

TEST_F(Sqlite, AnOldSaveNeverOverwritesANewer) {
  const std::unique_ptr<Store> store = with_two_characters();
  const std::uint64_t epoch = store->claim("zone/town").epoch();
  EXPECT_THROW((void)store->commit(setting_hp(epoch, 2, 2)), StoreError);
  for (const int number : {1, 2, 1})
    EXPECT_EQ(store->commit(setting_hp(epoch, number, number)), CommitResult::stored);
  EXPECT_GT(store->claim("zone/town").epoch(), epoch);
  EXPECT_EQ(store->commit(setting_hp(epoch, 3, 3)), CommitResult::fenced);
  EXPECT_EQ(store->load(CharacterId{1}).hp(), 2);
}

TEST_F(Sqlite, TheAuditFindsWhatTheLedgerDoesNotExplainEvenAfterPruning) {
  const std::unique_ptr<Store> store = with_two_characters();
  test::grant(*store, "Ann", {{"gold", 70}, {"sword", 0}});
  EXPECT_FALSE(store->prune_ledger(std::chrono::sys_seconds()));
  EXPECT_TRUE(store->prune_ledger(std::chrono::sys_seconds::max()));
  test::grant(*store, "Ann", {{"gold", 5}});
  EXPECT_EQ(store->history({.item = "gold"}).size(), 1U);
  EXPECT_THAT(audit(store->books()).problems, testing::IsEmpty());

  records::Character bob = store->load(CharacterId{2});
  *bob.mutable_bag()->add_stacks() = store->load(CharacterId{1}).bag().stacks(1);
  test::overwrite(*store, bob);
  EXPECT_THAT(audit(store->books()).problems,
              testing::ElementsAre(HasSubstr("is held by both character/1 and character/2"),
                                   "character/2 holds 1 sword, and the ledger says 0"));
}

TEST_F(Sqlite, ADatabaseFromANewerVersionIsRefusedUntouched) {
  open_sqlite(path);
  sqlite::Database(path).execute("PRAGMA user_version = 99");
  const std::string before = test::read_file(path);
  EXPECT_THAT([&] { open_sqlite(path); }, ThrowsMessage<StoreError>(HasSubstr("from a newer Passerby")));
  EXPECT_EQ(test::read_file(path), before);
}

TEST_F(Sqlite, AnotherProgramsFileIsRefused) {
  sqlite::Database(path).execute("CREATE TABLE recipes (name)");
  EXPECT_THAT([&] { open_sqlite(path); }, ThrowsMessage<StoreError>(HasSubstr("not a Passerby database")));
  folder.write("notes.txt", "These are some notes, and no database at all.");
  EXPECT_THAT([&] { open_sqlite(folder.path("notes.txt")); },
              ThrowsMessage<StoreError>(HasSubstr("notes.txt")));
}

}  // namespace
}  // namespace passerby::store
