#include "base/random.hpp"
#include "bench/builtins/cases.hpp"
#include "script/limits.hpp"

namespace passerby::bench {
namespace {

using script::Literal;

std::string times(std::size_t count, std::string_view piece) {
  std::string text;
  for (; count > 0; --count) text += piece;
  return text;
}

template <class Maker>
Literal list_of(std::size_t count, const Maker& make) {
  Literal::Elements elements;
  for (; count > 0; --count) elements.emplace_back(make());
  return elements;
}

Literal record_of(std::size_t count) {
  Literal::Fields fields;
  for (; count > 0; --count) fields[std::to_string(count)] = std::int64_t{1};
  return fields;
}

}  // namespace

std::vector<Sample> make_samples(std::size_t shrink) {
  const std::size_t bytes = script::limits::text_bytes / shrink - 16;
  const std::size_t elements = script::limits::list_elements / shrink - 16;
  const auto filled_with = [&](std::string_view piece) { return times(bytes / piece.size(), piece); };
  Random random(Seed{1});
  const auto any_number = [&] { return random.between(0, 1'000'000'000); };
  return {
      {"some_number", std::int64_t{1000}},
      {"huge_number", std::int64_t{1} << 40},
      {"long_text", filled_with("a")},
      // Capitals that take two bytes, and so the slow way through ICU.
      {"greek_text", filled_with("Σ")},
      {"line_text", times(1000, "😀")},
      {"name_text", times(255, "n")},
      {"saved_text", times((16 << 10) / shrink, "s")},
      {"long_list", list_of(elements, any_number)},
      {"word_list", list_of(elements / 4, [&] { return std::to_string(any_number() % 1000); })},
      {"pair_list", list_of(elements / 3, [&] { return list_of(2, [&] { return any_number() % 100; }); })},
      {"saved_list", list_of(4000 / shrink, [&] { return any_number() % 50; })},
      {"wide_record", record_of(elements / 2)},
      {"saved_record", record_of(1200 / shrink)},
      {"json_text", '[' + times(bytes / 8 - 1, R"({"a":1},)") + "0]"},
      // Only contrived cases use those that start with `odd`.
      {"odd_spaces", filled_with("\u3000")},
      // Marks in the wrong order, and the character with the longest normal form.
      {"odd_marks", "a" + times(bytes / 4, "\u0301") + times(bytes / 4, "\u0316")},
      {"odd_ligatures", filled_with("\uFDFA")},
      {"odd_needle", times(bytes / 4, "a") + "b" + times(bytes / 4, "a")},
      {"odd_blanks", list_of(elements, [] { return std::string(); })},
  };
}

}  // namespace passerby::bench
