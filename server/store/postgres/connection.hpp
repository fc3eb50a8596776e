#pragma once

#include <chrono>
#include <map>

#include "store/sql/database.hpp"
#include "store/store.hpp"

struct pg_conn;

namespace passerby::store::postgres {

class Answer;

/// One session with the server. Every wait has a deadline, and failures throw `StoreError`.
class Connection : Pinned {
 public:
  /// Of several hosts the primary is chosen, even to read: a standby may be any way behind.
  Connection(const std::string& url, const std::string& application_name, Access access);

  /// How long the server may say nothing while an answer is due.
  void set_patience(std::chrono::seconds patience) { patience_ = patience; }

  /// Does not wait for the answer, unless many are due.
  void send(std::string_view sql, sql::Parameters parameters = {});
  /// Waits for all that was sent, and gives the last answer.
  sql::Query ask(std::string_view sql, sql::Parameters parameters = {});
  /// Any number of statements, without parameters.
  void execute(const std::string& sql);

  [[nodiscard]] bool is_open() const;
  /// No answer is due. After a failure, only such a connection is of any more use.
  [[nodiscard]] bool is_at_rest() const;
  [[nodiscard]] bool has_timed_out() const { return has_timed_out_; }

 private:
  struct Finish {
    void operator()(pg_conn* connection) const;
  };

  void enqueue(std::string_view sql, sql::Parameters parameters);
  sql::Query collect();
  /// Null after the last of a statement. Throws if it is an error.
  std::unique_ptr<Answer> next_answer();
  void await_traffic();
  void check(int has_worked) const;

  std::unique_ptr<pg_conn, Finish> connection_;
  std::chrono::seconds patience_{5};
  /// The name of each prepared statement.
  std::map<std::string, std::string, std::less<>> statements_;
  std::size_t unanswered_ = 0;
  bool has_timed_out_ = false;
  bool has_skipped_standby_ = false;
};

}  // namespace passerby::store::postgres
