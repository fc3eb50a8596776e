#pragma once

#include "base/source_file.hpp"
#include "sim/definitions/data_file.hpp"

namespace passerby::content {

struct Spreadsheet {
  sim::DataFile file;
  /// For each row.
  std::vector<std::size_t> offsets;
  std::vector<std::string> columns;
};

/// A list with a record for each row below the first, which names the fields. A column whose cells are all
/// whole numbers, or all TRUE and FALSE, holds numbers. Throws `SourceError`.
Spreadsheet read_spreadsheet(const SourceFile& source, Diagnostics& diagnostics);

}  // namespace passerby::content
