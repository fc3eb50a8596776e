#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace passerby::script {

struct Token {
  enum class Kind : std::uint8_t {
    /// A name, possibly with dots: `hp`, `self.count`.
    word,
    /// A word that starts with a dot.
    directive,
    number,
    /// A string literal, made of `pieces`.
    text,
    /// A piece of a string literal that stands for itself. The others are words.
    characters,
    /// A list literal, made of `pieces`. The parser builds it.
    list,
    /// A record literal. Its `pieces` are a key, as `characters`, its value, the next key and so on.
    record,
    open_brace,
    close_brace,
    open_bracket,
    close_bracket,
    comma,
    colon,
    semicolon,
    line_end,
    file_end,
  };

  Kind kind = Kind::file_end;
  std::size_t offset = 0;
  /// As written.
  std::string_view spelling;
  /// A word or directive with its case folded, or a piece's characters with escapes resolved.
  std::string value;
  /// Durations are in milliseconds.
  std::int64_t number = 0;
  std::vector<Token> pieces;
};

}  // namespace passerby::script
