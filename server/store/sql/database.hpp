#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <variant>

#include "base/pinned.hpp"

namespace passerby::store::sql {

struct Blob {
  std::string_view bytes;
};

/// A number, text, bytes or NULL.
struct Parameter : std::variant<std::monostate, std::int64_t, std::string_view, Blob> {
  Parameter() = default;
  explicit Parameter(std::string_view text) : variant(text) {}
  explicit Parameter(Blob blob) : variant(blob) {}
  explicit Parameter(std::chrono::sys_seconds time) : variant(time.time_since_epoch().count()) {}

  template <class Number>
    requires std::is_integral_v<Number> || std::is_enum_v<Number>
  explicit Parameter(Number number) : variant(static_cast<std::int64_t>(number)) {}
};

using Parameters = std::span<const Parameter>;

/// What a statement gives.
class Rows : Pinned {
 public:
  virtual ~Rows() = default;

  /// Moves to the next row. False when there is none.
  virtual bool step() = 0;
  [[nodiscard]] virtual bool is_null(int column) const = 0;
  [[nodiscard]] virtual std::int64_t integer(int column) const = 0;
  /// Of text or a blob. Null reads as empty.
  [[nodiscard]] virtual std::string bytes(int column) const = 0;
};

using Query = std::unique_ptr<Rows>;

/// A connection to SQLite or PostgreSQL, for one thread at a time. Failures throw `StoreError`.
/// Statements are in the SQL that both understand, with `?` or `?N` for a parameter. Each is prepared once.
class Database : Pinned {
 public:
  virtual ~Database() = default;

  template <class... Values>
  Query query(std::string_view sql, const Values&... values) {
    return query_with(sql, std::array<Parameter, sizeof...(Values)>{Parameter(values)...});
  }

  /// For a statement that gives no rows. Its failure may show only later in the transaction.
  template <class... Values>
  void run(std::string_view sql, const Values&... values) {
    run_with(sql, std::array<Parameter, sizeof...(Values)>{Parameter(values)...});
  }

  virtual Query query_with(std::string_view sql, Parameters parameters) = 0;
  virtual void run_with(std::string_view sql, Parameters parameters) = 0;
  /// Any number of statements, without parameters.
  virtual void execute(const std::string& sql) = 0;

  /// Runs `work`, commits, and returns its result. If it throws, nothing of it stays.
  template <class Work>
  auto write(const Work& work) {
    return transact(Intent::write, work);
  }

  /// All that `work` reads is as of one moment.
  template <class Work>
  auto read(const Work& work) {
    return transact(Intent::read, work);
  }

  /// For a write that depends on what it reads: from here to its end, it runs beside no other that says this.
  virtual void take_turn() = 0;

  /// For a reader, which may have been given an older format.
  virtual bool has_table(const std::string& table) = 0;
  /// The highest id that a table has ever given out, even if that row is deleted.
  virtual std::int64_t last_id(const std::string& table, const std::string& column) = 0;
  virtual void set_last_id(const std::string& table, const std::string& column, std::int64_t id) = 0;

 protected:
  enum class Intent : bool { read, write };

  virtual void begin(Intent intent) = 0;
  virtual void commit() = 0;
  virtual void roll_back() noexcept = 0;

 private:
  template <class Work>
  auto transact(Intent intent, const Work& work) {
    begin(intent);
    try {
      if constexpr (std::is_void_v<decltype(work())>) {
        work();
        commit();
      } else {
        auto result = work();
        commit();
        return result;
      }
    } catch (...) {
      roll_back();
      throw;
    }
  }
};

}  // namespace passerby::store::sql
