#pragma once

#include <libpq-fe.h>
#include <vector>

#include "store/sql/database.hpp"

namespace passerby::store::postgres {

/// Parameters in PostgreSQL's binary form, as the arrays that libpq takes.
struct Bindings : Pinned {
  explicit Bindings(sql::Parameters parameters);

  [[nodiscard]] int size() const { return static_cast<int>(types.size()); }

  std::vector<std::string> bytes;
  std::vector<Oid> types;
  std::vector<const char*> values;
  std::vector<int> lengths;
  std::vector<int> formats;
};

/// A result in that form.
class Answer : public sql::Rows {
 public:
  explicit Answer(PGresult* result) : result_(result) {}
  ~Answer() override { PQclear(result_); }

  [[nodiscard]] ExecStatusType status() const { return PQresultStatus(result_); }
  /// Empty unless it is an error.
  [[nodiscard]] std::string problem() const;

  bool step() override { return ++row_ < PQntuples(result_); }
  [[nodiscard]] bool is_null(int column) const override { return PQgetisnull(result_, row_, column) != 0; }
  [[nodiscard]] std::int64_t integer(int column) const override;
  [[nodiscard]] std::string bytes(int column) const override;

 private:
  [[nodiscard]] std::string_view field(int column) const;

  PGresult* result_;
  int row_ = -1;
};

/// libpq's messages go on with hints.
inline std::string first_line(std::string_view message) {
  return std::string(message.substr(0, message.find('\n')));
}

}  // namespace passerby::store::postgres
