#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace passerby {

/// A text in the language that it was written in, and its **gloss**: a note of which parts of it are lines
/// that a translator was given. A text with no gloss, such as what a player has typed, is never translated.
///
/// So whatever handles texts goes on handling plain ones, and only the last step before a player needs to
/// know their language.
struct PhraseView {
  std::string_view text;
  std::string_view gloss;
};

/// The same, with its own memory.
struct Phrase {
  // NOLINTBEGIN(google-explicit-constructor): any text is a phrase.
  Phrase(std::string verbatim = "", std::string its_gloss = "")
      : text(std::move(verbatim)), gloss(std::move(its_gloss)) {}
  Phrase(const char* verbatim) : text(verbatim) {}
  Phrase(PhraseView view) : text(view.text), gloss(view.gloss) {}
  operator PhraseView() const { return {text, gloss}; }
  // NOLINTEND(google-explicit-constructor)

  std::string text;
  std::string gloss;
};

/// Glosses are stored, so their form must not change.
namespace gloss {

/// The whole text is a line.
inline constexpr std::string_view of_line = "\1";
/// It is a whole number, which may choose a plural.
inline constexpr std::string_view of_number = "\2";

/// Stands for a line, as `msgid` spells it.
enum class Key : std::uint64_t { none };

Key key_of(std::string_view msgid);
/// The characters of a line between its placeholders, as `msgid` spells them.
std::string escaped(std::string_view characters);

/// A text that was put together: from a line and what stands for its placeholders, or without a key from
/// parts that only follow each other.
struct Composite {
  struct Part {
    std::size_t offset = 0;
    PhraseView phrase;
  };

  /// Nothing if it has any other gloss.
  static std::optional<Composite> of(PhraseView whole);

  Key key = Key::none;
  std::vector<Part> parts;
};

/// Makes the gloss of one. Reuse it, and its memory is reused too.
class Writer {
 public:
  void begin(Key key = Key::none);
  void add(std::size_t offset, PhraseView part);
  /// Empty if there is nothing to translate, or far too much. It is valid until the next `begin`.
  [[nodiscard]] std::string_view finish() const;

 private:
  Key key_ = Key::none;
  std::string bytes_;
  bool has_overflowed_ = false;
};

}  // namespace gloss

/// Marks a line for players. The build gives translators each literal that is passed to either `phrase`.
constexpr PhraseView phrase(std::string_view text) {
  return {text, gloss::of_line};
}

struct PhraseArgument : Phrase {
  // NOLINTBEGIN(google-explicit-constructor): so that a list of them reads like a call.
  PhraseArgument(Phrase phrase) : Phrase(std::move(phrase)) {}
  PhraseArgument(PhraseView phrase) : Phrase(phrase) {}
  PhraseArgument(std::string verbatim) : Phrase(std::move(verbatim)) {}
  template <std::integral Number>
  PhraseArgument(Number number) : Phrase(std::to_string(number), std::string(gloss::of_number)) {}
  // NOLINTEND(google-explicit-constructor)
};

/// A line whose placeholders, such as `{count}`, are filled in order.
Phrase phrase(std::string_view msgid, std::initializer_list<PhraseArgument> arguments);

/// What players are shown for something that has only a key: `Max hp` for `max_hp`.
std::string label_of(std::string_view key);

/// The names of a line's placeholders, as often as it has them.
std::vector<std::string> placeholders_of(std::string_view msgid);

}  // namespace passerby
