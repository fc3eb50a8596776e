#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace passerby {

/// Such as "1 map" and "2 maps".
std::string counted(std::size_t count, std::string_view noun);

/// Looks for the known word that a mistyped one was meant to be.
class Guess {
 public:
  explicit Guess(std::string_view mistyped);

  Guess& consider(std::string_view known);

  template <class Words>
  Guess& consider_all(const Words& words) {
    for (const auto& word : words) consider(word);
    return *this;
  }

  template <class Map>
  Guess& consider_keys(const Map& map) {
    for (const auto& entry : map) consider(entry.first);
    return *this;
  }

  [[nodiscard]] bool found() const { return !best_.empty(); }

  /// The end of a message: "; did you mean 'x'?", or nothing.
  [[nodiscard]] std::string hint() const;

 private:
  std::u32string mistyped_;
  std::string best_;
  /// Only a word that takes fewer edits than this is a better guess.
  std::size_t edits_;
};

}  // namespace passerby
