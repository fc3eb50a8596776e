#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "store/sql/database.hpp"

namespace passerby::store::sql {

/// Some columns of a table, of which the first are its primary key.
struct Columns {
  const char* table;
  std::vector<const char*> names;
  /// A letter for each: integer, text or blob.
  std::string_view types;
  std::size_t key_size = 1;
};

/// A row's first columns, held as parameters for another statement.
class RowValues : Pinned {
 public:
  RowValues(const Rows& row, std::string_view types);

  [[nodiscard]] Parameters parameters() const { return values_; }

 private:
  std::vector<std::string> bytes_;
  std::vector<Parameter> values_;
};

/// Visits every row, in order of key. It asks for a page at a time, since PostgreSQL hands over all of an
/// answer at once.
void scan(Database& database, const Columns& columns, const std::function<void(const Rows&)>& visit);

}  // namespace passerby::store::sql
