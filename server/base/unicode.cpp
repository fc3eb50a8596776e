#include "base/unicode.hpp"

#include <fmt/core.h>
#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <cstdint>

#include "base/ensure.hpp"

namespace passerby::unicode {
namespace {

bool has(char32_t character, UProperty property) {
  return u_hasBinaryProperty(static_cast<UChar32>(character), property) != 0;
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
  return static_cast<std::size_t>(std::ranges::count_if(text, begins_code_point));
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

std::string fold(std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  static const icu::Normalizer2* const folder = icu::Normalizer2::getNFKCCasefoldInstance(status);
  ensure(folder != nullptr, "ICU has its normalisation data");
  std::string folded;
  icu::StringByteSink<std::string> sink(&folded);
  folder->normalizeUTF8(0, {text.data(), static_cast<std::int32_t>(text.size())}, sink, nullptr, status);
  return folded;
}

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const std::optional<CodePoint> next = first_of(text);
    const std::size_t bytes = next ? next->bytes : 1;
    if (next && !is_control(next->value)) {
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
