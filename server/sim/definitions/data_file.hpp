#pragma once

#include "script/literal.hpp"
#include "sim/definitions/by_name.hpp"

namespace passerby::sim {

/// One of the game's own files in `config/data/`.
struct DataFile {
  script::Literal value;
  /// For a spreadsheet, which is a list of records: the first row for each value of its first column.
  ByName<std::size_t> rows_by_key;

  /// A row by its key, or a member of the file's object. Null if there is none.
  [[nodiscard]] const script::Literal* entry(std::string_view key) const {
    const std::size_t* row = find_in(rows_by_key, key);
    return row != nullptr ? &(*value.elements())[*row] : value.field(key);
  }
};

/// For a path such as `recipes.sword.needs`: how far it leads, and what is there.
struct DataPath {
  DataPath(const ByName<DataFile>& files, std::string_view path) {
    const auto next_key = [&] {
      key = path.substr(0, path.find('.'));
      path.remove_prefix(std::min(key.size() + 1, path.size()));
      return key;
    };
    file = find_in(files, next_key());
    for (found = file != nullptr ? &file->value : nullptr; found != nullptr && !path.empty();) {
      holder = found;
      found = holder == &file->value ? file->entry(next_key()) : holder->field(next_key());
    }
  }

  const DataFile* file = nullptr;
  /// Null if `holder` lacks `key`.
  const script::Literal* found = nullptr;
  const script::Literal* holder = nullptr;
  std::string_view key;
};

}  // namespace passerby::sim
