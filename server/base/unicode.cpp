#include "base/unicode.hpp"

#include <fmt/core.h>
#include <unicode/bytestream.h>
#include <unicode/casemap.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

#include "base/ensure.hpp"

namespace passerby::unicode {
namespace {

bool has(char32_t character, UProperty property) {
  return u_hasBinaryProperty(static_cast<UChar32>(character), property) != 0;
}

constexpr std::size_t word_bytes = sizeof(std::uint64_t);

/// How many of the next eight bytes begin one.
std::size_t code_points_in_word(const char* bytes) {
  constexpr std::uint64_t ones = 0x0101'0101'0101'0101;
  std::uint64_t word = 0;
  std::memcpy(&word, bytes, word_bytes);
  // A 1 in each byte that is not 10xxxxxx. The product sums them in its top byte.
  return ((~word >> 7 | word >> 6) & ones) * ones >> 56;
}

/// Ordering a run of combining marks takes time by the square of its length. So a text is normalised in
/// parts, each of which ends where a run has become longer than any language needs.
std::size_t bytes_to_normalise(const icu::Normalizer2& normaliser, std::string_view text) {
  constexpr std::size_t longest_run = 32;
  if (text.size() <= 4 * longest_run) return text.size();
  std::size_t offset = 0;
  for (std::size_t run = 0; offset < text.size() && run < longest_run;) {
    const std::optional<CodePoint> next = first_of(text.substr(offset));
    offset += next ? next->bytes : 1;
    run = !next || normaliser.hasBoundaryBefore(static_cast<UChar32>(next->value)) != 0 ? 0 : run + 1;
  }
  return offset;
}

using CaseMapping = void (*)(const char*, std::uint32_t, icu::StringPiece, icu::ByteSink&, icu::Edits*,
                             UErrorCode&);

std::string mapped(std::string_view text, CaseMapping mapping) {
  std::string result;
  icu::StringByteSink<std::string> sink(&result);
  UErrorCode status = U_ZERO_ERROR;
  mapping("", 0, {text.data(), static_cast<std::int32_t>(text.size())}, sink, nullptr, status);
  return result;
}

/// What an input method or a word processor may have replaced with this character.
std::string ascii_twin(char32_t character, std::string_view spelling) {
  if (has(character, UCHAR_QUOTATION_MARK)) return "\"";
  if (has(character, UCHAR_DASH)) return "-";
  switch (character) {
    case U'、': return ",";
    case U'。': return ".";
    case U'【': return "[";
    case U'】': return "]";
    default: return fold(spelling);
  }
}

}  // namespace

std::optional<CodePoint> first_of(std::string_view text) {
  if (text.empty()) return std::nullopt;
  const auto available = static_cast<std::int32_t>(std::min<std::size_t>(text.size(), U8_MAX_LENGTH));
  std::int32_t used = 0;
  UChar32 value = 0;
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  U8_NEXT(bytes, used, available, value);
  if (value < 0) return std::nullopt;
  return CodePoint{static_cast<char32_t>(value), static_cast<std::size_t>(used)};
}

bool is_valid(std::string_view text) {
  while (const std::optional<CodePoint> next = first_of(text)) text.remove_prefix(next->bytes);
  return text.empty();
}

std::size_t length(std::string_view text) {
  std::size_t count = 0;
  for (; text.size() >= word_bytes; text.remove_prefix(word_bytes)) count += code_points_in_word(text.data());
  return count + static_cast<std::size_t>(std::ranges::count_if(text, begins_code_point));
}

std::size_t offset_of(std::string_view text, std::size_t index) {
  std::size_t offset = 0;
  for (; index >= word_bytes && offset + word_bytes <= text.size(); offset += word_bytes)
    index -= code_points_in_word(&text[offset]);
  while (offset < text.size() && (!begins_code_point(text[offset]) || index-- > 0)) ++offset;
  return offset;
}

std::size_t width(std::string_view text) {
  std::size_t columns = 0;
  while (const std::optional<CodePoint> next = first_of(text)) {
    text.remove_prefix(next->bytes);
    if (has(next->value, UCHAR_GRAPHEME_EXTEND) || is_invisible(next->value)) continue;
    const std::int32_t kind =
        u_getIntPropertyValue(static_cast<UChar32>(next->value), UCHAR_EAST_ASIAN_WIDTH);
    columns += kind == U_EA_WIDE || kind == U_EA_FULLWIDTH ? 2 : 1;
  }
  return columns;
}

bool starts_identifier(char32_t character) {
  return character == '_' || has(character, UCHAR_XID_START);
}

bool continues_identifier(char32_t character) {
  return has(character, UCHAR_XID_CONTINUE);
}

bool is_control(char32_t character) {
  return u_charType(static_cast<UChar32>(character)) == U_CONTROL_CHAR;
}

bool is_invisible(char32_t character) {
  return has(character, UCHAR_DEFAULT_IGNORABLE_CODE_POINT);
}

bool is_space(char32_t character) {
  return has(character, UCHAR_WHITE_SPACE);
}

bool has_letters(std::string_view text) {
  for (std::optional<CodePoint> next; (next = first_of(text)); text.remove_prefix(next->bytes)) {
    if (u_isalpha(static_cast<UChar32>(next->value)) != 0) return true;
  }
  return false;
}

std::string_view trimmed(std::string_view text) {
  std::optional<std::size_t> begin;
  std::size_t end = 0;
  std::size_t offset = 0;
  while (const std::optional<CodePoint> next = first_of(text.substr(offset))) {
    offset += next->bytes;
    if (is_space(next->value)) continue;
    begin = begin.value_or(offset - next->bytes);
    end = offset;
  }
  return text.substr(0, end).substr(begin.value_or(0));
}

std::string to_upper(std::string_view text) {
  return mapped(text, icu::CaseMap::utf8ToUpper);
}

std::string to_lower(std::string_view text) {
  return mapped(text, icu::CaseMap::utf8ToLower);
}

std::string describe_stray(std::string_view text) {
  const std::optional<CodePoint> stray = first_of(text);
  if (!stray) return "unexpected end";
  const std::string_view spelling = text.substr(0, stray->bytes);
  std::array<char, 128> name{};
  UErrorCode status = U_ZERO_ERROR;
  u_charName(static_cast<UChar32>(stray->value), U_UNICODE_CHAR_NAME, name.data(), name.size() - 1, &status);
  const std::string twin = ascii_twin(stray->value, spelling);
  return fmt::format("unexpected character '{}' (U+{:04X}{}{}){}", printable(spelling),
                     std::uint32_t{stray->value}, name[0] == '\0' ? "" : " ", name.data(),
                     twin.size() == 1 && twin != spelling ? "; did you mean '" + twin + "'?" : "");
}

std::string fold(std::string_view text) {
  if (std::ranges::all_of(text,
                          [](char byte) { return byte >= ' ' && byte <= '~' && (byte < 'A' || byte > 'Z'); }))
    return std::string(text);
  UErrorCode status = U_ZERO_ERROR;
  static const icu::Normalizer2* const folder = icu::Normalizer2::getNFKCCasefoldInstance(status);
  ensure(folder != nullptr, "ICU has its normalisation data");
  std::string folded;
  icu::StringByteSink<std::string> sink(&folded);
  while (!text.empty()) {
    const std::size_t bytes = bytes_to_normalise(*folder, text);
    folder->normalizeUTF8(0, {text.data(), static_cast<std::int32_t>(bytes)}, sink, nullptr, status);
    text.remove_prefix(bytes);
  }
  return folded;
}

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const std::optional<CodePoint> next = first_of(text);
    const std::size_t bytes = next ? next->bytes : 1;
    if (next && !is_control(next->value) &&
        u_hasBinaryProperty(static_cast<UChar32>(next->value), UCHAR_BIDI_CONTROL) == 0) {
      shown += text.substr(0, bytes);
    } else {
      for (const char byte : text.substr(0, bytes)) {
        shown += fmt::format("\\x{:02X}", static_cast<unsigned char>(byte));
      }
    }
    text.remove_prefix(bytes);
  }
  return shown;
}

}  // namespace passerby::unicode
