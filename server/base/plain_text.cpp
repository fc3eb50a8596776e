#include "base/plain_text.hpp"

#include <unicode/uchar.h>

#include <string_view>

#include "base/unicode.hpp"

namespace passerby {
namespace {

bool breaks_a_line(char32_t character) {
  return std::u32string_view(U"\n\v\f\r\u0085\u2028\u2029").find(character) != std::u32string_view::npos;
}

/// Not the marks, which right-to-left text needs and which reach no further than their neighbours.
bool reorders_text(char32_t character) {
  const auto code = static_cast<UChar32>(character);
  return u_hasBinaryProperty(code, UCHAR_BIDI_CONTROL) && u_charDirection(code) != U_LEFT_TO_RIGHT &&
         u_charDirection(code) != U_RIGHT_TO_LEFT && u_charDirection(code) != U_RIGHT_TO_LEFT_ARABIC;
}

}  // namespace

void make_plain(std::string& text, Lines lines) {
  // In place, since nothing grows.
  std::size_t kept = 0;
  for (std::string_view rest = text; !rest.empty();) {
    if (rest.starts_with("\r\n")) rest.remove_prefix(1);
    const auto [character, bytes] = unicode::first_of(rest).value_or(unicode::CodePoint{U'\0', 1});
    if (breaks_a_line(character) || character == U'\t') {
      text[kept++] = lines == Lines::one ? ' ' : character == U'\t' ? '\t' : '\n';
    } else if (u_charType(static_cast<UChar32>(character)) != U_CONTROL_CHAR && !reorders_text(character)) {
      for (const char byte : rest.substr(0, bytes)) text[kept++] = byte;
    }
    rest.remove_prefix(bytes);
  }
  text.resize(kept);
}

}  // namespace passerby
