#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostic.hpp"

namespace passerby {

/// The text of a script, map or JSON file, which knows the line and column of each of its bytes.
class SourceFile {
 public:
  /// Drops a UTF-8 byte order mark.
  SourceFile(std::string path, std::string text);

  /// Throws `SourceError` if the file cannot be read or is longer than `most_bytes`.
  static SourceFile read(const std::string& path, std::size_t most_bytes);

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] Location locate(std::size_t offset) const;

 private:
  /// The position of every `stride`th byte, since a minified map is one very long line.
  static constexpr std::size_t stride = 256;

  std::string path_;
  std::string text_;
  std::vector<Position> landmarks_;
};

}  // namespace passerby
