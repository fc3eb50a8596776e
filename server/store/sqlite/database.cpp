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

/// One use of a prepared statement.
class Cursor : public sql::Rows {
 public:
  explicit Cursor(sqlite3_stmt* statement) : statement_(statement) {}
  ~Cursor() override { sqlite3_reset(statement_); }

  void bind(int index, const sql::Parameter& value) {
    check(try_to_bind(index, value), sqlite3_db_handle(statement_));
  }

  bool step() override {
    const int status = sqlite3_step(statement_);
    check(status, sqlite3_db_handle(statement_));
    return status == SQLITE_ROW;
  }

  [[nodiscard]] bool is_null(int column) const override {
    return sqlite3_column_type(statement_, column) == SQLITE_NULL;
  }
  [[nodiscard]] std::int64_t integer(int column) const override {
    return sqlite3_column_int64(statement_, column);
  }

  [[nodiscard]] std::string bytes(int column) const override {
    const auto* first = static_cast<const char*>(sqlite3_column_blob(statement_, column));
    return {first, first + sqlite3_column_bytes(statement_, column)};
  }

 private:
  int try_to_bind(int index, const sql::Parameter& value) {
    if (const auto* number = std::get_if<std::int64_t>(&value))
      return sqlite3_bind_int64(statement_, index, *number);
    if (const auto* text = std::get_if<std::string_view>(&value))
      return sqlite3_bind_text64(statement_, index, never_null(*text), text->size(), SQLITE_TRANSIENT,
                                 SQLITE_UTF8);
    if (const auto* blob = std::get_if<sql::Blob>(&value))
      return sqlite3_bind_blob64(statement_, index, never_null(blob->bytes), blob->bytes.size(),
                                 SQLITE_TRANSIENT);
    return sqlite3_bind_null(statement_, index);
  }

  sqlite3_stmt* statement_;
};

}  // namespace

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

sql::Query Database::query_with(std::string_view sql, sql::Parameters parameters) {
  auto cursor = std::make_unique<Cursor>(prepared(sql));
  int index = 0;
  for (const sql::Parameter& parameter : parameters) cursor->bind(++index, parameter);
  return cursor;
}

bool Database::has_table(const std::string& table) {
  return query("SELECT 1 FROM sqlite_schema WHERE name = ?", table)->step();
}

std::int64_t Database::last_id(const std::string& table, const std::string& /*column*/) {
  const sql::Query row = query("SELECT seq FROM sqlite_sequence WHERE name = ?", table);
  return row->step() ? row->integer(0) : 0;
}

void Database::set_last_id(const std::string& table, const std::string& /*column*/, std::int64_t id) {
  run("DELETE FROM sqlite_sequence WHERE name = ?", table);
  run("INSERT INTO sqlite_sequence VALUES (?, ?)", table, id);
}

void Database::begin(Intent intent) {
  if (intent == Intent::write) check_file_is_there();
  run(intent == Intent::write ? "BEGIN IMMEDIATE" : "BEGIN");
}

void Database::Close::operator()(sqlite3* connection) const {
  sqlite3_close(connection);
}

void Database::Close::operator()(sqlite3_stmt* statement) const {
  sqlite3_finalize(statement);
}

sqlite3_stmt* Database::prepared(std::string_view sql) {
  if (const auto known = statements_.find(sql); known != statements_.end()) return known->second.get();
  sqlite3_stmt* made = nullptr;
  check(sqlite3_prepare_v3(connection_.get(), sql.data(), static_cast<int>(sql.size()),
                           SQLITE_PREPARE_PERSISTENT, &made, nullptr),
        connection_.get());
  statements_[std::string(sql)].reset(made);
  return made;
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

void Database::roll_back() noexcept {
  // After some failures SQLite has rolled back already, and then this fails harmlessly.
  sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
}

}  // namespace passerby::store::sqlite
