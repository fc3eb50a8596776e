#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "base/source_file.hpp"

namespace passerby::content {

/// Where a JSON value begins, which nlohmann_json does not keep.
struct JsonOutline {
  std::string key;
  std::size_t key_offset = 0;
  std::size_t offset = 0;
  /// An object's members, or the objects and arrays in an array. A map's millions of numbers are left out.
  std::vector<JsonOutline> children;
};

/// Throws `SourceError` for a syntax error, a repeated key or absurd nesting.
JsonOutline outline_json(const SourceFile& source);

}  // namespace passerby::content
