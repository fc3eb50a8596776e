#include "store/sql/scan.hpp"

#include <fmt/format.h>

namespace passerby::store::sql {

RowValues::RowValues(const Rows& row, std::string_view types) : bytes_(types.size()), values_(types.size()) {
  for (int column = 0; column < std::ssize(types); ++column) {
    if (row.is_null(column)) continue;
    if (types[column] == 'i') {
      values_[column] = Parameter(row.integer(column));
    } else {
      bytes_[column] = row.bytes(column);
      values_[column] = types[column] == 't' ? Parameter(bytes_[column]) : Parameter(Blob{bytes_[column]});
    }
  }
}

void scan(Database& database, const Columns& columns, const std::function<void(const Rows&)>& visit) {
  constexpr int page_size = 1000;
  const std::string key = fmt::to_string(fmt::join(std::span(columns.names).first(columns.key_size), ", "));
  const auto select = [&](const std::string& condition) {
    return fmt::format("SELECT {} FROM {} {} ORDER BY {} LIMIT {}", fmt::join(columns.names, ", "),
                       columns.table, condition, key, page_size);
  };
  const std::string next_page =
      select(fmt::format("WHERE ({}) > ({})", key, fmt::join(std::vector(columns.key_size, '?'), ", ")));

  for (Query row = database.query(select(""));;) {
    for (int count = 0; count < page_size; ++count) {
      if (!row->step()) return;
      visit(*row);
    }
    const RowValues last(*row, columns.types.substr(0, columns.key_size));
    // The next page may use the same statement.
    row.reset();
    row = database.query_with(next_page, last.parameters());
  }
}

}  // namespace passerby::store::sql
