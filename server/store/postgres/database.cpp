#include "store/postgres/database.hpp"

#include <algorithm>

#include "store/sql/tables.hpp"

namespace passerby::store::postgres {

namespace {

constexpr int most_doublings = 2;

/// A client that stands still or is cut off must not keep its locks, and nothing is confirmed before it is on
/// the disk, the standby's too.
constexpr const char* session_settings = R"sql(
  SET search_path = passerby;
  SET lock_timeout = '2s';
  SET client_min_messages = warning;
  SET tcp_keepalives_idle = 5; SET tcp_keepalives_interval = 1; SET tcp_keepalives_count = 5;
  SELECT set_config('synchronous_commit',
                    CASE current_setting('synchronous_commit') WHEN 'remote_apply' THEN 'remote_apply' ELSE 'on' END,
                    false))sql";

/// A commit whose wait for the standby was cut short, by a restart for one, is there for all to see, and a
/// failover still loses it. Only a transaction that writes to the log waits, and then for all that is before
/// it in the log. So this writes a record that means nothing.
constexpr const char* standby_barrier =
    "SELECT pg_logical_emit_message(true, 'passerby', '') WHERE "
    "current_setting('synchronous_standby_names') != ''";

}  // namespace

void Database::take_turn() {
  run("SELECT pg_advisory_xact_lock(?)", Lock::turn);
}

bool Database::has_table(const std::string& table) {
  return query("SELECT 1 FROM pg_tables WHERE schemaname = 'passerby' AND tablename = ?", table)->step();
}

std::int64_t Database::last_id(const std::string& table, const std::string& column) {
  return sql::only_integer(
      query("SELECT coalesce(pg_sequence_last_value(pg_get_serial_sequence(?, ?)), 0)", table, column));
}

void Database::set_last_id(const std::string& table, const std::string& column, std::int64_t id) {
  if (id > 0) run("SELECT setval(pg_get_serial_sequence(?, ?), ?)", table, column, id);
}

void Database::begin(Intent intent) {
  try {
    if (connection_) return open_transaction(intent);
  } catch (const StoreError&) {
    // It was lost while it lay idle, and nothing with it.
    disconnect();
  }
  try {
    connect();
    open_transaction(intent);
  } catch (const StoreError&) {
    disconnect();
    throw;
  }
}

void Database::commit() try {
  const auto start = std::chrono::steady_clock::now();
  if (access_ == Access::read_write) run(standby_barrier);
  query("COMMIT");
  if (std::chrono::steady_clock::now() - start < patience_) doublings_ = 0;
} catch (const StoreError& error) {
  if (!connection_->has_timed_out()) throw;
  throw StoreError(error.what() +
                   std::string("; a commit waits for its disk, and for a synchronous standby"));
}

void Database::roll_back() noexcept try {
  // In the middle of a pipeline, starting afresh is the one way out that always works.
  connection_->is_at_rest() ? execute("ROLLBACK") : disconnect();
} catch (const std::exception&) {
  disconnect();
}

void Database::open_transaction(Intent intent) {
  connection_->set_patience(patience_ * (1 << doublings_));
  execute(intent == Intent::write
              ? "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = '10s'"
              : "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY");
}

void Database::connect() {
  connection_ = std::make_unique<Connection>(address_.url, address_.session, access_);
  connection_->set_patience(patience_in_play * (1 << doublings_));
  execute(session_settings);
  succeed_last_backend();
  keep_company();
}

/// One that waits for a standby does not notice that its client is gone. It would keep its locks, and each
/// time-out would leave one more behind, until the server had room for no connection.
void Database::succeed_last_backend() {
  run("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE pid = ? AND backend_start::text = ?",
      last_backend_.id, last_backend_.start);
  const sql::Query own =
      query("SELECT pid, backend_start::text FROM pg_stat_activity WHERE pid = pg_backend_pid()");
  if (own->step()) last_backend_ = {own->integer(0), own->bytes(1)};
}

void Database::keep_company() {
  if (address_.company == Company::anyone) return;
  const bool is_alone = address_.company == Company::nobody;
  const bool lacks_standby = query("SELECT 1 FROM pg_stat_activity WHERE wait_event = 'SyncRep'")->step();
  try {
    // It waits a little, for the session of a server that has only just died.
    query(is_alone ? "SELECT pg_advisory_lock(?)" : "SELECT pg_advisory_lock_shared(?)", Lock::serving);
  } catch (const StoreError&) {
    if (!connection_->is_open()) throw;
    throw StoreError(std::string(is_alone ? "another server" : "a server without --nats") + " is using it" +
                     (lacks_standby ? ", or has left a commit that waits for a synchronous standby" : ""));
  }
}

void Database::disconnect() noexcept {
  if (connection_ && connection_->has_timed_out()) doublings_ = std::min(doublings_ + 1, most_doublings);
  connection_.reset();
}

}  // namespace passerby::store::postgres
