#include "sim/chat/chat.hpp"

#include "base/unicode.hpp"
#include "sim/scripting/builtin.hpp"

namespace passerby::sim {
namespace {

Outcome shout(Run& run, Call& call) {
  Character& speaker = *run.task->owner;
  memory::Text text = run.as_text(call.value(0));
  if (unicode::length(text.view()) > Chat::most_characters) {
    throw Fault("a shout may have {} characters at most", Chat::most_characters);
  }
  run.weigh(Run::heavy);
  run.charge(run.systems.audience.work_around(run.here()));
  const Source source = run.systems.dispatcher.prepare(run, text.view().size());
  run.journal().on_commit_last([&run, source, name = speaker.name, said = std::move(text)] {
    run.systems.dispatcher.send(source, Recipients::in_view_of(run.here()),
                                run.systems.chat.compose(run.self_id(), name.view(), said.view()));
  });
  return Outcome::next();
}

}  // namespace

void Chat::check(std::string_view text) {
  if (text.empty() || unicode::length(text) > most_characters)
    throw Refusal("bad_text", fmt::format("say from 1 to {} characters", most_characters));
}

void Chat::say(const Speaker& speaker, std::string_view text) {
  check(text);
  const wire::ServerMessage& message = compose(speaker.id, speaker.record.name(), text);
  speaker.allowances.charge_output(zone_, message.ByteSizeLong());
  audience_.send_speech(speaker.position, message);
}

const wire::ServerMessage& Chat::compose(ObjectId speaker, std::string_view name, std::string_view text) {
  wire::Chat& chat = *message_.mutable_chat();
  chat.set_id(world::HandleTable::short_id(speaker));
  chat.mutable_name()->assign(name);
  chat.mutable_text()->assign(text);
  return message_;
}

void add_chat_instructions(script::InstructionSet& set) {
  set.begin_topic("Messages");
  set.add({.name = "shout",
           .parameters = {script::parameter::input("text")},
           .summary = "Speaks to every player in view, as chat.",
           .example = R"(shout "Swords for sale!")",
           .function = builtin<shout>});
}

}  // namespace passerby::sim
