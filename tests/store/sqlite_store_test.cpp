#include "store/sqlite/sqlite_store.hpp"

#include <gmock/gmock.h>

#include "store/sqlite/database.hpp"
#include "support/paths.hpp"

namespace passerby::store {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

class Sqlite : public testing::Test {
 protected:
  static records::Commit setting_hp(std::initializer_list<std::uint64_t> characters, std::int64_t hp) {
    records::Commit commit;
    for (const std::uint64_t id : characters) {
      records::Character& character = *commit.add_characters();
      character.set_id(id);
      character.set_hp(hp);
    }
    return commit;
  }

  test::TempDir folder;
  std::string path = folder.path("world.db");
};

TEST_F(Sqlite, ACommitIsStoredWholeOrNotAtAll) {
  {
    const std::unique_ptr<Store> store = open_sqlite(path);
    store->create_account({"Ann", "ann"});
    store->create_account({"Bob", "bob"});
    store->commit(setting_hp({1, 2}, 5));
    sqlite::Database(path).execute(
        "CREATE TRIGGER jam BEFORE UPDATE ON characters WHEN new.id = 2 BEGIN SELECT raise(FAIL, 'jammed'); "
        "END");
    EXPECT_THROW(store->commit(setting_hp({1, 2}, 6)), StoreError);
  }
  const records::Character ann = open_sqlite(path)->load(CharacterId{1});
  EXPECT_EQ(ann.name(), "Ann");
  EXPECT_EQ(ann.hp(), 5);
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
