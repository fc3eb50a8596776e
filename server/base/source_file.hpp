#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostic.hpp"
#include "base/encoding.hpp"

namespace passerby {

/// The text of a script, map or JSON file, which knows the line and column of each of its bytes.
/// Copies share it.
class SourceFile {
 public:
  /// Drops a byte order mark, and ends every line with a line feed alone.
  SourceFile(std::string path, std::string utf8);

  /// Throws `SourceError` if the file cannot be read or decoded, or is longer than `most_bytes`.
  static SourceFile read(const std::string& path, std::size_t most_bytes,
                         const LegacyEncoding& encoding = {});
  /// Throws `SourceError` at the place of a problem.
  static LegacyEncoding::Decoded decode(const std::string& path, std::string bytes,
                                        const LegacyEncoding& encoding);

  [[nodiscard]] const std::string& path() const { return shared_->path; }
  [[nodiscard]] std::string_view text() const { return shared_->text; }
  [[nodiscard]] Location locate(std::size_t offset) const;

 private:
  /// The position of every `stride`th byte is kept, since a minified map is one very long line.
  static constexpr std::size_t stride = 256;

  struct Shared {
    std::string path;
    std::string text;
    std::vector<Position> landmarks;
  };

  std::shared_ptr<Shared> shared_;
};

}  // namespace passerby
