#pragma once

#include <map>

#include "store/rows/ordering.hpp"

namespace passerby::store::rows {

inline bool has_expired(const records::Row& row, std::int64_t unix_ms) {
  return row.expiry_ms() != 0 && row.expiry_ms() <= unix_ms;
}

/// Reads and writes rows within one transaction of the database, and keeps their indexes up.
class Tables {
 public:
  explicit Tables(sql::Database& database) : database_(database) {}

  [[nodiscard]] sql::Database& database() const { return database_; }
  /// Even if it has expired.
  [[nodiscard]] std::optional<records::Row> load(const std::string& table, const std::string& key);
  /// Null stands for none.
  void replace(const std::string& table, const records::Row* before, const records::Row* after);
  /// Whether the table's indexes can hold it.
  [[nodiscard]] bool can_index(const std::string& table, const records::Row& row);
  /// After the last change.
  void finish();

  [[nodiscard]] records::Answer::Rows answer(const records::RowQuery& query);

 private:
  std::vector<Ordering>& orderings_of(const std::string& table);
  void list(const records::RowQuery& query, const Ordering* ordering, records::Answer::Rows& out);
  [[nodiscard]] std::int64_t rank(const records::RowQuery& query, const Ordering& ordering);

  sql::Database& database_;
  std::map<std::string, std::vector<Ordering>> orderings_;
};

}  // namespace passerby::store::rows
