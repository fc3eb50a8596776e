#include "store/postgres/connection.hpp"

#include <fmt/core.h>
#include <poll.h>

#include "store/postgres/url.hpp"
#include "store/postgres/values.hpp"

namespace passerby::store::postgres {
namespace {

/// Answers pile up in memory until they are collected.
constexpr std::size_t most_unanswered = 2000;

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

PGconn* connect_with_defaults(const std::string& url, const std::string& application_name, Access access) {
  check_url(url);
  // The URL overrules those before it.
  const std::initializer_list<std::pair<const char*, const char*>> options{
      {"connect_timeout", "3"},
      {"keepalives_idle", "5"},
      {"keepalives_interval", "1"},
      {"tcp_user_timeout", "10000"},
      {"target_session_attrs", access == Access::read_write ? "read-write" : "primary"},
      {"dbname", url.c_str()},
      {"client_encoding", "UTF8"},
      {"application_name", application_name.c_str()},
      {nullptr, nullptr}};
  std::vector<const char*> keys;
  std::vector<const char*> values;
  for (const auto& [key, value] : options) {
    keys.push_back(key);
    values.push_back(value);
  }
  return PQconnectdbParams(keys.data(), values.data(), 1);
}

/// A COMMIT whose wait for the standby is cancelled succeeds, with only this warning. Its text is translated
/// and its code is the general one, so it is known by where it comes from.
void note_skipped_standby(void* flag, const PGresult* notice) {
  const char* source = PQresultErrorField(notice, PG_DIAG_SOURCE_FUNCTION);
  if (source != nullptr && std::string_view(source) == "SyncRepWaitForLSN") *static_cast<bool*>(flag) = true;
}

}  // namespace

Connection::Connection(const std::string& url, const std::string& application_name, Access access)
    : connection_(connect_with_defaults(url, application_name, access)) {
  check(is_open() && PQsetnonblocking(connection_.get(), 1) == 0 ? 1 : 0);
  PQsetNoticeReceiver(connection_.get(), note_skipped_standby, &has_skipped_standby_);
}

void Connection::send(std::string_view sql, sql::Parameters parameters) {
  enqueue(sql, parameters);
  if (unanswered_ >= most_unanswered) collect();
}

sql::Query Connection::ask(std::string_view sql, sql::Parameters parameters) {
  enqueue(sql, parameters);
  return collect();
}

void Connection::execute(const std::string& sql) {
  if (unanswered_ > 0) collect();
  check(PQsendQuery(connection_.get(), sql.c_str()));
  while (next_answer()) {
  }
}

bool Connection::is_open() const {
  return PQstatus(connection_.get()) == CONNECTION_OK && !has_timed_out_;
}

bool Connection::is_at_rest() const {
  return is_open() && PQpipelineStatus(connection_.get()) == PQ_PIPELINE_OFF &&
         PQtransactionStatus(connection_.get()) != PQTRANS_ACTIVE;
}

void Connection::enqueue(std::string_view sql, sql::Parameters parameters) {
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

sql::Query Connection::collect() {
  check(PQpipelineSync(connection_.get()));
  std::unique_ptr<Answer> last;
  for (; unanswered_ > 0; --unanswered_) {
    last = next_answer();
    check(last && (last->status() == PGRES_COMMAND_OK || last->status() == PGRES_TUPLES_OK) ? 1 : 0);
    next_answer();
  }
  const std::unique_ptr<Answer> end = next_answer();
  check(end && end->status() == PGRES_PIPELINE_SYNC ? PQexitPipelineMode(connection_.get()) : 0);
  return last;
}

std::unique_ptr<Answer> Connection::next_answer() {
  while (PQisBusy(connection_.get()) != 0) await_traffic();
  PGresult* result = PQgetResult(connection_.get());
  std::unique_ptr<Answer> answer = result == nullptr ? nullptr : std::make_unique<Answer>(result);
  if (has_skipped_standby_) throw StoreError("the wait for the synchronous standby was cancelled");
  if (answer && !answer->problem().empty()) throw StoreError(answer->problem());
  return answer;
}

void Connection::await_traffic() {
  const int unsent = PQflush(connection_.get());
  check(unsent < 0 ? 0 : 1);
  // Flushing may read too.
  if (PQisBusy(connection_.get()) == 0) return;
  pollfd socket{.fd = PQsocket(connection_.get()), .events = POLLIN};
  if (unsent > 0) socket.events |= POLLOUT;
  has_timed_out_ = poll(&socket, 1, static_cast<int>(std::chrono::milliseconds(patience_).count())) == 0;
  if (has_timed_out_) throw StoreError(fmt::format("PostgreSQL has not answered in {} s", patience_.count()));
  check(PQconsumeInput(connection_.get()));
}

void Connection::check(int has_worked) const {
  if (has_worked == 0) throw StoreError(first_line(PQerrorMessage(connection_.get())));
}

void Connection::Finish::operator()(pg_conn* connection) const {
  PQfinish(connection);
}

}  // namespace passerby::store::postgres
