#include <algorithm>
#include <charconv>

#include "base/unicode.hpp"
#include "script/fault.hpp"
#include "script/instruction_set.hpp"
#include "script/library/library.hpp"
#include "script/library/search.hpp"
#include "script/limits.hpp"
#include "script/vm/call.hpp"
#include "script/vm/host.hpp"

namespace passerby::script {
namespace {

using namespace parameter;

/// Going through a string by characters takes many times as long as copying it.
void charge_by_character(Host& host, std::string_view text) {
  host.charge(text.size() / 8);
  host.weigh(text.size());
}

/// One that grows too long is left for `make_text` to refuse.
void extend(std::string& text, std::string_view more) {
  if (text.size() <= limits::text_bytes) text += more;
}

Outcome give_text(Host& host, const Call& call, std::string_view text, std::string_view gloss = {}) {
  host.weigh(text.size() / 32);
  call.put(0, Value(host.make_text({text, gloss})));
  return Outcome::next();
}

/// Visits the parts between separators. An empty separator lies between every two characters.
template <class Visitor>
void for_each_part(Host& host, std::string_view text, std::string_view separator, const Visitor& visit) {
  host.charge_for(text);
  while (true) {
    host.charge(1);
    const std::size_t end = separator.empty() ? unicode::offset_of(text, 1) : search(host, text, separator);
    visit(text.substr(0, end));
    if (end >= text.size()) return;
    text.remove_prefix(end + separator.size());
  }
}

Outcome append(Host& host, Call& call) {
  std::string text;
  gloss::Writer gloss;
  gloss.begin();
  for (std::size_t index = 0; index < call.size(); ++index) {
    const memory::Text part = index == 0 ? call.text(0) : host.as_text(call.value(index));
    // The gloss of what was appended to before is taken apart again.
    host.weigh(2 * part.phrase().gloss.size());
    gloss.add(text.size(), part.phrase());
    extend(text, part.view());
  }
  return give_text(host, call, text, gloss.finish());
}

template <auto Change>
Outcome transform(Host& host, Call& call) {
  charge_by_character(host, call.text(0).view());
  return give_text(host, call, Change(call.text(0).view()));
}

Outcome replace(Host& host, Call& call) {
  if (call.text(1).view().empty()) throw Fault("the text to replace is empty");
  const memory::Text replacement = host.as_text(call.value(2));
  std::string text;
  std::string_view glue;
  for_each_part(host, call.text(0).view(), call.text(1).view(), [&](std::string_view part) {
    extend(text, std::exchange(glue, replacement.view()));
    extend(text, part);
  });
  return give_text(host, call, text);
}

Outcome split(Host& host, Call& call) {
  List parts;
  if (!call.text(1).view().empty()) {
    for_each_part(host, call.text(1).view(), call.text(2).view(), [&](std::string_view part) {
      host.weigh(4);
      host.prepare(parts, 1).push(Value(host.make_text(part)));
    });
  }
  call.put(0, Value(std::move(parts)));
  return Outcome::next();
}

Outcome join(Host& host, Call& call) {
  host.charge_for(call.value(1));
  const PhraseView separator = call.text(2).phrase();
  const bool has_words = unicode::has_letters(separator.text);
  std::string text;
  gloss::Writer gloss;
  gloss.begin();
  PhraseView glue;
  for (const Value& element : call.list(1).elements()) {
    if (text.size() > limits::text_bytes) break;
    if (has_words) gloss.add(text.size(), glue);
    text += std::exchange(glue, separator).text;
    element.append_to(text, gloss);
  }
  return give_text(host, call, text, gloss.finish());
}

Outcome pad(Host& host, Call& call) {
  const memory::Text given = host.as_text(call.value(1));
  const std::string_view filler = call.size() > 3 ? call.text(3).view() : " ";
  if (unicode::length(filler) != 1) throw Fault("the filler must be one character");
  constexpr auto too_wide = static_cast<std::int64_t>(limits::text_bytes) + 1;
  const std::int64_t width = std::clamp(call.integer(2), -too_wide, too_wide);
  std::string filling;
  for (auto count = static_cast<std::int64_t>(unicode::length(given.view())); count < std::abs(width);
       ++count)
    filling += filler;
  charge_by_character(host, filling);
  return give_text(host, call,
                   width < 0 ? std::string(given.view()) + filling : filling.append(given.view()));
}

std::string loosened(Host& host, const Value& value) {
  const memory::Text text = host.as_text(value);
  charge_by_character(host, text.view());
  std::string folded = unicode::fold(unicode::trimmed(text.view()));
  host.weigh(3 * folded.size());
  return folded;
}

Outcome to_number(Host& host, Call& call) {
  const std::string text = loosened(host, call.value(1));
  std::int64_t number = 0;
  const auto [end, error] =
      std::from_chars(text.data() + (text.starts_with('+') && !text.starts_with("+-") ? 1 : 0),
                      text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size())
    return Outcome::fail("that is not a whole number");
  call.put(0, Value(number));
  return Outcome::next();
}

Outcome if_alike(Host& host, Call& call) {
  return loosened(host, call.value(0)) == loosened(host, call.value(1)) ? Outcome::jump(call.label(2))
                                                                        : Outcome::next();
}

}  // namespace

void add_string_instructions(InstructionSet& set) {
  set.begin_topic("Strings");
  set.add({.name = "append",
           .parameters = {update("string"), prose("value")},
           .repeated = 1,
           .summary = "Adds the values to the end, as `print` would show them.",
           .example = R"(set s, "Level "; append s, 9, "!"; print s)",
           .function = append});
  set.add({.name = "upper",
           .parameters = {update("string")},
           .summary = "Changes it to capitals.",
           .example = R"(set s, "Straße"; upper s; print s)",
           .function = transform<unicode::to_upper>});
  set.add({.name = "lower",
           .parameters = {update("string")},
           .summary = "Changes it to small letters.",
           .example = R"(set s, "HALT"; lower s; print s)",
           .function = transform<unicode::to_lower>});
  set.add({.name = "trim",
           .parameters = {update("string")},
           .summary = "Drops the spaces at both ends.",
           .example = R"(set s, " hi "; trim s; print "<{s}>")",
           .function = transform<unicode::trimmed>});
  set.add({.name = "replace",
           .parameters = {update("string"), string("old"), input("new")},
           .summary = "Replaces every occurrence.",
           .example = R"(set s, "a-b-c"; replace s, "-", "+"; print s)",
           .function = replace});
  set.add({.name = "split",
           .parameters = {output("list"), string("string"), string("separator")},
           .summary = R"(Cuts it at each separator, or with "" into characters.)",
           .example = R"(split l, "/roll 20", " "; print l)",
           .function = split});
  set.add({.name = "join",
           .parameters = {output("string"), list(), shown(string("separator"))},
           .summary = "Strings the elements together.",
           .example = R"(join s, ["Ann", "Bo"], " and "; print s)",
           .function = join});
  set.add({.name = "pad",
           .parameters = {output("string"), input("value"), number("width"), optional(string("filler"))},
           .summary = "Fills up to so many characters on the left, or for a negative width on the right.",
           .example = R"(pad s, 5, 2, "0"; print s)",
           .function = pad});
  set.add({.name = "to_number",
           .parameters = {output("number"), input("string")},
           .can_fail = true,
           .summary = "Reads a whole number, also in full-width digits.",
           .example = R"(to_number n, "４２"; print n)",
           .function = to_number});
  set.add({.name = "ifalike",
           .parameters = {input("a"), input("b"), label()},
           .summary = "Jumps if the two read the same, apart from case, width and outer spaces.",
           .example = R"(ifalike " ＢＲＡＮ", "Bran", yes)",
           .function = if_alike});
}

}  // namespace passerby::script
