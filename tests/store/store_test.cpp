#include <gmock/gmock.h>
#include <future>
#include <set>

#include "store/either_store.hpp"
#include "store/ledger/audit.hpp"
#include "support/paths.hpp"
#include "support/stored_characters.hpp"

namespace passerby::store {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

class Storing : public EitherStore {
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
    std::unique_ptr<Store> store = open();
    test::ensure_character(*store, "Ann");
    test::ensure_character(*store, "Bob");
    return store;
  }
};

ON_EITHER_STORE(Storing);

TEST_P(Storing, ACommitIsStoredWholeOrNotAtAll) {
  {
    const std::unique_ptr<Store> store = with_two_characters();
    const std::uint64_t epoch = store->claim("zone/town").epoch();
    ASSERT_EQ(store->commit(setting_hp(epoch, 1, 5)), CommitResult::stored);
    tamper(
        "CREATE TRIGGER jam BEFORE UPDATE ON characters WHEN new.id = 2 BEGIN SELECT raise(FAIL, 'jammed'); "
        "END",
        "ALTER TABLE characters ADD CHECK (id != 2) NOT VALID");
    EXPECT_THROW((void)store->commit(setting_hp(epoch, 2, 6)), StoreError);
  }
  const records::Character ann = open()->load(CharacterId{1});
  EXPECT_EQ(ann.name(), "Ann");
  EXPECT_EQ(ann.hp(), 5);
}

TEST_P(Storing, AnOldSaveNeverOverwritesANewer) {
  const std::unique_ptr<Store> store = with_two_characters();
  const std::uint64_t epoch = store->claim("zone/town").epoch();
  EXPECT_THROW((void)store->commit(setting_hp(epoch, 2, 2)), StoreError);
  for (const int number : {1, 2, 1})
    EXPECT_EQ(store->commit(setting_hp(epoch, number, number)), CommitResult::stored);
  EXPECT_GT(store->claim("zone/town").epoch(), epoch);
  EXPECT_EQ(store->commit(setting_hp(epoch, 3, 3)), CommitResult::fenced);
  EXPECT_EQ(store->load(CharacterId{1}).hp(), 2);
}

TEST_P(Storing, TheAuditFindsWhatTheLedgerDoesNotExplainEvenAfterPruning) {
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

TEST_P(Storing, ADatabaseFromANewerVersionIsRefusedUntouched) {
  with_two_characters();
  tamper("PRAGMA user_version = 99", "UPDATE world SET format = 99");
  for (int attempt = 0; attempt < 2; ++attempt)
    EXPECT_THAT([&] { std::ignore = open(); },
                ThrowsMessage<StoreError>(HasSubstr("format 99, from a newer Passerby")));
}

TEST_P(Storing, TextComesBackAsItWentIn) {
  const std::unique_ptr<Store> store = open();
  const std::string odd("a\0b\0011'?$1\xE5\x90\x8D", 12);
  const AccountId account = store->create_account({{"Ann", "ann"}, "", odd}).value().account;
  EXPECT_EQ(store->account(account).subject, odd);
  EXPECT_EQ(store->find_by_subject(odd), account);
  EXPECT_EQ(store->find_by_subject("a"), std::nullopt);
}

TEST_P(Storing, OfServersThatClaimAndRegisterAtOnceEachGetsItsOwnEpochAndOneTheName) {
  std::ignore = open();
  std::vector<std::future<std::pair<std::uint64_t, bool>>> servers;
  for (int count = 0; count < 6; ++count) {
    servers.push_back(std::async(std::launch::async, [count, store = open()] {
      return std::pair(store->claim("zone/" + std::to_string(count)).epoch(),
                       store->create_account({{"Ann", "ann"}}).has_value());
    }));
  }
  std::set<std::uint64_t> epochs;
  int winners = 0;
  for (auto& server : servers) {
    const auto [epoch, has_won] = server.get();
    epochs.insert(epoch);
    winners += has_won ? 1 : 0;
  }
  EXPECT_EQ(epochs.size(), servers.size());
  EXPECT_EQ(winners, 1);
}

TEST_P(Storing, ABackupIsAnSqliteFileOfTheWholeWorldAndNoIdIsUsedAgain) {
  const std::unique_ptr<Store> store = with_two_characters();
  test::grant(*store, "Ann", {{"gold", 70}, {"sword", 0}});
  records::Commit much;
  for (int line = 0; line < 12'000; ++line) *much.add_ledger() = records::ledger_line({}, "", "", "filler");
  much.add_erased_accounts(2);
  test::commit_as_operator(*store, much);

  back_up(world, folder.path("copy.db"), false);
  const std::unique_ptr<Store> copy = open_sqlite(folder.path("copy.db"));
  EXPECT_EQ(copy->load(CharacterId{1}).SerializeAsString(), store->load(CharacterId{1}).SerializeAsString());
  EXPECT_THAT(audit(copy->books()).problems, testing::IsEmpty());
  EXPECT_EQ(copy->history({}).size(), 12'000U);
  EXPECT_EQ(copy->create_account({{"Cy", "cy"}}).value().character, CharacterId{3});
}

TEST(Sqlite, AnotherProgramsFileIsRefused) {
  const test::TempDir folder;
  const std::string path = folder.path("world.db");
  sqlite::Database(path).execute("CREATE TABLE recipes (name)");
  EXPECT_THAT([&] { open_sqlite(path); }, ThrowsMessage<StoreError>(HasSubstr("not a Passerby database")));
  folder.write("notes.txt", "These are some notes, and no database at all.");
  EXPECT_THAT([&] { open_sqlite(folder.path("notes.txt")); },
              ThrowsMessage<StoreError>(HasSubstr("notes.txt")));
}

}  // namespace
}  // namespace passerby::store
