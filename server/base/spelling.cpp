#include "base/spelling.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "base/unicode.hpp"

namespace passerby {
namespace {

constexpr std::size_t longest_word = 64;

/// Empty if it is too long to be worth comparing.
std::u32string letters_of(std::string_view word) {
  if (word.size() > 4 * longest_word) return {};
  const std::string folded = unicode::fold(word);
  std::u32string letters;
  std::string_view rest = folded;
  while (const std::optional<unicode::CodePoint> next = unicode::first_of(rest)) {
    letters += next->value;
    rest.remove_prefix(next->bytes);
  }
  return letters.size() <= longest_word ? letters : std::u32string();
}

/// Insertions, deletions, replacements, and swaps of neighbours.
std::size_t edits_between(const std::u32string& a, const std::u32string& b) {
  using Row = std::array<std::size_t, longest_word + 1>;
  std::array<Row, 3> rows{};
  std::iota(rows[0].begin(), rows[0].end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    Row& row = rows[i % 3];
    const Row& above = rows[(i - 1) % 3];
    const Row& two_above = rows[(i + 1) % 3];
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        row[j] = std::min(row[j], two_above[j - 2] + 1);
    }
  }
  return rows[a.size() % 3][b.size()];
}

}  // namespace

std::string counted(std::size_t count, std::string_view noun) {
  return std::to_string(count) + ' ' + std::string(noun) + (count == 1 ? "" : "s");
}

Guess::Guess(std::string_view mistyped)
    : mistyped_(letters_of(mistyped)),
      edits_(std::min(mistyped_.size(), std::max<std::size_t>(mistyped_.size() / 3, 1) + 1)) {}

Guess& Guess::consider(std::string_view known) {
  const auto [shorter, longer] = std::minmax({unicode::length(known), mistyped_.size()});
  if (longer - shorter >= edits_) return *this;
  const std::size_t edits = edits_between(mistyped_, letters_of(known));
  if (edits < edits_) {
    edits_ = edits;
    best_ = known;
  }
  return *this;
}

std::string Guess::hint() const {
  return found() ? "; did you mean '" + unicode::printable(best_) + "'?" : "";
}

}  // namespace passerby
