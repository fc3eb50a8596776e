#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace passerby::unicode {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

struct CodePoint {
  char32_t value = 0;
  std::size_t bytes = 0;
};

constexpr bool begins_code_point(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0) != 0x80;
}

/// The first code point of `text`; nothing if it is empty or does not start with valid UTF-8.
std::optional<CodePoint> first_of(std::string_view text);

bool is_valid(std::string_view text);
std::size_t length(std::string_view text);
/// Where the code point with that index begins, or the text's size if it has fewer.
std::size_t offset_of(std::string_view text, std::size_t index);
/// In a terminal's columns.
std::size_t width(std::string_view text);

bool starts_identifier(char32_t character);
bool continues_identifier(char32_t character);
bool is_control(char32_t character);
bool is_invisible(char32_t character);
bool is_space(char32_t character);

bool has_letters(std::string_view text);
std::string_view trimmed(std::string_view text);
std::string to_upper(std::string_view text);
std::string to_lower(std::string_view text);

/// For a character that does not belong at the start of `text`: what it is, and what was probably meant.
std::string describe_stray(std::string_view text);

/// One spelling for all that differ only by case, compatibility form or invisible characters.
std::string fold(std::string_view text);

/// `text` with control characters and invalid bytes written as escapes, safe for a terminal.
std::string printable(std::string_view text);

}  // namespace passerby::unicode
