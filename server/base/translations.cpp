#include "base/translations.hpp"

#include <fmt/format.h>
#include <unicode/locid.h>
#include <unicode/messagepattern.h>
#include <unicode/msgfmt.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <mutex>

#include "base/spelling.hpp"
#include "base/unicode.hpp"

namespace passerby {
namespace {

constexpr int deepest_phrase = 32;

icu::UnicodeString to_icu(std::string_view text) {
  return icu::UnicodeString::fromUTF8({text.data(), static_cast<std::int32_t>(text.size())});
}

std::string from_icu(const icu::UnicodeString& text) {
  std::string bytes;
  text.toUTF8String(bytes);
  return bytes;
}

icu::Locale locale_of(const std::string& tag) {
  UErrorCode status = U_ZERO_ERROR;
  return icu::Locale::forLanguageTag(tag, status);
}

/// The arguments that a pattern names, and whether it does sums with each. Throws `Broken`.
std::map<std::string, bool> arguments_in(const icu::UnicodeString& pattern) {
  UErrorCode status = U_ZERO_ERROR;
  UParseError place{};
  const icu::MessagePattern parsed(pattern, &place, status);
  if (status == U_DEFAULT_KEYWORD_MISSING)
    throw Translations::Broken("a plural or a select needs the case 'other'");
  if (status == U_UNMATCHED_BRACES)
    throw Translations::Broken("a '{' is not closed; write '{' in quotes for a brace");
  if (U_FAILURE(status) != 0)
    throw Translations::Broken(
        fmt::format("this is no ICU message from '{}' on", from_icu(place.postContext)));
  std::map<std::string, bool> arguments;
  for (std::int32_t index = 0; index < parsed.countParts(); ++index) {
    if (parsed.getPartType(index) != UMSGPAT_PART_TYPE_ARG_START) continue;
    const UMessagePatternArgType type = parsed.getPart(index).getArgType();
    arguments[from_icu(parsed.getSubstring(parsed.getPart(index + 1)))] |=
        type != UMSGPAT_ARG_TYPE_NONE && type != UMSGPAT_ARG_TYPE_SELECT;
  }
  return arguments;
}

}  // namespace

struct Translations::Line {
  struct Placeholder {
    icu::UnicodeString name;
    /// Otherwise a number goes in as the source shows it, so that a year or a code is not grouped.
    bool is_numeric = false;
  };

  /// Nothing if the pattern wants a number that is not one.
  [[nodiscard]] std::optional<std::string> format(const std::vector<std::string>& texts) const {
    std::vector<icu::UnicodeString> names;
    std::vector<icu::Formattable> values;
    for (std::size_t index = 0; index < texts.size(); ++index) {
      const std::string& text = texts[index];
      std::int64_t number = 0;
      const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
      const bool is_number = placeholders[index].is_numeric && error == std::errc() && *end == '\0';
      names.push_back(placeholders[index].name);
      values.push_back(is_number ? icu::Formattable(number) : icu::Formattable(to_icu(text)));
    }
    UErrorCode status = U_ZERO_ERROR;
    icu::UnicodeString result;
    const std::scoped_lock lock(mutex);
    formatter->format(names.data(), values.data(), static_cast<std::int32_t>(values.size()), result, status);
    return U_SUCCESS(status) != 0 ? std::optional(from_icu(result)) : std::nullopt;
  }

