#include "sim/scripting/builtin.hpp"

namespace passerby::sim {
namespace {

using namespace script::parameter;

/// Well below what a client's send queue holds.
constexpr std::size_t most_page_bytes = std::size_t{128} << 10;

Player& listener(const Run& run) {
  Player* player = as<Player>(run.systems.population.find(run.task->player));
  if (player == nullptr || player->conversation.task != run.task) {
    throw Fault("only the fiber of a 'talk' handler has a player to speak to");
  }
  return *player;
}

/// The text is the first operand. Each choice is followed by its label.
void show_page(Run& run, const Call& call) {
  Player& player = listener(run);
  wire::Dialogue& page = run.systems.dialogue.new_page();
  call.value(0).append_to(*page.mutable_text());
  for (std::size_t index = 1; index < call.size(); index += 2) {
    page.add_choices()->assign(run.as_text(call.value(index)).view());
  }
  if (page.ByteSizeLong() > most_page_bytes) throw Fault("a page may have {} bytes at most", most_page_bytes);
  run.journal().on_commit([&run, &player] { run.systems.dialogue.show_page(player); });
}

Outcome say(Run& run, Call& call) {
  show_page(run, call);
  return Outcome::wait();
}

Outcome menu(Run& run, Call& call) {
  if (call.resumed())
    return Outcome::jump(call.label(2 + 2 * static_cast<std::size_t>(listener(run).conversation.answer)));
  show_page(run, call);
  return Outcome::await();
}

}  // namespace

void add_dialogue_instructions(script::InstructionSet& set) {
  set.add({.name = "say",
           .parameters = {input("text")},
           .summary = "Shows the player a page, and waits for any answer.",
           .function = builtin<say>});
  set.add({.name = "menu",
           .parameters = {input("text"), input("choice"), label()},
           .repeated = 2,
           .diverts = true,
           .summary = "Shows the player a page with choices, waits, and jumps to the chosen one's label.",
           .function = builtin<menu>});
}

}  // namespace passerby::sim
