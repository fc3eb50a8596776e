#include "sim/features/dialogue/answers.hpp"

#include <fmt/core.h>

#include <charconv>

#include "base/refusal.hpp"
#include "base/unicode.hpp"

namespace passerby::sim {
namespace {

using Wants = Conversation::Wants;

std::optional<std::int64_t> number_in(const wire::Answer& answer) {
  if (answer.has_number()) return answer.number();
  const std::string digits = unicode::fold(unicode::trimmed(answer.text()));
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
  return error == std::errc() && end == digits.data() + digits.size() ? std::optional(number) : std::nullopt;
}

}  // namespace

void expect_answer_to(const wire::Dialogue& page, Conversation& conversation) {
  conversation.prompt = page.prompt();
  conversation.least = page.input().least();
  conversation.most = page.has_input() ? page.input().most() : page.choices_size() - 1;
  if (page.has_input()) {
    conversation.wants = page.input().kind() == "text" ? Wants::text : Wants::number;
  } else {
    conversation.wants = page.choices().empty() ? Wants::anything : Wants::choice;
  }
}

void take_answer(const wire::Answer& answer, Conversation& conversation) {
  if (conversation.task == nullptr || conversation.prompt == 0 || answer.prompt() != conversation.prompt)
    throw Refusal("stale_prompt", phrase("That conversation has moved on."));
  const auto require = [&](std::optional<std::int64_t> figure, const char* code, PhraseView rule) {
    if (!figure || *figure < conversation.least || *figure > conversation.most)
      throw Refusal(code, phrase(rule.text, {conversation.least, conversation.most}));
    conversation.answer = *figure;
  };
  switch (conversation.wants) {
    case Wants::anything: break;
    case Wants::choice:
      require(answer.choice(), "bad_choice", PhraseView{"choose from {least} to {most}"});
      break;
    case Wants::number:
      require(number_in(answer), "bad_answer", phrase("Give a whole number from {least} to {most}."));
      break;
    case Wants::text:
      require(unicode::length(answer.text()), "bad_answer",
              phrase("Type from {least} to {most} characters."));
      conversation.typed = answer.text();
  }
  conversation.prompt = 0;
}

}  // namespace passerby::sim
