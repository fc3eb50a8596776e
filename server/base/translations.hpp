#pragma once

#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/phrase.hpp"

namespace passerby {

/// An index into a game's languages.
enum class Language : std::uint8_t { own };

/// A game's lines in each of its languages. Once it is filled, any thread may use it.
class Translations {
 public:
  static constexpr std::size_t most_languages = 100;
  static constexpr std::size_t longest_tag = 35;

  /// For a translation that cannot be used. It says why.
  struct Broken : std::runtime_error {
    using runtime_error::runtime_error;
  };

  /// `pt_br` as `pt-BR`. Empty if it is no language's tag.
  [[nodiscard]] static std::string canonical(std::string_view tag);
  /// What its speakers call it.
  [[nodiscard]] static std::string name_of(const std::string& tag);
  /// A translation as ICU is given it. An apostrophe before a placeholder, as in `l'{item}`, would quote it.
  [[nodiscard]] static std::string pattern_of(std::string_view msgstr);

  explicit Translations(std::string own_tag = "en") : languages_{{std::move(own_tag)}} {}

  /// For a canonical tag. It gives the one that there is, if there is one.
  Language add_language(const std::string& tag);
  /// In place of any that the line had. Gives the placeholders that it leaves out, or throws `Broken`.
  std::vector<std::string> add(Language language, std::string_view msgid, std::string_view msgstr);

  [[nodiscard]] std::size_t count() const { return languages_.size(); }
  [[nodiscard]] const std::string& tag_of(Language language) const {
    return languages_[static_cast<std::size_t>(language)].tag;
  }
  /// The game's own, unless it has some kind of that language.
  [[nodiscard]] Language nearest_to(std::string_view tag) const;

  [[nodiscard]] bool is_empty() const { return languages_.size() == 1 && languages_.front().lines.empty(); }
  /// About what `render` takes, in simple instructions of a script.
  [[nodiscard]] static std::size_t weight_of(std::string_view gloss) { return 48 * gloss.size(); }
  /// What has no translation stays as it was written.
  [[nodiscard]] std::string render(PhraseView phrase, Language language) const;

 private:
  struct Line;
  struct Catalogue {
    std::string tag;
    std::unordered_map<gloss::Key, std::shared_ptr<const Line>> lines;
  };

  [[nodiscard]] static std::string render(PhraseView phrase, const Catalogue& catalogue, int depth);

  std::vector<Catalogue> languages_;
};

}  // namespace passerby
