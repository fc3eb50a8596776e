#pragma once

#include <string>
#include <vector>

#include "base/source_file.hpp"

namespace passerby::content {

struct CsvRow {
  /// Where it begins in its file.
  std::size_t offset = 0;
  std::vector<std::string> cells;
};

/// The rows that are not empty. Cells are parted by what the first row has: commas, semicolons or tabs.
/// Throws `SourceError`.
std::vector<CsvRow> read_csv(const SourceFile& source);

}  // namespace passerby::content
