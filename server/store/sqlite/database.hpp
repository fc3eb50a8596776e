#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>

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

  void bind(int index, std::int64_t value);
  void bind(int index, std::string_view text);
  void bind(int index, Blob blob);

  sqlite3_stmt* statement_;
};

/// A connection, for one thread at a time.
class Database {
 public:
  explicit Database(const std::string& path);

  /// Any number of statements, without parameters.
  void execute(const std::string& sql);

  /// `sql` must be a literal: it is prepared once, and remembered by its address.
  template <class... Parameters>
  Query query(const char* sql, const Parameters&... parameters) {
    return Query(prepared(sql), parameters...);
  }

  /// Runs `work`, and commits. If it throws, nothing of it stays.
  template <class Work>
  void transact(const Work& work) {
    execute("BEGIN IMMEDIATE");
    try {
      work();
      execute("COMMIT");
    } catch (...) {
      roll_back();
      throw;
    }
  }

  [[nodiscard]] std::int64_t last_row_id() const;

 private:
  struct Close {
    void operator()(sqlite3* connection) const;
    void operator()(sqlite3_stmt* statement) const;
  };

  sqlite3_stmt* prepared(const char* sql);
  void roll_back();

  std::unique_ptr<sqlite3, Close> connection_;
  std::map<const char*, std::unique_ptr<sqlite3_stmt, Close>> statements_;
};

}  // namespace passerby::store::sqlite
