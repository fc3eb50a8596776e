#include "content/data/spreadsheet.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/unicode.hpp"
#include "content/data/csv.hpp"
#include "content/numbers.hpp"
#include "script/limits.hpp"

namespace passerby::content {
namespace {

/// `007` is a code, which a number would not give back.
bool has_a_leading_zero(std::string_view cell) {
  return cell.size() > 1 && cell[0] == '0' && cell[1] != '.' && cell[1] != ',';
}

std::optional<std::int64_t> number_in(std::string_view cell) {
  if (cell == "TRUE" || cell == "true" || cell == "True") return 1;
  if (cell == "FALSE" || cell == "false" || cell == "False") return 0;
  // A column may have been formatted with decimals. Three would be a thousands separator in some lands.
  if (cell.ends_with(".00") || cell.ends_with(",00")) cell.remove_suffix(3);
  return has_a_leading_zero(cell) ? std::nullopt : parse_number<std::int64_t>(cell, INT64_MIN, INT64_MAX);
}

bool looks_like_a_number(std::string_view cell) {
  if (cell.starts_with('-')) cell.remove_prefix(1);
  return cell.find_first_of("0123456789") != std::string_view::npos && !has_a_leading_zero(cell) &&
         cell.find_first_not_of("0123456789.,' %$E+") == std::string_view::npos;
}

std::string_view cell_of(const CsvRow& row, std::size_t column) {
  return column < row.cells.size() ? std::string_view(row.cells[column]) : "";
}

/// It warns if they seem to be meant as numbers, and are not.
bool holds_numbers(std::span<const CsvRow> rows, std::size_t column, const std::string& name,
                   const SourceFile& source, Diagnostics& diagnostics) {
  std::size_t numbers = 0;
  std::size_t words = 0;
  const CsvRow* first_other = nullptr;
  for (const CsvRow& row : rows) {
    const std::string_view cell = cell_of(row, column);
    if (cell.empty()) continue;
    const bool is_whole = number_in(cell).has_value();
    ++(is_whole || looks_like_a_number(cell) ? numbers : words);
    if (!is_whole && first_other == nullptr) first_other = &row;
  }
  if (first_other != nullptr && numbers > words)
    diagnostics.warning(
        source.locate(first_other->offset),
        fmt::format("'{}' is no plain whole number, so the whole column '{}' is read as strings",
                    unicode::printable(cell_of(*first_other, column)), unicode::printable(name)));
  return first_other == nullptr && numbers > 0;
}

void check_shape(const std::vector<CsvRow>& rows, const SourceFile& source) {
  const std::vector<std::string>& names = rows.front().cells;
  std::set<std::string_view> seen;
  for (const std::string& name : names) {
    if (!name.empty() && !seen.insert(name).second)
      throw SourceError(source.locate(rows.front().offset),
                        fmt::format("two columns are named '{}'", unicode::printable(name)));
  }
  for (const CsvRow& row : rows) {
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
      if (row.cells[column].size() > script::limits::text_bytes)
        throw SourceError(source.locate(row.offset),
                          fmt::format("a cell may have {} bytes at most", script::limits::text_bytes));
      if (!row.cells[column].empty() && cell_of(rows.front(), column).empty())
        throw SourceError(
            source.locate(row.offset),
            fmt::format("cell {} of this row is in a column that has no name in the first row", column + 1));
    }
  }
}

}  // namespace

Spreadsheet read_spreadsheet(const SourceFile& source, Diagnostics& diagnostics) {
  constexpr std::size_t most_cells = 4'000'000;
  const std::vector<CsvRow> all = read_csv(source);
  if (all.empty()) throw SourceError(source.locate(0), "the first row must name the columns");
  check_shape(all, source);
  const std::span rows = std::span(all).subspan(1);
  Spreadsheet sheet{.columns = all.front().cells};
  if (rows.size() * sheet.columns.size() > most_cells)
    throw SourceError(source.locate(0), fmt::format("a spreadsheet may have {} cells at most", most_cells));

  std::vector<script::Literal::Fields> records(rows.size());
  bool is_first = true;
  for (std::size_t column = 0; column < sheet.columns.size(); ++column) {
    const std::string& name = sheet.columns[column];
    if (name.empty()) continue;
    const bool is_numeric = holds_numbers(rows, column, name, source, diagnostics);
    for (std::size_t index = 0; index < rows.size(); ++index) {
      const std::string cell(cell_of(rows[index], column));
      const script::Literal& value = records[index][name] =
          is_numeric ? script::Literal(number_in(cell).value_or(0)) : cell;
      if (is_first) sheet.file.rows_by_key.try_emplace(is_numeric ? value.spelling() : cell, index);
    }
    is_first = false;
  }
  for (const CsvRow& row : rows) sheet.offsets.push_back(row.offset);
  sheet.file.value =
      script::Literal::Elements(std::move_iterator(records.begin()), std::move_iterator(records.end()));
  return sheet;
}

}  // namespace passerby::content
