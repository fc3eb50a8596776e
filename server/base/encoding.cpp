#include "base/encoding.hpp"

#include <fmt/core.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <set>

#include "base/unicode.hpp"

namespace passerby {
namespace {

using Decoded = LegacyEncoding::Decoded;

constexpr const char* utf8_converter = "UTF-8";

/// Null if ICU has none of that name.
icu::LocalUConverterPointer open_converter(const std::string& name) {
  UErrorCode status = U_ZERO_ERROR;
  icu::LocalUConverterPointer converter(ucnv_open(name.c_str(), &status));
  ucnv_setToUCallBack(converter.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
  return converter;
}

/// On a problem, the text ends where it is. `complaint` completes "byte 0xFF is not".
Decoded convert(std::string_view bytes, const std::string& name, std::string_view complaint) {
  const icu::LocalUConverterPointer converter = open_converter(name);
  std::u16string units(bytes.size() * 2, u'\0');
  char16_t* written = units.data();
  const char* read = bytes.data();
  UErrorCode status = U_ZERO_ERROR;
  ucnv_toUnicode(converter.getAlias(), &written, written + units.size(), &read, read + bytes.size(), nullptr,
                 1, &status);
  Decoded decoded{.converter = name};
  icu::UnicodeString(0, units.data(), static_cast<std::int32_t>(written - units.data()))
      .toUTF8String(decoded.text);
  if (U_SUCCESS(status) != 0) return decoded;

  std::string invalid(INT8_MAX, '\0');
  std::int8_t length = INT8_MAX;
  status = U_ZERO_ERROR;
  ucnv_getInvalidChars(converter.getAlias(), invalid.data(), &length, &status);
  decoded.problem = fmt::format("byte 0x{:02X} is not {}", static_cast<unsigned char>(invalid[0]), complaint);
  decoded.problem_offset = decoded.text.size();
  return decoded;
}

/// No text has one, and a JSON parser would stop at it without a word.
Decoded refusing_zero_bytes(Decoded decoded) {
  const std::size_t zero = decoded.text.find('\0');
  if (zero == std::string::npos) return decoded;
  decoded.problem =
      "this is a zero byte; if the file is in UTF-16, save it with a byte order mark, or as UTF-8";
  decoded.problem_offset = zero;
  return decoded;
}

bool is_beyond_ascii(char byte) {
  return static_cast<unsigned char>(byte) >= 0x80;
}

/// Two bytes of GBK or EUC-KR often make a UTF-8 character by chance, and three seldom do. It takes six
/// different ones of the first kind, or two of the second.
bool is_utf8_beyond_chance(std::string_view utf8) {
  constexpr std::size_t enough = 6;
  std::set<char32_t> seen;
  std::size_t weight = 0;
  while (const std::optional<unicode::CodePoint> next = unicode::first_of(utf8)) {
    if (next->bytes > 1 && seen.insert(next->value).second) weight += next->bytes == 2 ? 1 : enough / 2;
    if (weight >= enough) return true;
    utf8.remove_prefix(next->bytes);
  }
  return false;
}

/// Where UTF-8 stands in a file that is not all UTF-8: one long piece, or short ones that far outweigh the
/// rest. A piece is a line or a string, since no code page has their ends as a second byte.
std::optional<std::size_t> find_utf8_part(std::string_view bytes) {
  std::optional<std::size_t> first;
  std::size_t wide_characters = 0;
  std::size_t other_bytes = 0;
  for (std::size_t start = 0; start < bytes.size();) {
    const std::string_view piece = bytes.substr(start, bytes.find_first_of("\r\n\"", start) - start);
    const auto high = static_cast<std::size_t>(std::ranges::count_if(piece, is_beyond_ascii));
    if (high > 0 && unicode::is_valid(piece)) {
      if (is_utf8_beyond_chance(piece)) return start;
      first = first.value_or(start);
      wide_characters += unicode::length(piece) - (piece.size() - high);
    } else {
      other_bytes += high;
    }
    start += piece.size() + 1;
  }
  return wide_characters > 3 + 2 * other_bytes ? first : std::nullopt;
}

/// `legacy` is all of `bytes`, read in the encoding that the setting calls `name`.
Decoded refusing_utf8_parts(Decoded legacy, std::string_view bytes, const std::string& name) {
  const std::optional<std::size_t> part = legacy.problem.empty() ? find_utf8_part(bytes) : std::nullopt;
  if (!part) return legacy;
  legacy.problem = fmt::format(
      "this is valid as UTF-8, but other parts of the file only as {}, which the setting 'encoding' names; "
      "save all of it as UTF-8 with a byte order mark",
      name);
  legacy.problem_offset = convert(bytes.substr(0, *part), legacy.converter, name).text.size();
  return legacy;
}

}  // namespace

std::optional<LegacyEncoding> LegacyEncoding::named(const std::string& name) {
  const auto is = [&](const char* other) { return ucnv_compareNames(name.c_str(), other) == 0; };
  LegacyEncoding encoding;
  if (is(utf8_converter)) return encoding;
  encoding.name_ = encoding.converter_ = name;
  // Editors that say these two write their supersets.
  if (is("gbk")) encoding.converter_ = "gb18030";
  if (is("euc-kr")) encoding.converter_ = "windows-949";
  if (name.empty() || open_converter(encoding.converter_).isNull() != 0) return std::nullopt;
  return encoding;
}

LegacyEncoding LegacyEncoding::heeding(Declaration declaration) const {
  LegacyEncoding encoding = *this;
  encoding.declaration_ = declaration;
  return encoding;
}

Decoded LegacyEncoding::decode(std::string bytes) const {
  UErrorCode status = U_ZERO_ERROR;
  if (const char* marked = ucnv_detectUnicodeSignature(bytes.data(), static_cast<std::int32_t>(bytes.size()),
                                                       nullptr, &status))
    return refusing_zero_bytes(
        convert(bytes, marked,
                fmt::format("{}, which the file's byte order mark names whatever the setting 'encoding' is",
                            marked)));

  const bool is_utf8 = unicode::is_valid(bytes) && bytes.find('\0') == std::string::npos;
  const std::optional<LegacyEncoding> declared =
      declaration_ == nullptr ? std::nullopt : named(declaration_(bytes));
  if (is_utf8 && (name_.empty() || (declared && declared->name_.empty())))
    return {std::move(bytes), utf8_converter};
  if (name_.empty())
    return refusing_zero_bytes(convert(bytes, utf8_converter,
                                       "UTF-8; save the file as UTF-8, or say what it is in with the setting "
                                       R"('encoding', such as "encoding": "gbk" in config/server.json)"));

  Decoded legacy = convert(bytes, converter_, name_ + ", which the setting 'encoding' names");
  if (!is_utf8) return refusing_zero_bytes(refusing_utf8_parts(std::move(legacy), bytes, name_));
  // By the text and not by the name, since a file may say GB2312 where the setting says gbk.
  if (declared && legacy.problem.empty() && convert(bytes, declared->converter_, "").text == legacy.text)
    return legacy;
  Decoded as_utf8{std::move(bytes), utf8_converter};
  if (legacy.problem.empty() && legacy.text != as_utf8.text) {
    as_utf8.problem = fmt::format(
        "this is valid both as UTF-8 and as {}, which the setting 'encoding' names, and the two read "
        "differently; save the file as UTF-8 with a byte order mark",
        name_);
    as_utf8.problem_offset =
        static_cast<std::size_t>(std::ranges::mismatch(as_utf8.text, legacy.text).in1 - as_utf8.text.begin());
  }
  return as_utf8;
}

std::string Decoded::encode(std::string_view utf8) const {
  const icu::UnicodeString units =
      icu::UnicodeString::fromUTF8({utf8.data(), static_cast<std::int32_t>(utf8.size())});
  std::string bytes(static_cast<std::size_t>(units.extract(0, units.length(), nullptr, 0, converter.c_str())),
                    '\0');
  units.extract(0, units.length(), bytes.data(), static_cast<std::uint32_t>(bytes.size()), converter.c_str());
  return bytes;
}

}  // namespace passerby
