#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <variant>
#include <vector>

#include <memory>
#include "base/phrase.hpp"
#include "script/type.hpp"

namespace passerby::script {

/// A value that is known before a script runs. Unlike a `Value`, it belongs to no zone.
struct Literal : std::variant<std::int64_t, std::string, std::vector<Literal>,
                              std::map<std::string, Literal, std::less<>>> {
  using Elements = std::vector<Literal>;
  using Fields = std::map<std::string, Literal, std::less<>>;
  using variant::variant;

  /// A string that keeps its gloss.
  static Literal of(PhraseView phrase) {
    Literal made = std::string(phrase.text);
    if (!phrase.gloss.empty()) made.gloss = std::make_shared<const std::string>(phrase.gloss);
    return made;
  }

  /// Each is null if it has another type.
  [[nodiscard]] const std::int64_t* integer() const { return std::get_if<std::int64_t>(this); }
  [[nodiscard]] const std::string* text() const { return std::get_if<std::string>(this); }
  [[nodiscard]] const Elements* elements() const { return std::get_if<Elements>(this); }

  [[nodiscard]] const Fields* fields() const { return std::get_if<Fields>(this); }
  /// Null unless it is a record that has it.
  [[nodiscard]] const Literal* field(std::string_view key) const;
  [[nodiscard]] Type type() const;
  /// As it would be written in a script.
  [[nodiscard]] std::string spelling() const;
  /// Roughly, in memory.
  [[nodiscard]] std::size_t bytes() const;
  /// Which limit of the language it breaks, or nothing.
  [[nodiscard]] std::string excess() const;

  /// Of a string. It has no part in comparing, and most have none.
  std::shared_ptr<const std::string> gloss;
};

/// Who wrote the strings of a literal that have no gloss. Only the game's own are lines to translate.
enum class Author : bool { stranger, game };

}  // namespace passerby::script