  std::vector<Placeholder> placeholders;
  /// A line that has no placeholders needs no formatter.
  std::string fixed;
  std::unique_ptr<icu::MessageFormat> formatter;
  /// The formatter fills caches of its own, which have no bearing on what it gives.
  mutable std::mutex mutex;
};

std::string Translations::canonical(std::string_view tag) {
  std::string dashed(tag.substr(0, longest_tag + 1));
  std::ranges::replace(dashed, '_', '-');
  UErrorCode status = U_ZERO_ERROR;
  const icu::Locale locale = icu::Locale::forLanguageTag(dashed, status);
  // A longer first part is well-formed too, but names no language.
  const std::size_t letters = std::string_view(locale.getLanguage()).size();
  if (U_FAILURE(status) != 0 || dashed.size() > longest_tag || letters < 2 || letters > 3) return "";
  return locale.toLanguageTag<std::string>(status);
}

std::string Translations::name_of(const std::string& tag) {
  const icu::Locale locale = locale_of(tag);
  icu::UnicodeString name;
  return from_icu(locale.getDisplayName(locale, name));
}

std::string Translations::pattern_of(std::string_view msgstr) {
  std::string pattern;
  for (std::size_t index = 0; index < msgstr.size(); ++index) {
    const std::string_view rest = msgstr.substr(index);
    const std::optional<unicode::CodePoint> after =
        rest.starts_with("'{") ? unicode::first_of(rest.substr(2)) : std::nullopt;
    if (rest.starts_with("''")) {
      pattern += msgstr[index++];
    } else if (rest.starts_with("'{'")) {
      pattern += "'{";
      index += 2;
    } else if (after && unicode::starts_identifier(after->value)) {
      pattern += '\'';
    }
    pattern += msgstr[index];
  }
  return pattern;
}

Language Translations::add_language(const std::string& tag) {
  const auto index =
      static_cast<std::size_t>(std::ranges::find(languages_, tag, &Catalogue::tag) - languages_.begin());
  if (index == languages_.size()) languages_.push_back({tag});
  return static_cast<Language>(index);
}

std::vector<std::string> Translations::add(Language language, std::string_view msgid,
                                           std::string_view msgstr) {
  Catalogue& catalogue = languages_[static_cast<std::size_t>(language)];
  const icu::UnicodeString pattern = to_icu(pattern_of(msgstr));
  const std::map<std::string, bool> used = arguments_in(pattern);
  const std::vector<std::string> offered = placeholders_of(msgid);
  for (const auto& [name, is_numeric] : used) {
    if (std::ranges::count(offered, name) == 0)
      throw Broken(fmt::format("the source has no placeholder '{{{}}}'{}", unicode::printable(name),
                               Guess(name).consider_all(offered).hint()));
  }

  const auto made = std::make_shared<Line>();
  std::vector<std::string> left_out;
  for (const std::string& name : offered) {
    made->placeholders.push_back({to_icu(name), used.contains(name) && used.at(name)});
    if (!used.contains(name) && std::ranges::count(left_out, name) == 0) left_out.push_back(name);
  }
  made->fixed = msgstr;
  if (!offered.empty() || msgstr.find('\'') != std::string_view::npos) {
    UErrorCode status = U_ZERO_ERROR;
    made->formatter = std::make_unique<icu::MessageFormat>(pattern, locale_of(catalogue.tag), status);
    if (U_FAILURE(status) != 0) throw Broken("a placeholder has a type or a style that ICU does not know");
  }
  if (offered.empty() && made->formatter) {
    made->fixed = made->format({}).value_or(made->fixed);
    made->formatter.reset();
  }
  catalogue.lines[gloss::key_of(msgid)] = made;
  return left_out;
}

Language Translations::nearest_to(std::string_view tag) const {
  if (tag.empty() || languages_.size() == 1) return Language::own;
  if (const auto exact = std::ranges::find(languages_, tag, &Catalogue::tag); exact != languages_.end())
    return static_cast<Language>(exact - languages_.begin());
  // `zh-TW` is `zh-Hant-TW` in full, and so nearer to `zh-Hant` than to `zh`.
  const auto in_full = [](const std::string& each) {
    UErrorCode status = U_ZERO_ERROR;
    icu::Locale locale = locale_of(each);
    locale.addLikelySubtags(status);
    return locale;
  };
  const std::string wish = canonical(tag);
  const auto same = [](const char* left, const char* right) { return int{std::string_view(left) == right}; };
  const auto nearness = [&, wanted = in_full(wish)](const Catalogue& each) {
    if (wish.empty() || !each.tag.starts_with(wanted.getLanguage())) return 0;
    const icu::Locale offered = in_full(each.tag);
    return same(offered.getLanguage(), wanted.getLanguage()) *
           (1 + 8 * int{each.tag == wish} + 4 * same(offered.getScript(), wanted.getScript()) +
            2 * same(offered.getCountry(), wanted.getCountry()) + int{wish.starts_with(each.tag)});
  };
  return static_cast<Language>(std::ranges::max_element(languages_, {}, nearness) - languages_.begin());
}

std::string Translations::render(PhraseView phrase, Language language) const {
  const Catalogue& catalogue = languages_[static_cast<std::size_t>(language)];
  return catalogue.lines.empty() ? std::string(phrase.text) : render(phrase, catalogue, 0);
}

std::string Translations::render(PhraseView phrase, const Catalogue& catalogue, int depth) {
  const auto line_with = [&](gloss::Key key, std::size_t placeholders) -> const Line* {
    const auto found = catalogue.lines.find(key);
    return found != catalogue.lines.end() && found->second->placeholders.size() == placeholders
               ? found->second.get()
               : nullptr;
  };
  if (phrase.gloss == gloss::of_line) {
    const Line* found = line_with(gloss::key_of(gloss::escaped(phrase.text)), 0);
    return found != nullptr ? found->fixed : std::string(phrase.text);
  }
  const std::optional<gloss::Composite> composite = gloss::Composite::of(phrase);
  if (!composite || composite->parts.empty() || depth == deepest_phrase) return std::string(phrase.text);

  std::vector<std::string> texts;
  std::string spliced;
  std::size_t end = 0;
  for (const auto& [offset, part] : composite->parts) {
    texts.push_back(render(part, catalogue, depth + 1));
    spliced.append(phrase.text.substr(end, offset - end)).append(texts.back());
    end = offset + part.text.size();
  }
  spliced += phrase.text.substr(end);
  const Line* found = line_with(composite->key, texts.size());
  std::string result = found != nullptr ? found->format(texts).value_or(spliced) : spliced;
  // A translation that repeats a placeholder would double at each depth.
  constexpr std::size_t leeway = 1024;
  return result.size() <= 8 * phrase.text.size() + leeway ? result : std::string(phrase.text);
}

}  // namespace passerby
