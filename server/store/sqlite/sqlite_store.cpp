#include "store/sqlite/sqlite_store.hpp"

#include <fmt/core.h>

#include <mutex>

#include "store/sqlite/schema.hpp"
#include "store/sqlite/tables.hpp"

namespace passerby::store {
namespace {

using sqlite::Query;

class SqliteStore : public Store {
 public:
  SqliteStore(const std::string& path, Access access) : database_(path, access == Access::read_only) {
    if (access == Access::read_only) {
      sqlite::require_current(database_);
    } else {
      sqlite::migrate(database_);
    }
  }

  std::optional<Identity> create_account(const NewAccount& account) override {
    return write(sqlite::create_account, account);
  }

  std::optional<CharacterId> create_character(AccountId account, const Name& name) override {
    return write(sqlite::create_character, account, name);
  }

  void set_password(AccountId account, const std::string& hash) override {
    write([&](sqlite::Database& database) {
      return database.query("UPDATE accounts SET password_hash = ? WHERE id = ?", hash, account).step();
    });
  }

  Account account(AccountId id) override { return read(sqlite::read_account, id); }

  std::optional<AccountId> find_by_name(const std::string& name_key) override {
    return find_account("SELECT id FROM accounts WHERE name_key = ?", name_key);
  }

  std::optional<AccountId> find_by_subject(const std::string& subject) override {
    return find_account("SELECT id FROM accounts WHERE subject = ?", subject);
  }

  std::optional<Identity> find_character(const std::string& name_key) override {
    const std::scoped_lock lock(mutex_);
    Query row = database_.query("SELECT account, id FROM characters WHERE name_key = ?", name_key);
    if (!row.step()) return std::nullopt;
    return Identity{static_cast<AccountId>(row.integer(0)), static_cast<CharacterId>(row.integer(1))};
  }

  std::map<AccountId, Clearance> clearances() override { return read(sqlite::read_clearances); }
  void set_clearance(AccountId account, const Clearance& clearance) override {
    write(sqlite::write_clearance, account, clearance);
  }

  records::Character load(CharacterId id) override { return read(sqlite::read_character, id); }
  records::Recovery claim(const std::string& owner) override { return write(sqlite::claim, owner); }
  CommitResult commit(const records::Commit& commit) override { return write(sqlite::commit, commit); }
  std::vector<records::Entry> entries(const std::string& owner) override {
    return read(sqlite::read_entries, owner);
  }

  Books books() override { return read(sqlite::read_books); }
  std::vector<records::LedgerLine> history(const LedgerFilter& filter) override {
    return read(sqlite::read_history, filter);
  }
  bool prune_ledger(std::chrono::sys_seconds cutoff) override { return write(sqlite::prune_ledger, cutoff); }

 private:
  template <class Work, class... Arguments>
  using Result = std::invoke_result_t<Work, sqlite::Database&, const Arguments&...>;

  template <class Work, class... Arguments>
  Result<Work, Arguments...> write(Work work, const Arguments&... arguments) {
    const std::scoped_lock lock(mutex_);
    return database_.write([&] { return work(database_, arguments...); });
  }

  template <class Work, class... Arguments>
  Result<Work, Arguments...> read(Work work, const Arguments&... arguments) {
    const std::scoped_lock lock(mutex_);
    return database_.read([&] { return work(database_, arguments...); });
  }

  std::optional<AccountId> find_account(const char* sql, const std::string& key) {
    const std::scoped_lock lock(mutex_);
    Query row = database_.query(sql, key);
    return row.step() ? std::optional(static_cast<AccountId>(row.integer(0))) : std::nullopt;
  }

  std::mutex mutex_;
  sqlite::Database database_;
};

}  // namespace

std::unique_ptr<Store> open_sqlite(const std::string& path, Access access) {
  try {
    return std::make_unique<SqliteStore>(path, access);
  } catch (const StoreError& error) {
    throw StoreError(fmt::format("cannot open the database {}: {}", path, error.what()));
  }
}

}  // namespace passerby::store
