#include "store/postgres/database.hpp"

#include <fmt/core.h>

#include "store/postgres/values.hpp"
#include "store/sql/tables.hpp"

namespace passerby::store::postgres {

namespace {

// Advisory locks. Both begin with "PSBY".
constexpr std::int64_t serving_lock = 0x5053425900000001;
constexpr std::int64_t turn_lock = 0x5053425900000002;

/// Answers pile up in memory until they are collected.
constexpr std::size_t most_unanswered = 2000;

/// A client that stands still or is cut off must not keep its locks, and nothing is confirmed before it is on
/// the disk.
constexpr const char* session_settings = R"sql(
  SET search_path = passerby;
  SET lock_timeout = '2s';
  SET tcp_keepalives_idle = 5; SET tcp_keepalives_interval = 1; SET tcp_keepalives_count = 5;
  SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off')sql";

/// `?` and `?N` become `$N`.
std::string with_dollars(std::string_view sql) {
  std::string out;
  int unnumbered = 0;
  for (std::size_t at = 0; at < sql.size(); ++at) {
    out += sql[at] == '?' ? '$' : sql[at];
    if (sql[at] == '?' && (at + 1 == sql.size() || std::isdigit(sql[at + 1]) == 0))
      out += std::to_string(++unnumbered);
  }
  return out;
}

}  // namespace

sql::Query Database::query_with(std::string_view sql, sql::Parameters parameters) {
  send(sql, parameters);
  return collect();
}

void Database::run_with(std::string_view sql, sql::Parameters parameters) {
  send(sql, parameters);
  if (unanswered_ >= most_unanswered) collect();
}

void Database::execute(const std::string& sql) {
  if (unanswered_ > 0) collect();
  const Answer answer(PQexec(connection_.get(), sql.c_str()));
  if (answer.status() != PGRES_COMMAND_OK && answer.status() != PGRES_TUPLES_OK)
    throw StoreError(answer.problem().empty() ? first_line(PQerrorMessage(connection_.get()))
                                              : answer.problem());
}

void Database::take_turn() {
  run("SELECT pg_advisory_xact_lock(?)", turn_lock);
}

std::int64_t Database::last_id(const std::string& table, const std::string& column) {
  return sql::only_integer(
      query("SELECT coalesce(pg_sequence_last_value(pg_get_serial_sequence(?, ?)), 0)", table, column));
}

void Database::set_last_id(const std::string& table, const std::string& column, std::int64_t id) {
  if (id > 0) run("SELECT setval(pg_get_serial_sequence(?, ?), ?)", table, column, id);
}

void Database::begin(Intent intent) {
  const std::string opening =
      intent == Intent::write
          ? "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = '10s'"
          : "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY";
  try {
    if (connection_) return execute(opening);
  } catch (const StoreError&) {
    // It was lost while it lay idle, and nothing with it.
    connection_.reset();
  }
  connect();
  execute(opening);
}

void Database::commit() {
  query("COMMIT");
}

void Database::roll_back() noexcept {
  unanswered_ = 0;
  // In the middle of a pipeline this is refused, and starting afresh is the one way out that always works.
  if (Answer(PQexec(connection_.get(), "ROLLBACK")).status() != PGRES_COMMAND_OK) connection_.reset();
}

void Database::connect() try {
  // The URL overrules those before it.
  const std::array keys{
      "connect_timeout", "keepalives_idle", "keepalives_interval", "tcp_user_timeout",
      "dbname",          "client_encoding", "application_name",    static_cast<const char*>(nullptr)};
  const std::array values{"3",
                          "5",
                          "1",
                          "10000",
                          address_.url.c_str(),
                          "UTF8",
                          address_.session.c_str(),
                          static_cast<const char*>(nullptr)};
  statements_.clear();
  connection_.reset(PQconnectdbParams(keys.data(), values.data(), 1));
  check(PQstatus(connection_.get()) == CONNECTION_OK ? 1 : 0);
  PQsetNoticeProcessor(connection_.get(), [](void*, const char*) {}, nullptr);
  execute(session_settings);
  keep_company();
} catch (const StoreError&) {
  unanswered_ = 0;
  connection_.reset();
  throw;
}

void Database::keep_company() try {
  // It waits a little, for the session of a server that has only just died.
  if (address_.company == Company::nobody) query("SELECT pg_advisory_lock(?)", serving_lock);
  if (address_.company == Company::other_nodes) query("SELECT pg_advisory_lock_shared(?)", serving_lock);
} catch (const StoreError&) {
  if (PQstatus(connection_.get()) != CONNECTION_OK) throw;
  throw StoreError(address_.company == Company::nobody ? "another server is using it"
                                                       : "a server without --nats is using it");
}

void Database::send(std::string_view sql, sql::Parameters parameters) {
  PGconn* connection = connection_.get();
  const Bindings bound(parameters);
  check(PQenterPipelineMode(connection));
  auto statement = statements_.find(sql);
  if (statement == statements_.end()) {
    statement = statements_.emplace(sql, fmt::format("s{}", statements_.size())).first;
    check(PQsendPrepare(connection, statement->second.c_str(), with_dollars(sql).c_str(), bound.size(),
                        bound.types.data()));
    ++unanswered_;
  }
  check(PQsendQueryPrepared(connection, statement->second.c_str(), bound.size(), bound.values.data(),
                            bound.lengths.data(), bound.formats.data(), 1));
  ++unanswered_;
}

sql::Query Database::collect() {
  PGconn* connection = connection_.get();
  check(PQpipelineSync(connection));
  std::unique_ptr<Answer> last;
  for (; unanswered_ > 0; --unanswered_) {
    last = std::make_unique<Answer>(PQgetResult(connection));
    if (const std::string problem = last->problem(); !problem.empty()) throw StoreError(problem);
    check(last->status() == PGRES_COMMAND_OK || last->status() == PGRES_TUPLES_OK ? 1 : 0);
    // A null ends the results of each statement.
    PQclear(PQgetResult(connection));
  }
  check(Answer(PQgetResult(connection)).status() == PGRES_PIPELINE_SYNC ? PQexitPipelineMode(connection) : 0);
  return last;
}

void Database::check(int has_worked) {
  if (has_worked == 0) throw StoreError(first_line(PQerrorMessage(connection_.get())));
}

void Database::Free::operator()(pg_conn* connection) const {
  PQfinish(connection);
}

}  // namespace passerby::store::postgres
