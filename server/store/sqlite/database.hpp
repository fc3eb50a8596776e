#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>

#include "base/pinned.hpp"

struct sqlite3;
struct sqlite3_stmt;

/// SQLite's C interface, with ownership and exceptions. Failures throw `StoreError`.
namespace passerby::store::sqlite {

struct Blob {
  std::string_view bytes;
};

/// One use of a prepared statement.
class Query : Pinned {
 public:
  template <class... Parameters>
  explicit Query(sqlite3_stmt* statement, const Parameters&... parameters) : Query(statement, Unbound{}) {
    [[maybe_unused]] int index = 0;
    (bind(++index, parameters), ...);
  }
  ~Query();

  /// Moves to the next row. False when there is none.
  bool step();

  [[nodiscard]] std::int64_t integer(int column) const;
  /// Of text or a blob. Null reads as empty.
  [[nodiscard]] std::string bytes(int column) const;

 private:
  struct Unbound {};
  Query(sqlite3_stmt* statement, Unbound /*tag*/) : statement_(statement) {}

  template <class Number>
    requires std::is_integral_v<Number> || std::is_enum_v<Number>
  void bind(int index, Number number) {
    bind_integer(index, static_cast<std::int64_t>(number));
  }

  void bind_integer(int index, std::int64_t value);
  void bind(int index, std::string_view text);
  void bind(int index, Blob blob);

  sqlite3_stmt* statement_;
};

/// A connection, for one thread at a time.
class Database {
 public:
  explicit Database(const std::string& path, bool read_only = false);

  /// From now on, a long statement fails once that is set. It must outlive the connection.
  void give_up_when(const std::atomic<bool>& flag);

  /// Any number of statements, without parameters.
  void execute(const std::string& sql);

  /// `sql` must be a literal: it is prepared once, and remembered by its address.
  template <class... Parameters>
  Query query(const char* sql, const Parameters&... parameters) {
    return Query(prepared(sql), parameters...);
  }

  /// For a statement that gives no rows.
  template <class... Parameters>
  void run(const char* sql, const Parameters&... parameters) {
    query(sql, parameters...).step();
  }

  /// Runs `work`, commits, and returns its result. If it throws, nothing of it stays.
  template <class Work>
  auto write(const Work& work) {
    check_file_is_there();
    return transact("BEGIN IMMEDIATE", work);
  }

  /// All that `work` reads is as of one moment.
  template <class Work>
  auto read(const Work& work) {
    return transact("BEGIN", work);
  }

  [[nodiscard]] std::int64_t last_row_id() const;

 private:
  /// SQLite would go on writing to a file that was deleted or replaced, and nobody would ever read it.
  void check_file_is_there();

  struct Close {
    void operator()(sqlite3* connection) const;
    void operator()(sqlite3_stmt* statement) const;
  };

  template <class Work>
  auto transact(const char* begin, const Work& work) {
    run(begin);
    try {
      auto result = work();
      run("COMMIT");
      return result;
    } catch (...) {
      roll_back();
      throw;
    }
  }

  sqlite3_stmt* prepared(const char* sql);
  void roll_back();

  bool had_log_ = false;
  std::unique_ptr<sqlite3, Close> connection_;
  std::map<const char*, std::unique_ptr<sqlite3_stmt, Close>> statements_;
};

}  // namespace passerby::store::sqlite
