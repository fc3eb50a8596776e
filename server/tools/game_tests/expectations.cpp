#include <fmt/format.h>

#include <ranges>

#include "sim/definitions/category.hpp"
#include "sim/features/items/container.hpp"
#include "sim/features/messages/custom_messages.hpp"
#include "tools/game_tests/test_language.hpp"

namespace passerby::tools {
namespace {

using namespace script::parameter;
using script::Call;
using script::Fault;
using script::Outcome;
using script::Value;

std::string shown(TestRun& run, const Value& value) {
  return fmt::format("{0}{1}{0}", value.type() == script::Type::text ? "\"" : "", run.as_text(value).view());
}

bool has(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

Outcome expect(TestRun& run, Call& call) {
  if (call.value(0) != call.value(1))
    throw Fault("expected {}, and got {}", shown(run, call.value(1)), shown(run, call.value(0)));
  return Outcome::next();
}

Outcome fail(TestRun& run, Call& call) {
  throw Fault("{}", run.as_text(call.value(0)).view());
}

Outcome expect_text(TestRun& run, Call& call) {
  const std::optional<wire::Dialogue>& page = run.stage.player().page;
  const std::string wanted = shown(run, call.value(0));
  if (!page) return run.keep_waiting(fmt::format("expected a page with {}, and none is open", wanted));
  if (!has(page->text(), run.as_text(call.value(0)).view()))
    throw Fault("expected a page with {}, and it says \"{}\"", wanted, page->text());
  return Outcome::next();
}

Outcome expect_choices(TestRun& run, Call& call) {
  const std::optional<wire::Dialogue>& page = run.stage.player().page;
  if (!page) return run.keep_waiting("expected a menu, and no page is open");
  const auto is_same = [&](const std::string& choice, const Value& wanted) {
    return choice == run.as_text(wanted).view();
  };
  const std::span<const Value> wanted = call.list(0).elements();
  if (!std::equal(page->choices().begin(), page->choices().end(), wanted.begin(), wanted.end(), is_same))
    throw Fault(R"(expected {}, and the choices are ["{}"])", shown(run, call.value(0)),
                fmt::join(page->choices(), R"(", ")"));
  return Outcome::next();
}

Outcome expect_farewell(TestRun& run, Call& /*call*/) {
  const FakePlayer& player = run.stage.player();
  if (player.page)
    throw Fault("expected the conversation to be over, and a page says \"{}\"", player.page->text());
  return player.is_talking ? run.keep_waiting("expected the conversation to be over") : Outcome::next();
}

Outcome expect_item(TestRun& run, Call& call) {
  const std::string item(call.text(0).view());
  const std::int64_t held = sim::container::count(run.player().record->bag(), item);
  if (held == call.integer(1)) return Outcome::next();
  run.stage.require_no_errors();
  throw Fault("expected {} of '{}' in the bag, and it holds {}", call.integer(1), item, held);
}

/// Drops the first that fits, and all before it.
template <class Entry, class Predicate>
bool read_up_to(std::deque<Entry>& unread, const Predicate& fits) {
  const auto found = std::ranges::find_if(unread, fits);
  if (found == unread.end()) return false;
  unread.erase(unread.begin(), found + 1);
  return true;
}

Outcome expect_heard(TestRun& run, Call& call) {
  constexpr std::size_t most_listed = 5;
  std::deque<std::string>& heard = run.stage.player().heard;
  const memory::Text wanted = run.as_text(call.value(0));
  if (read_up_to(heard, [&](const std::string& line) { return has(line, wanted.view()); }))
    return Outcome::next();
  const auto latest = heard | std::views::drop(heard.size() - std::min(heard.size(), most_listed));
  return run.keep_waiting(
      fmt::format("expected to hear \"{}\", and heard {}", wanted.view(),
                  heard.empty() ? "nothing" : fmt::format(R"("{}")", fmt::join(latest, R"(", ")"))));
}

Outcome expect_unheard(TestRun& run, Call& call) {
  for (const std::string& line : run.stage.player().heard) {
    if (has(line, run.as_text(call.value(0)).view())) throw Fault("did not expect to hear \"{}\"", line);
  }
  return Outcome::next();
}

std::string json_of(const wire::Custom& message) {
  std::string json;
  wire::append_message(json, wire::Form::json, message);
  json.pop_back();
  return json;
}

Outcome expect_message(TestRun& run, Call& call) {
  const wire::Custom wanted = sim::custom_message(run, call);
  std::deque<wire::Custom>& customs = run.stage.player().customs;
  const auto fits = [&](wire::Custom message) {
    message.clear_target();
    if (wanted.values().empty()) message.clear_values();
    return sim::canonical_bytes(message) == sim::canonical_bytes(wanted);
  };
  if (read_up_to(customs, fits)) return Outcome::next();
  return run.keep_waiting(fmt::format("expected {}, and the last was {}", json_of(wanted),
                                      customs.empty() ? "none" : json_of(customs.back())));
}

Outcome read_message(TestRun& run, Call& call) {
  std::deque<wire::Custom>& customs = run.stage.player().customs;
  const auto found = std::ranges::find(customs, call.text(1).view(), &wire::Custom::kind);
  if (found == customs.end())
    return run.keep_waiting(fmt::format("expected a message '{}'", call.text(1).view()));
  call.put(0, run.make_value(sim::values_in(*found)));
  customs.erase(customs.begin(), found + 1);
  return Outcome::next();
}

Outcome expect_error(TestRun& run, Call& call) {
  FakePlayer& player = run.stage.player();
  const std::string_view wanted = call.text(0).view();
  if (player.errors.empty()) throw Fault("expected the error '{}', and there was none", wanted);
  const wire::Error error = player.errors.front();
  if (error.code() != wanted)
    throw Fault("expected the error '{}', and got '{}': {}", wanted, error.code(), error.message());
  if (call.size() > 1 && !has(error.message(), run.as_text(call.value(1)).view()))
    throw Fault("expected a reason with {}, and it says \"{}\"", shown(run, call.value(1)), error.message());
  player.errors.pop_front();
  if (wanted == "bad_answer") player.page = player.answered;
  return Outcome::next();
}

}  // namespace

void add_expectations(script::InstructionSet& set) {
  const TestTopic add(set, "In tests: expecting", TestTopic::Time::stands);
  add("expect", {input("actual"), input("expected")}, test_builtin<expect>, "The two are equal.",
      "expect player.hp, 100");
  add("expect_text", {input("text")}, test_builtin<expect_text>, "The open page has that in its text.",
      R"(talk "Bran"; expect_text "Good day")");
  add("expect_choices", {list("choices")}, test_builtin<expect_choices>, "It has exactly these choices.",
      R"(talk "Bran"; next; expect_choices ["Buy", "Leave"])");
  add("expect_farewell", {}, test_builtin<expect_farewell>, "The conversation is over.",
      R"(talk "Bran"; next; choose "Leave"; expect_farewell)");
  add("expect_item", {name_of(sim::category::item), number("count")}, test_builtin<expect_item>,
      "The bag holds exactly so many.", R"(expect_item "gold", 0)");
  add("expect_heard", {input("text")}, test_builtin<expect_heard>,
      "The text is in a notice, or in `Name: chat`, `emote name`, `effect name`, `cast skill`, `launch "
      "projectile` or `party invitation from Name`, since the last that was expected.",
      R"(chat "Hello"; expect_heard "Tester: Hello")");
  add("expect_unheard", {input("text")}, test_builtin<expect_unheard>, "It is in none of those.",
      R"(expect_unheard "Halt!")");
  add("expect_message", {string("kind"), optional(input("value"))}, test_builtin<expect_message>,
      "The client was sent a custom message of that kind, and with these values if any are given.",
      R"(client_send "echo", 1; expect_message "echo", 1)", 1);
  set.add({.name = "read_message",
           .parameters = {output("values"), string("kind")},
           .gives_records = true,
           .summary = "The same for any values, which it lists.",
           .example = R"(client_send "echo", 1; read_message l, "echo"; expect l, [1])",
           .function = test_builtin<read_message>});
  add("expect_error", {string("code"), optional(input("text"))}, test_builtin<expect_error>,
      "The last command was refused, with that in its reason. Any other refusal fails the test.",
      R"(walk -5, -5; expect_error "unreachable")");
  add("fail", {input("text")}, test_builtin<fail>, "Fails the test.",
      R"(ifless player.hp, 200, fine; fail "too strong"; fine: return)");
}

}  // namespace passerby::tools
