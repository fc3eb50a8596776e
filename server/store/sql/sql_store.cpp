#include "store/sql/sql_store.hpp"

#include <mutex>

#include "store/sql/tables.hpp"

namespace passerby::store::sql {
namespace {

class SqlStore : public Store {
 public:
  explicit SqlStore(std::unique_ptr<Database> database) : database_(std::move(database)) {}

  std::optional<Identity> create_account(const NewAccount& account) override {
    return write(sql::create_account, account);
  }

  std::optional<CharacterId> create_character(AccountId account, const Name& name) override {
    return write(sql::create_character, account, name);
  }

  void set_password(AccountId account, const std::string& hash) override {
    write([&](Database& database) {
      database.run("UPDATE accounts SET password_hash = ? WHERE id = ?", hash, account);
    });
  }

  Account account(AccountId id) override { return read(sql::read_account, id); }

  std::optional<AccountId> find_by_name(const std::string& name_key) override {
    return find_account("SELECT id FROM accounts WHERE name_key = ?", name_key);
  }

  std::optional<AccountId> find_by_subject(const std::string& subject) override {
    return find_account("SELECT id FROM accounts WHERE subject = ?", subject);
  }

  std::optional<Identity> find_character(const std::string& name_key) override {
    return read([&](Database& database) -> std::optional<Identity> {
      const Query row = database.query("SELECT account, id FROM characters WHERE name_key = ?", name_key);
      if (!row->step()) return std::nullopt;
      return Identity{static_cast<AccountId>(row->integer(0)), static_cast<CharacterId>(row->integer(1))};
    });
  }

  std::map<AccountId, Clearance> clearances() override { return read(sql::read_clearances); }
  void amend_clearance(AccountId account, const std::function<void(Clearance&)>& change) override {
    write([&](Database& database) {
      database.take_turn();
      Clearance clearance = read_clearances(database)[account];
      change(clearance);
      write_clearance(database, account, clearance);
    });
  }

  records::Character load(CharacterId id) override { return read(sql::read_character, id); }
  records::Recovery claim(const std::string& owner) override { return write(sql::claim, owner); }
  CommitResult commit(const records::Commit& commit) override { return write(sql::commit, commit); }
  std::vector<records::Entry> entries(const std::string& owner) override {
    return read(sql::read_entries, owner);
  }

  Books books() override { return read(sql::read_books); }
  std::vector<records::LedgerLine> history(const LedgerFilter& filter) override {
    return read(sql::read_history, filter);
  }
  bool prune_ledger(std::chrono::sys_seconds cutoff) override { return write(sql::prune_ledger, cutoff); }

 private:
  template <class Work, class... Arguments>
  using Result = std::invoke_result_t<Work, Database&, const Arguments&...>;

  template <class Work, class... Arguments>
  Result<Work, Arguments...> write(Work work, const Arguments&... arguments) {
    const std::scoped_lock lock(mutex_);
    return database_->write([&] { return work(*database_, arguments...); });
  }

  template <class Work, class... Arguments>
  Result<Work, Arguments...> read(Work work, const Arguments&... arguments) {
    const std::scoped_lock lock(mutex_);
    return database_->read([&] { return work(*database_, arguments...); });
  }

  std::optional<AccountId> find_account(const char* sql, const std::string& key) {
    return read([&](Database& database) {
      const Query row = database.query(sql, key);
      return row->step() ? std::optional(static_cast<AccountId>(row->integer(0))) : std::nullopt;
    });
  }

  std::mutex mutex_;
  std::unique_ptr<Database> database_;
};

}  // namespace

std::unique_ptr<Store> store_on(std::unique_ptr<Database> database) {
  return std::make_unique<SqlStore>(std::move(database));
}

}  // namespace passerby::store::sql
