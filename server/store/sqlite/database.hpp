#pragma once

#include <atomic>
#include <map>

#include "store/sql/database.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace passerby::store::sqlite {

class Database : public sql::Database {
 public:
  explicit Database(const std::string& path, bool read_only = false);

  /// From now on, a long statement fails once that is set. It must outlive the connection.
  void give_up_when(const std::atomic<bool>& flag);

  sql::Query query_with(std::string_view sql, sql::Parameters parameters) override;
  void run_with(std::string_view sql, sql::Parameters parameters) override {
    query_with(sql, parameters)->step();
  }
  void execute(const std::string& sql) override;
  /// Every write is alone anyway.
  void take_turn() override {}
  bool has_table(const std::string& table) override;
  std::int64_t last_id(const std::string& table, const std::string& column) override;
  void set_last_id(const std::string& table, const std::string& column, std::int64_t id) override;

 private:
  struct Close {
    void operator()(sqlite3* connection) const;
    void operator()(sqlite3_stmt* statement) const;
  };

  void begin(Intent intent) override;
  void commit() override { run("COMMIT"); }
  void roll_back() noexcept override;
  /// SQLite would go on writing to a file that was deleted or replaced, and nobody would ever read it.
  void check_file_is_there();
  sqlite3_stmt* prepared(std::string_view sql);

  bool had_log_ = false;
  std::unique_ptr<sqlite3, Close> connection_;
  std::map<std::string, std::unique_ptr<sqlite3_stmt, Close>, std::less<>> statements_;
};

}  // namespace passerby::store::sqlite
