#include "store/sqlite/database.hpp"

#include <sqlite3.h>
#include <unistd.h>

#include "store/store.hpp"

namespace passerby::store::sqlite {
namespace {

void check(int status, sqlite3* connection) {
  if (status != SQLITE_OK && status != SQLITE_ROW && status != SQLITE_DONE)
    throw StoreError(sqlite3_errmsg(connection));
}

/// SQLite takes a null pointer for NULL, and an empty view may have one.
const char* never_null(std::string_view bytes) {
  return bytes.empty() ? "" : bytes.data();
}

}  // namespace

Query::~Query() {
  sqlite3_reset(statement_);
}

bool Query::step() {
  const int status = sqlite3_step(statement_);
  check(status, sqlite3_db_handle(statement_));
  return status == SQLITE_ROW;
}

std::int64_t Query::integer(int column) const {
  return sqlite3_column_int64(statement_, column);
}

std::string Query::bytes(int column) const {
  const auto* first = static_cast<const char*>(sqlite3_column_blob(statement_, column));
  return {first, first + sqlite3_column_bytes(statement_, column)};
}

void Query::bind_integer(int index, std::int64_t value) {
  check(sqlite3_bind_int64(statement_, index, value), sqlite3_db_handle(statement_));
}

void Query::bind(int index, std::string_view text) {
  check(sqlite3_bind_text64(statement_, index, never_null(text), text.size(), SQLITE_TRANSIENT, SQLITE_UTF8),
        sqlite3_db_handle(statement_));
}

void Query::bind(int index, Blob blob) {
  check(sqlite3_bind_blob64(statement_, index, never_null(blob.bytes), blob.bytes.size(), SQLITE_TRANSIENT),
        sqlite3_db_handle(statement_));
}

Database::Database(const std::string& path, bool read_only) {
  constexpr int busy_timeout_ms = 1000;
  sqlite3* connection = nullptr;
  const int status =
      sqlite3_open_v2(path.c_str(), &connection,
                      read_only ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, nullptr);
  connection_.reset(connection);
  check(status, connection);
  if (!read_only && sqlite3_db_readonly(connection, "main") == 1)
    throw StoreError("the file cannot be written to");
  sqlite3_busy_timeout(connection, busy_timeout_ms);
}

void Database::give_up_when(const std::atomic<bool>& flag) {
  constexpr int steps_between_looks = 1000;
  const auto is_set = [](void* given) -> int {
    return static_cast<const std::atomic<bool>*>(given)->load() ? 1 : 0;
  };
  sqlite3_progress_handler(connection_.get(), steps_between_looks, is_set,
                           const_cast<std::atomic<bool>*>(&flag));
}

void Database::execute(const std::string& sql) {
  check(sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr), connection_.get());
}

std::int64_t Database::last_row_id() const {
  return sqlite3_last_insert_rowid(connection_.get());
}

void Database::Close::operator()(sqlite3* connection) const {
  sqlite3_close(connection);
}

void Database::Close::operator()(sqlite3_stmt* statement) const {
  sqlite3_finalize(statement);
}

sqlite3_stmt* Database::prepared(const char* sql) {
  auto& statement = statements_[sql];
  if (!statement) {
    sqlite3_stmt* made = nullptr;
    check(sqlite3_prepare_v3(connection_.get(), sql, -1, SQLITE_PREPARE_PERSISTENT, &made, nullptr),
          connection_.get());
    statement.reset(made);
  }
  return statement.get();
}

void Database::check_file_is_there() {
  int moved = 0;
  sqlite3_file_control(connection_.get(), "main", SQLITE_FCNTL_HAS_MOVED, &moved);
  const char* file = sqlite3_db_filename(connection_.get(), "main");
  const bool has_log = *file != '\0' && access(sqlite3_filename_wal(file), F_OK) == 0;
  if (moved != 0 || (had_log_ && !has_log))
    throw StoreError("the database file, or its -wal file, was moved or deleted");
  had_log_ = has_log;
}

void Database::roll_back() {
  // After some failures SQLite has rolled back already, and then this fails harmlessly.
  sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
}

}  // namespace passerby::store::sqlite
