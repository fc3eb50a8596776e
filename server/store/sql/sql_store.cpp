#include "store/sql/sql_store.hpp"

#include <mutex>

#include "base/refusal.hpp"
#include "store/rows/transaction.hpp"
#include "store/sql/tables.hpp"

namespace passerby::store::sql {
namespace {

class SqlStore : public Store {
 public:
  explicit SqlStore(std::unique_ptr<Database> database) : database_(std::move(database)) {}

  bool is_blank() override { return read(sql::is_blank); }

  void index_names() override {
    while (write(sql::index_some_names)) continue;
  }

  std::optional<Identity> create_account(const NewAccount& account) override {
    return write(sql::create_account, account);
  }

  std::optional<CharacterId> create_character(AccountId account, const Name& name) override {
    return write(sql::create_character, account, name);
  }

  void reset_password(AccountId account, const std::string& hash, const Command& command) override {
    write_for(&command, [&](Database& database) { sql::set_password(database, account, hash); });
  }
  void change_password(const Proof& proof, const std::string& hash) override {
    write([&](Database& database) {
      sql::require_proof(database, proof);
      sql::set_password(database, proof.account, hash);
    });
  }

  Session open_session(const Proof& proof, const std::string& digest, std::chrono::sys_seconds start,
                       std::chrono::sys_seconds expiry) override {
    return write(sql::open_session, proof, digest, start, expiry);
  }
  std::optional<Session> find_session(const std::string& digest) override {
    return read(sql::read_session, digest);
  }
  std::vector<Session> sessions(AccountId account) override { return read(sql::read_sessions, account); }
  void prolong_session(SessionId session, std::chrono::sys_seconds expiry) override {
    write([&](Database& database) {
      database.run("UPDATE sessions SET expiry = ? WHERE id = ?", expiry, session);
    });
  }
  void end_session(SessionId session) override {
    write([&](Database& database) { database.run("DELETE FROM sessions WHERE id = ?", session); });
  }
  void end_sessions(AccountId account, const Command* command) override {
    write_for(command, [&](Database& database) { sql::end_sessions(database, account); });
  }

  std::vector<ApiToken> api_tokens() override { return read(sql::read_api_tokens); }
  void add_api_token(const ApiToken& token, const Command& command) override {
    write_for(&command, [&](Database& database) { sql::add_api_token(database, token); });
  }
  void remove_api_token(const std::string& name, const Command& command) override {
    write_for(&command, [&](Database& database) { sql::remove_api_token(database, name); });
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
  Clearance clearance(AccountId account) override { return read(sql::read_clearance, account); }
  Page<NamedClearance> clearances_in_force(const Paging& paging) override {
    return read(sql::read_clearances_in_force, paging);
  }

  std::vector<ListedCharacter> search_characters(const std::string& part, const std::string& after,
                                                 std::uint32_t most) override {
    return read(sql::search_characters, part, after, most);
  }
  std::optional<std::string> name_of(CharacterId character) override {
    return read(sql::read_name, character);
  }

  void amend_clearance(AccountId account, const std::function<void(Clearance&)>& change,
                       const Command* command) override {
    write_for(command, [&](Database& database) {
      database.take_turn();
      const Clearance before = read_clearance(database, account);
      Clearance clearance = before;
      change(clearance);
      write_clearance(database, account, clearance);
      if (clearance.banned_until > before.banned_until) sql::end_sessions(database, account);
    });
  }

  std::optional<Command> recall(const std::string& key) override { return read(sql::read_command, key); }
  void remember(const Command& command) override { write(sql::write_command, command); }
  std::vector<records::Envelope> post_order(const records::Order& order, const Command& command) override {
    return write(sql::post_order, order, command);
  }
  std::vector<records::Envelope> undelivered_orders() override { return read(sql::read_undelivered_orders); }

  records::Character load(CharacterId id) override { return read(sql::read_character, id); }
  std::vector<records::Letter> letters_for(CharacterId character) override {
    return read([&](Database& database) { return read_letters(database, character); });
  }
  std::vector<records::Answer> answer(std::span<const records::Query> queries) override {
    return read(sql::answer_queries, queries);
  }
  void transact(const records::Transaction& transaction, const Command& command) override {
    write_for(&command, [&](Database& database) {
      database.take_turn();
      rows::Tables tables(database);
      if (const auto refusal = rows::carry_out(tables, transaction, records::address::admin))
        throw Refusal("refused", refusal->message());
      tables.finish();
    });
  }
  std::vector<Webhook> take_webhooks(const std::string& service, std::size_t most,
                                     std::chrono::seconds lease) override {
    if (read(sql::read_due_webhooks, service, std::size_t{1}).empty()) return {};
    return write([&](Database& database) {
      database.take_turn();
      std::vector<Webhook> due = read_due_webhooks(database, service, most);
      for (Webhook& webhook : due) {
        ++webhook.tries;
        put_off_webhook(database, webhook, lease);
      }
      return due;
    });
  }
  void settle_webhook(const Webhook& webhook, std::optional<std::chrono::seconds> retry) override {
    write([&](Database& database) {
      retry ? put_off_webhook(database, webhook, *retry)
            : database.run("DELETE FROM webhooks WHERE id = ?", webhook.id);
    });
  }
  records::Recovery claim(const std::string& owner, const std::vector<std::string>& former_names) override {
    return write(sql::claim, owner, former_names);
  }

  CommitResult commit(const records::Commit& commit) override {
    return write([&](Database& database) {
      const CommitResult result = sql::commit(database, commit);
      if (result == CommitResult::stored) settle_commands(database, commit);
      return result;
    });
  }

  std::vector<records::Entry> entries(const std::string& owner) override {
    return read(sql::read_entries, owner);
  }
  Books books() override { return read(sql::read_books); }
  Page<records::LedgerLine> history(const LedgerFilter& filter, const Paging& paging) override {
    return read(sql::read_history, filter, paging);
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

  void write_for(const Command* command, const std::function<void(Database&)>& work) {
    write([&](Database& database) {
      work(database);
      if (command != nullptr) write_command(database, *command);
    });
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
