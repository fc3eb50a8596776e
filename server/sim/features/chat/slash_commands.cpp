#include "sim/features/chat/slash_commands.hpp"

#include "base/plain_text.hpp"
#include "base/refusal.hpp"
#include "base/unicode.hpp"
#include "sim/core/interest/notice.hpp"

namespace passerby::sim {
namespace {

struct TypedCommand {
  explicit TypedCommand(std::string_view line) {
    line = unicode::trimmed(line);
    std::string_view rest = line;
    for (std::optional<unicode::CodePoint> next;
         (next = unicode::first_of(rest)) && !unicode::is_space(next->value);)
      rest.remove_prefix(next->bytes);
    // Folded first, since an input method may have made the slash a wide one.
    const std::string word = unicode::fold(line.substr(0, line.size() - rest.size()));
    if (word.starts_with('/')) event = ".command " + word.substr(1);
    text = unicode::trimmed(rest);
  }

  std::string event;
  std::string_view text;
};

}  // namespace

std::string SlashCommands::objection_to(std::string_view name) {
  if (name == "gm") return "the server itself reads /gm";
  const bool is_a_word = !name.empty() && name.find_first_of("/ \t\n") == std::string_view::npos;
  return is_a_word ? "" : "a command's name is one word, without its slash";
}

bool SlashCommands::is_one(const wire::Say& said) const {
  const auto& handled = zone_.content().handled_events;
  const auto first = handled.lower_bound(std::string_view(".command "));
  return first != handled.end() && first->starts_with(".command ") && said.channel().empty() &&
         said.to().empty() && handled.contains(TypedCommand(said.text()).event);
}

bool SlashCommands::obey(Player& player, wire::Say& said) {
  make_plain(*said.mutable_text(), Lines::one);
  if (unicode::length(said.text()) > most_message_characters || !is_one(said)) return false;
  const TypedCommand typed(said.text());
  const std::optional<memory::Text> text = memory::Text::make(zone_.arena, typed.text);
  if (!text) throw Refusal::busy();
  const script::Value argument(*text);
  bool is_handled = false;
  for (Character* receiver : std::array<Character*, 2>{&player, placements_.zone_object()}) {
    if (Scheduler::handler_of(receiver, typed.event) == nullptr) continue;
    is_handled = true;
    if (scheduler_.raise(receiver, {typed.event, player.id, {&argument, 1}, player.id}) == nullptr)
      throw Refusal::busy();
  }
  if (!is_handled) throw Refusal("unhandled", phrase("That command does nothing here."));
  return true;
}

}  // namespace passerby::sim
