#include "store/sqlite/sqlite_store.hpp"

#include <fmt/core.h>

#include <mutex>

#include "store/sqlite/database.hpp"
#include "store/sqlite/schema.hpp"

namespace passerby::store {
namespace {

using sqlite::Query;

class SqliteStore : public Store {
 public:
  explicit SqliteStore(const std::string& path) : database_(path) { sqlite::migrate(database_); }

  std::optional<Identity> create_account(const NewAccount& account) override {
    const std::scoped_lock lock(mutex_);
    std::optional<Identity> identity;
    database_.transact([&] {
      const char* taken =
          "SELECT 1 FROM accounts WHERE name_key = ?1 OR subject = ?2 "
          "UNION ALL SELECT 1 FROM characters WHERE name_key = ?1";
      if (database_.query(taken, account.name_key, account.subject).step()) return;
      database_
          .query(
              "INSERT INTO accounts (name, name_key, password_hash, subject) VALUES (?, ?, nullif(?, ''), "
              "nullif(?, ''))",
              account.name, account.name_key, account.password_hash, account.subject)
          .step();
      const std::int64_t account_id = database_.last_row_id();
      database_
          .query("INSERT INTO characters (account, name, name_key, record) VALUES (?, ?, ?, x'')", account_id,
                 account.name, account.name_key)
          .step();
      identity = {static_cast<AccountId>(account_id), static_cast<CharacterId>(database_.last_row_id())};
    });
    return identity;
  }

  std::optional<Account> find_by_name(const std::string& name_key) override {
    return find(
        "SELECT a.id, c.id, password_hash FROM accounts a JOIN characters c ON c.account = a.id "
        "WHERE a.name_key = ? ORDER BY c.id",
        name_key);
  }

  std::optional<Account> find_by_subject(const std::string& subject) override {
    return find(
        "SELECT a.id, c.id, password_hash FROM accounts a JOIN characters c ON c.account = a.id "
        "WHERE a.subject = ? ORDER BY c.id",
        subject);
  }

  records::Character load(CharacterId id) override {
    const std::scoped_lock lock(mutex_);
    Query row = database_.query("SELECT account, name, record FROM characters WHERE id = ?",
                                static_cast<std::int64_t>(id));
    records::Character character;
    if (!row.step() || !character.ParseFromString(row.bytes(2))) {
      throw StoreError(fmt::format("the record of character {} is missing or damaged", raw(id)));
    }
    character.set_id(raw(id));
    character.set_account(row.integer(0));
    character.set_name(row.bytes(1));
    return character;
  }

  void commit(const records::Commit& commit) override {
    const std::scoped_lock lock(mutex_);
    database_.transact([&] {
      for (const records::Character& character : commit.characters()) {
        database_
            .query("UPDATE characters SET record = ? WHERE id = ?",
                   sqlite::Blob{character.SerializeAsString()}, static_cast<std::int64_t>(character.id()))
            .step();
      }
    });
  }

 private:
  std::optional<Account> find(const char* sql, const std::string& key) {
    const std::scoped_lock lock(mutex_);
    Query row = database_.query(sql, key);
    if (!row.step()) return std::nullopt;
    return Account{{static_cast<AccountId>(row.integer(0)), static_cast<CharacterId>(row.integer(1))},
                   row.bytes(2)};
  }

  std::mutex mutex_;
  sqlite::Database database_;
};

}  // namespace

std::unique_ptr<Store> open_sqlite(const std::string& path) {
  try {
    return std::make_unique<SqliteStore>(path);
  } catch (const StoreError& error) {
    throw StoreError(fmt::format("cannot open the database {}: {}", path, error.what()));
  }
}

}  // namespace passerby::store
