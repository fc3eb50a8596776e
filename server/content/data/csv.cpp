#include "content/data/csv.hpp"

#include <csv.h>

#include <algorithm>

#include "base/pinned.hpp"

namespace passerby::content {
namespace {

/// How Excel is told which it is, in a line before the first row.
constexpr std::string_view separator_line = "sep=";

char separator_in(const SourceFile& source) {
  const std::string_view text = source.text();
  if (text.starts_with(separator_line) && text.size() > separator_line.size())
    return text[separator_line.size()];
  std::string found;
  bool is_quoted = false;
  for (const char character : text.substr(std::min(text.find_first_not_of('\n'), text.size()))) {
    if (character == '\n' && !is_quoted) break;
    is_quoted ^= character == '"';
    if (!is_quoted && (character == ',' || character == ';' || character == '\t') &&
        found.find(character) == std::string::npos)
      found += character;
  }
  if (found.size() > 1)
    throw SourceError(
        source.locate(0),
        "the first row has more than one of comma, semicolon and tab; put the names that have one in quotes");
  return found.empty() ? ',' : found.front();
}

class CsvReader : Pinned {
 public:
  explicit CsvReader(const SourceFile& source) : source_(source) {
    csv_init(&parser_, CSV_STRICT | CSV_STRICT_FINI);
    csv_set_delim(&parser_, separator_in(source));
  }
  ~CsvReader() { csv_free(&parser_); }

  std::vector<CsvRow> read() && {
    const std::string_view text = source_.text();
    // A line at a time, since the library does not say where a row begins.
    for (std::size_t start = 0; start < text.size(); start = next_line_) {
      next_line_ = std::min(text.find('\n', start), text.size() - 1) + 1;
      const std::string_view line = text.substr(start, next_line_ - start);
      if ((start == 0 && line.starts_with(separator_line)) || (start == row_.offset && line == "\n")) {
        row_.offset = next_line_;
      } else if (const std::size_t read =
                     csv_parse(&parser_, line.data(), line.size(), add_cell, end_row, this);
                 read != line.size()) {
        throw SourceError(
            source_.locate(start + read),
            R"(a cell with a quote in it must be in quotes, and have that one twice: "5"" nail")");
      }
    }
    if (csv_fini(&parser_, add_cell, end_row, this) != 0)
      throw SourceError(source_.locate(row_.offset), "a cell of this row has no closing quote");
    return std::move(rows_);
  }

 private:
  static void add_cell(void* bytes, std::size_t size, void* self) {
    static_cast<CsvReader*>(self)->row_.cells.emplace_back(size == 0 ? "" : static_cast<const char*>(bytes),
                                                           size);
  }

  static void end_row(int /*terminator*/, void* self) {
    auto& reader = *static_cast<CsvReader*>(self);
    CsvRow row = std::exchange(reader.row_, {reader.next_line_});
    while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
    if (!row.cells.empty()) reader.rows_.push_back(std::move(row));
  }

  const SourceFile& source_;
  csv_parser parser_{};
  std::size_t next_line_ = 0;
  CsvRow row_;
  std::vector<CsvRow> rows_;
};

}  // namespace

std::vector<CsvRow> read_csv(const SourceFile& source) {
  return CsvReader(source).read();
}

}  // namespace passerby::content
