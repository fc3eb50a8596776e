#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace passerby {

/// How to read a file that is not Unicode: the setting `encoding`. By default there is no way.
class LegacyEncoding {
 public:
  LegacyEncoding() = default;

  /// Nothing if there is no such encoding. "utf-8" gives the default.
  static std::optional<LegacyEncoding> named(const std::string& name);

  /// The name of the encoding that a file says it is in. Empty if it does not say.
  using Declaration = std::string (*)(std::string_view bytes);
  /// For a format in which a file can say, which settles what could be read in two ways.
  [[nodiscard]] LegacyEncoding heeding(Declaration declaration) const;

  struct Decoded {
    /// UTF-8, with any byte order mark. If there is a problem, it is only good for showing where.
    std::string text;
    /// ICU's name for what the bytes were in.
    std::string converter;
    std::string problem;
    std::size_t problem_offset = 0;

    /// Other text, in the same encoding.
    [[nodiscard]] std::string encode(std::string_view utf8) const;
  };

  /// A byte order mark says what a file is in. Any other is in UTF-8 or in this encoding, and has a problem
  /// unless its bytes can be read in just one way.
  [[nodiscard]] Decoded decode(std::string bytes) const;

 private:
  /// Both empty for none.
  std::string name_;
  std::string converter_;
  Declaration declaration_ = nullptr;
};

}  // namespace passerby
