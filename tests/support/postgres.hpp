#pragma once

#include <memory>

#include "support/process.hpp"

namespace passerby::test {

/// A real PostgreSQL server of its own, which listens only on a socket in a temporary folder.
class Postgres {
 public:
  struct StandbyOf {
    const Postgres& primary;
  };

  Postgres();
  /// Returns when the primary's commits wait for it.
  explicit Postgres(StandbyOf);
  ~Postgres();

  [[nodiscard]] std::string url(const std::string& database = "postgres") const;
  /// Gives its URL.
  std::string add_database(const std::string& name) const;
  [[nodiscard]] std::string host() const { return folder_.path(); }
  /// Runs one statement, and gives the first row.
  std::string psql(const std::string& sql) const;
  [[nodiscard]] pid_t id() const { return server_->id(); }

  /// Returns when it takes connections.
  void start();
  /// With no shutdown to speak of, so the next start recovers from its log.
  void crash();

 private:
  [[nodiscard]] std::vector<std::string> command(const std::string& program,
                                                 const std::vector<std::string>& arguments) const;

  std::string programs_;
  TempDir folder_;
  std::unique_ptr<Process> server_;
};

}  // namespace passerby::test
