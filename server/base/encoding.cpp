#include "base/encoding.hpp"

#include <fmt/core.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <map>

#include "base/code_pages.hpp"
#include "base/unicode.hpp"

namespace passerby {
namespace {

using Decoded = LegacyEncoding::Decoded;

icu::LocalUConverterPointer open_converter(const std::string& name) {
  UErrorCode status = U_ZERO_ERROR;
  icu::LocalUConverterPointer converter(ucnv_open(name.c_str(), &status));
  ucnv_setToUCallBack(converter.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
  return converter;
}

/// On a problem, the text ends where it is.
Decoded convert(std::string_view bytes, const std::string& converter, std::string_view title) {
  std::u16string units(bytes.size() * 2, u'\0');
  char16_t* written = units.data();
  const char* read = bytes.data();
  UErrorCode status = U_ZERO_ERROR;
  ucnv_toUnicode(open_converter(converter).getAlias(), &written, written + units.size(), &read,
                 read + bytes.size(), nullptr, 1, &status);
  Decoded decoded;
  icu::UnicodeString(0, units.data(), static_cast<std::int32_t>(written - units.data()))
      .toUTF8String(decoded.text);
  if (U_FAILURE(status) != 0) {
    decoded.problem = fmt::format("the bytes here are not {}; save the file as UTF-8", title);
    decoded.problem_offset = decoded.text.size();
  }
  return decoded;
}

/// Null for UTF-8, and for all that is not Unicode.
const char* wide_encoding_of(std::string_view bytes) {
  using namespace std::string_view_literals;
  if (bytes.starts_with("\xFF\xFE\0\0"sv)) return "UTF-32LE";
  if (bytes.starts_with("\0\0\xFE\xFF"sv)) return "UTF-32BE";
  if (bytes.starts_with("\xFF\xFE")) return "UTF-16LE";
  if (bytes.starts_with("\xFE\xFF")) return "UTF-16BE";
  // With no mark, it shows in the zero that stands beside each ASCII character.
  const std::string_view start = bytes.substr(0, 65'536);
  std::array<std::size_t, 2> zeros{};
  for (std::size_t index = 0; index < start.size(); ++index) zeros[index % 2] += start[index] == '\0' ? 1 : 0;
  if (bytes.size() % 2 != 0) return nullptr;
  if (zeros[1] > start.size() / 64 + 4 * zeros[0]) return "UTF-16LE";
  return zeros[0] > start.size() / 64 + 4 * zeros[1] ? "UTF-16BE" : nullptr;
}

struct Utf8Census {
  std::size_t wide_characters = 0;
  /// Those that are surely meant: of three bytes or more, or beside a Latin letter or a digit.
  std::size_t sure_characters = 0;
  std::size_t bad_bytes = 0;
  std::size_t first_bad = 0;
};

Utf8Census count_utf8(std::string_view bytes) {
  Utf8Census census;
  for (std::size_t offset = 0; offset < bytes.size(); ++offset) {
    if (static_cast<unsigned char>(bytes[offset]) < 0x80) continue;
    if (const auto next = unicode::first_of(bytes.substr(offset))) {
      const auto is_latin = [&](std::size_t at) {
        return at < bytes.size() && std::isalnum(static_cast<unsigned char>(bytes[at])) != 0;
      };
      ++census.wide_characters;
      census.sure_characters += next->bytes > 2 || is_latin(offset - 1) || is_latin(offset + 2) ? 1 : 0;
      offset += next->bytes - 1;
    } else if (census.bad_bytes++ == 0) {
      census.first_bad = offset;
    }
  }
  return census;
}

/// Nothing if no code page can read it.
std::optional<Decoded> name_likely_encoding(std::string_view bytes) {
  constexpr std::size_t close_call_bits = 5;
  std::multimap<std::size_t, const CodePage*> by_surprise;
  for (const CodePage& page : code_pages()) {
    if (const Decoded attempt = convert(bytes, page.converter, page.title); attempt.problem.empty())
      by_surprise.emplace(page.surprise_at(bytes, attempt.text), &page);
  }
  if (by_surprise.empty()) return std::nullopt;
  const auto [least, page] = *by_surprise.begin();
  Decoded decoded = convert(bytes, page->converter, page->title);
  decoded.problem_offset =
      static_cast<std::size_t>(std::ranges::mismatch(decoded.text, bytes).in1 - decoded.text.begin());
  decoded.problem = fmt::format(
      R"(this file is not UTF-8, and looks like {}; save it as UTF-8, or put "encoding": "{}" in config/server.json)",
      page->title, page->name);
  const auto second = std::next(by_surprise.begin());
  if (second != by_surprise.end() && second->first - least <= close_call_bits)
    decoded.problem += fmt::format(R"( (or "{}", if the line below looks wrong))", second->second->name);
  return decoded;
}

}  // namespace

std::optional<LegacyEncoding> LegacyEncoding::named(const std::string& name) {
  const auto is = [&](std::string_view other) {
    return ucnv_compareNames(name.c_str(), std::string(other).c_str()) == 0;
  };
  LegacyEncoding encoding;
  if (is("utf-8")) return encoding;
  const auto page = std::ranges::find_if(code_pages(), is, &CodePage::name);
  encoding.converter_ = page != code_pages().end() ? page->converter : name;
  encoding.name_ = name;
  return name.empty() || open_converter(encoding.converter_).isNull() != 0 ? std::nullopt
                                                                           : std::optional(encoding);
}

Decoded LegacyEncoding::decode(std::string bytes) const {
  if (const char* wide = wide_encoding_of(bytes)) return convert(bytes, wide, wide);
  const Utf8Census census = count_utf8(bytes);
  if (census.bad_bytes == 0) {
    // A word or two of Chinese or Korean can happen to be valid UTF-8 too.
    const bool is_doubtful = census.wide_characters > 0 && census.sure_characters == 0 &&
                             !converter_.empty() &&
                             ucnv_getMaxCharSize(open_converter(converter_).getAlias()) > 1;
    if (Decoded legacy; is_doubtful && (legacy = convert(bytes, converter_, name_)).problem.empty())
      return legacy;
    return {std::move(bytes)};
  }

  const bool is_damaged_utf8 =
      bytes.starts_with(unicode::byte_order_mark) || census.wide_characters > 3 + 2 * census.bad_bytes;
  if (!is_damaged_utf8 && !converter_.empty())
    return convert(bytes, converter_, name_ + ", which the setting 'encoding' names");
  if (auto likely = is_damaged_utf8 ? std::nullopt : name_likely_encoding(bytes)) return *likely;
  const auto bad = static_cast<unsigned char>(bytes[census.first_bad]);
  return {std::move(bytes), fmt::format("byte 0x{:02X} is not UTF-8; save the file as UTF-8", bad),
          census.first_bad};
}

}  // namespace passerby
