#pragma once

#include <cstddef>
#include <optional>
#include <string>

namespace passerby {

/// How to read a file that is not Unicode. By default there is no way.
class LegacyEncoding {
 public:
  LegacyEncoding() = default;

  /// Nothing if there is no such encoding. "utf-8" gives the default.
  static std::optional<LegacyEncoding> named(const std::string& name);

  struct Decoded {
    /// UTF-8. If there is a problem, it is only good for showing where.
    std::string text;
    std::string problem;
    std::size_t problem_offset = 0;
  };

  /// A file in UTF-8, UTF-16 or UTF-32 is read as that. Any other is read in this encoding, or else has a
  /// problem that names its likely one.
  [[nodiscard]] Decoded decode(std::string bytes) const;

 private:
  /// ICU's name for it.
  std::string converter_;
  std::string name_;
};

}  // namespace passerby
