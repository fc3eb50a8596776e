#pragma once

#include <map>

#include "store/sql/database.hpp"

struct pg_conn;

namespace passerby::store::postgres {

/// Who else may be serving the world while a connection is open.
enum class Company : std::uint8_t { anyone, other_nodes, nobody };

struct Address {
  /// As libpq takes it.
  std::string url;
  Company company = Company::anyone;
  /// Shows in `pg_stat_activity`.
  std::string session = "passerby";
};

/// It connects at the first transaction, and again after a loss. Statements that give no rows are sent
/// without waiting, so a commit of any size takes three round trips.
class Database : public sql::Database {
 public:
  explicit Database(Address address) : address_(std::move(address)) {}

  sql::Query query_with(std::string_view sql, sql::Parameters parameters) override;
  void run_with(std::string_view sql, sql::Parameters parameters) override;
  void execute(const std::string& sql) override;
  void take_turn() override;
  std::int64_t last_id(const std::string& table, const std::string& column) override;
  void set_last_id(const std::string& table, const std::string& column, std::int64_t id) override;

 private:
  struct Free {
    void operator()(pg_conn* connection) const;
  };

  void begin(Intent intent) override;
  void commit() override;
  void roll_back() noexcept override;
  void connect();
  void keep_company();
  void send(std::string_view sql, sql::Parameters parameters);
  /// Waits for all that was sent, and gives the last answer.
  sql::Query collect();
  void check(int has_worked);

  Address address_;
  std::unique_ptr<pg_conn, Free> connection_;
  /// The name of each prepared statement.
  std::map<std::string, std::string, std::less<>> statements_;
  std::size_t unanswered_ = 0;
};

}  // namespace passerby::store::postgres
