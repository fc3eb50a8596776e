#pragma once

#include <cstddef>
#include <span>
#include <string_view>

namespace passerby {

/// An encoding in which Windows saves text.
struct CodePage {
  /// As the setting spells it.
  std::string_view name;
  /// As people do.
  std::string_view title;
  /// ICU's name for the superset that editors really write.
  const char* converter;

  struct Character {
    std::size_t bytes;
    /// In bits: how unlikely it is in the language that the code page is for.
    std::size_t surprise;
  };

  /// Judges the character that starts with these two bytes, of which the first is not ASCII.
  Character (*judge)(unsigned lead, unsigned trail);

  /// Of the characters in that block, those that games use most.
  std::string_view favourites;

  /// The lower, the likelier. ICU's detector needs ten characters or so, and a script may have just two.
  [[nodiscard]] std::size_t surprise_at(std::string_view bytes, std::string_view as_utf8) const;
};

std::span<const CodePage> code_pages();

}  // namespace passerby
