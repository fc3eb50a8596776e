#include "base/names.hpp"

#include <fmt/core.h>
#include <unicode/uspoof.h>

#include <algorithm>

#include "base/ensure.hpp"
#include "base/refusal.hpp"
#include "base/unicode.hpp"

namespace passerby {
namespace {

constexpr std::size_t most_characters = 32;

bool is_allowed(char32_t character) {
  // Persian and the Indic scripts need the joiners to spell ordinary names.
  constexpr std::u32string_view others = U" -.'\u2019\u30FB\u200C\u200D";
  return others.find(character) != std::u32string_view::npos ||
         (unicode::continues_identifier(character) && !unicode::is_invisible(character));
}

[[noreturn]] void refuse(const Phrase& why) {
  throw Refusal("bad_name", why);
}

/// The first of the text.
std::string shown(unicode::CodePoint character, std::string_view text) {
  const char32_t code = character.value;
  const bool is_legible = code != U'\uFFFD' && !unicode::is_control(code) && !unicode::is_invisible(code) &&
                          !unicode::is_space(code);
  return is_legible ? std::string(text.substr(0, character.bytes))
                    : fmt::format("U+{:04X}", std::uint32_t{code});
}

std::string skeleton_of(std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  static const icu::LocalUSpoofCheckerPointer checker(uspoof_open(&status));
  icu::UnicodeString skeleton;
  uspoof_getSkeletonUnicodeString(
      checker.getAlias(), 0,
      icu::UnicodeString::fromUTF8({text.data(), static_cast<std::int32_t>(text.size())}), skeleton, &status);
  ensure(U_SUCCESS(status) != 0, "ICU has its data on confusable characters");
  std::string bytes;
  skeleton.toUTF8String(bytes);
  return bytes;
}

/// A skeleton keeps case, and folding that may bring up a letter with a look-alike of its own: М, M, m, rn.
std::string caseless_skeleton_of(std::string_view text) {
  return skeleton_of(name_key(skeleton_of(text)));
}

}  // namespace

std::string name_key(std::string_view name) {
  std::string key = unicode::fold(name);
  key.erase(key.find_last_not_of(' ') + 1);
  key.erase(0, key.find_first_not_of(' '));
  return key;
}

std::array<std::string, 2> name_skeletons(std::string_view name) {
  return {caseless_skeleton_of(name), caseless_skeleton_of(name_key(name))};
}

bool look_alike(std::string_view name, std::string_view other) {
  const std::array skeletons = name_skeletons(name);
  return std::ranges::find_first_of(skeletons, name_skeletons(other)) != skeletons.end();
}

int skeleton_edition() {
  return U_ICU_VERSION_MAJOR_NUM;
}

void check_name(std::string_view name) {
  const std::string key = name_key(name);
  if (key.empty() || unicode::length(name) > most_characters) {
    refuse(phrase("A name has from 1 to {most} characters.", {most_characters}));
  }
  if (key != unicode::fold(name) || key.find("  ") != std::string::npos) {
    refuse(phrase("A name may have single spaces, between its words."));
  }
  while (!name.empty()) {
    const unicode::CodePoint next = unicode::first_of(name).value_or(unicode::CodePoint{U'\uFFFD', 1});
    if (!is_allowed(next.value)) refuse(phrase("A name cannot have {character} in it.", {shown(next, name)}));
    name.remove_prefix(next.bytes);
  }
}

}  // namespace passerby
