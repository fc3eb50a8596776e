#pragma once

#include "store/postgres/connection.hpp"

namespace passerby::store::postgres {

/// Who else may be serving the world while a connection is open.
enum class Company : std::uint8_t { anyone, other_nodes, nobody };

/// The advisory locks. They begin with "PSBY".
enum class Lock : std::int64_t { serving = 0x5053425900000001, turn, moving };

struct Address {
  /// As libpq takes it.
  std::string url;
  Company company = Company::anyone;
  /// Shows in `pg_stat_activity`.
  std::string session = "passerby";
};

/// How long the server may be silent: for work that players wait on, and for work on a whole world.
constexpr std::chrono::seconds patience_in_play{5};
constexpr std::chrono::seconds patience_in_bulk{600};

/// It connects at the first transaction, and again after a loss or a time-out. Statements that give no rows
/// are sent without waiting, so a commit of any size takes three round trips.
///
/// Unless the access is only to read, a transaction returns only once the synchronous standby has all that it
/// wrote and all that it saw.
class Database : public sql::Database {
 public:
  explicit Database(Address address, Access access = Access::read_write)
      : address_(std::move(address)), access_(access) {}

  void set_patience(std::chrono::seconds patience) { patience_ = patience; }

  sql::Query query_with(std::string_view sql, sql::Parameters parameters) override {
    return connection_->ask(sql, parameters);
  }
  void run_with(std::string_view sql, sql::Parameters parameters) override {
    connection_->send(sql, parameters);
  }
  void execute(const std::string& sql) override { connection_->execute(sql); }
  void take_turn() override;
  bool has_table(const std::string& table) override;
  std::int64_t last_id(const std::string& table, const std::string& column) override;
  void set_last_id(const std::string& table, const std::string& column, std::int64_t id) override;

 private:
  /// A process of the server. Ids are reused, so its start is part of its name.
  struct Backend {
    std::int64_t id = 0;
    std::string start;
  };

  void begin(Intent intent) override;
  void commit() override;
  void roll_back() noexcept override;
  void open_transaction(Intent intent);
  void connect();
  void succeed_last_backend();
  void keep_company();
  void disconnect() noexcept;

  Address address_;
  Access access_;
  std::chrono::seconds patience_ = patience_in_play;
  /// Each time-out doubles the patience for a while, so that a server which is only slow still gets through.
  int doublings_ = 0;
  std::unique_ptr<Connection> connection_;
  Backend last_backend_;
};

}  // namespace passerby::store::postgres
