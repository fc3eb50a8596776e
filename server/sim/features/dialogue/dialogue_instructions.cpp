#include "sim/core/blueprint.hpp"
#include "sim/core/scripting/builtin.hpp"
#include "sim/features/dialogue/dialogue.hpp"

namespace passerby::sim {
namespace {

using namespace script::parameter;

/// Well below what a client's send queue holds.
constexpr std::size_t most_page_bytes = std::size_t{128} << 10;
constexpr std::size_t most_queued = 16;
constexpr std::int64_t most_typed_characters = 1000;

Outcome farewell(Run& run, Call& /*call*/) {
  run.journal().on_commit([task = run.task] { task->drop_watcher(); });
  return Outcome::next();
}

struct DialogueInstructions {
  Dispatcher& dispatcher;
  Dialogue& dialogue;

  /// Shows a page, with whatever `fill` adds to it, and ends the run with `then`.
  template <class Filler>
  Outcome show_page(Run& run, const Value& text, Outcome then, const Filler& fill) const {
    Player& player = run.player();
    Conversation& conversation = dialogue.with(player);
    if (conversation.task != nullptr && conversation.task != run.task) {
      if (conversation.queue.size() >= most_queued)
        throw Fault("{} fibers wait to speak to this player already", most_queued);
      run.journal().on_commit([&run, &conversation] {
        // Two fibers that each hold one player and want the other's would wait for ever.
        run.task->drop_watcher();
        conversation.queue.push_back(*run.task);
      });
      return Outcome::retry();
    }
    wire::Dialogue& page = dialogue.new_page();
    page.mutable_text()->assign(run.for_player(text));
    fill(page);
    if (page.ByteSizeLong() > most_page_bytes)
      throw Fault("a page may have {} bytes at most", most_page_bytes);
    std::ignore = dispatcher.prepare_personal(run, page.ByteSizeLong());
    run.journal().on_commit_last([this, &run, &player] { dialogue.show_page(player, *run.task); });
    return then;
  }

  Outcome ask(Run& run, const Value& text, const char* kind, std::int64_t least, std::int64_t most) const {
    if (least > most) throw Fault("the range from {} to {} is empty", least, most);
    return show_page(run, text, Outcome::await(), [&](wire::Dialogue& page) {
      page.mutable_input()->set_kind(kind);
      page.mutable_input()->set_least(least);
      page.mutable_input()->set_most(most);
    });
  }

  Outcome put_answer(const Run& run, const Call& call) const {
    call.put(0, Value(dialogue.with(run.player()).answer));
    return Outcome::next();
  }

  Outcome say(Run& run, Call& call) const {
    return show_page(run, call.value(0), Outcome::wait(), [](wire::Dialogue&) {});
  }

  Outcome menu(Run& run, Call& call) const {
    if (call.resumed())
      return Outcome::jump(call.label(2 + 2 * static_cast<std::size_t>(dialogue.with(run.player()).answer)));
    return show_page(run, call.value(0), Outcome::await(), [&](wire::Dialogue& page) {
      for (std::size_t index = 1; index < call.size(); index += 2)
        page.add_choices()->assign(run.for_player(call.value(index)));
    });
  }

  Outcome select(Run& run, Call& call) const {
    if (call.resumed()) return put_answer(run, call);
    if (call.list(2).size() == 0) return Outcome::fail("there is nothing to choose from");
    run.charge(call.list(2).size());
    return show_page(run, call.value(1), Outcome::await(), [&](wire::Dialogue& page) {
      for (const Value& choice : call.list(2).elements()) page.add_choices()->assign(run.for_player(choice));
    });
  }

  Outcome ask_number(Run& run, Call& call) const {
    if (call.resumed()) return put_answer(run, call);
    return ask(run, call.value(1), "number", call.size() > 2 ? call.integer(2) : 0,
               call.size() > 2 ? call.integer(3) : INT32_MAX);
  }

  Outcome ask_text(Run& run, Call& call) const {
    if (!call.resumed()) {
      return ask(run, call.value(1), "text", 0,
                 call.size() > 2 ? std::min(call.integer(2), most_typed_characters) : most_typed_characters);
    }
    call.put(0, Value(run.make_text(std::exchange(dialogue.with(run.player()).typed, {}))));
    return Outcome::next();
  }
};

}  // namespace

void add_dialogue(Blueprint& blueprint) {
  blueprint.add_zone_system<Dialogue>();
  script::InstructionSet& set = blueprint.add_zone_system<DialogueInstructions>();
  set.begin_topic("Dialogue");
  set.add({.name = "say",
           .parameters = {prose()},
           .waits = true,
           .needs_player = true,
           .summary = "Shows the player a page, and waits for any answer.",
           .example = R"(say "Good day, {player.name}.")",
           .function = builtin<&DialogueInstructions::say>});
  set.add({.name = "menu",
           .parameters = {prose(), prose("choice"), label()},
           .repeated = 2,
           .diverts = true,
           .waits = true,
           .needs_player = true,
           .summary = "Shows the player a page with choices, waits, and jumps to the chosen one's label.",
           .example = R"(menu "A sword?", "Yes", yes, "No", no)",
           .function = builtin<&DialogueInstructions::menu>});
  set.add({.name = "select",
           .parameters = {output("index"), prose(), shown(list("choices"))},
           .can_fail = true,
           .waits = true,
           .needs_player = true,
           .summary = "Shows a menu that was built at run time, and gives the index of the choice. Fails if "
                      "there are none.",
           .example = R"(select n, "Where to?", ["Town", "Wilds"]; print n)",
           .function = builtin<&DialogueInstructions::select>});
  set.add({.name = "ask_number",
           .parameters = {output("number"), prose(), optional(number("low")), number("high")},
           .waits = true,
           .needs_player = true,
           .summary = "Asks for a whole number in the range, by default from 0 to 2,147,483,647.",
           .example = R"(ask_number n, "How many?", 1, 99; print n)",
           .function = builtin<&DialogueInstructions::ask_number>});
  set.add({.name = "ask_text",
           .parameters = {output("string"), prose(), optional(number("most"))},
           .waits = true,
           .needs_player = true,
           .summary = "Asks for a text of at most so many characters, and 1,000 at most.",
           .example = R"(ask_text s, "The password?", 20)",
           .function = builtin<&DialogueInstructions::ask_text>});
  set.add({.name = "farewell",
           .summary = "Ends the conversation, while the fiber goes on and can no longer be abandoned.",
           .example = R"(say "Wait here."; farewell; wait 2s; tell "Ready!")",
           .function = builtin<farewell>});
  set.add_event({.name = "talk",
                 .has_player = true,
                 .summary = "A player within 3 tiles talks to the NPC.",
                 .shares_fiber = true});
  set.add_event({"abandon", "", true,
                 "A conversation is cut off: its player talks again, walks out of range, leaves the zone, or "
                 "leaves a page unanswered for five minutes. Or the NPC goes."});
}

}  // namespace passerby::sim
