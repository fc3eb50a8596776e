#include "sim/chat/chat.hpp"

#include "base/unicode.hpp"
#include "sim/scripting/builtin.hpp"

namespace passerby::sim {
namespace {

/// In one tick. Without it, one noisy player could fill the send queue of everyone near.
constexpr std::size_t most_said_bytes = std::size_t{16} << 10;

Outcome shout(Run& run, Call& call) {
  Character& speaker = *run.task->owner;
  memory::Text text = run.as_text(call.value(0));
  if (unicode::length(text.view()) > Chat::most_characters) {
    throw Fault("a shout may have {} characters at most", Chat::most_characters);
  }
  run.charge(run.systems.audience.work_around(run.here()));
  run.journal().on_commit([&run, &speaker, name = speaker.name, said = std::move(text)] {
    run.systems.chat.broadcast(speaker, name.view(), said.view());
  });
  return Outcome::next();
}

}  // namespace

void Chat::check(std::string_view text) {
  if (text.empty() || unicode::length(text) > most_characters)
    throw Refusal("bad_text", fmt::format("say from 1 to {} characters", most_characters));
}

void Chat::say(Player& player, std::string_view text) {
  check(text);
  if (std::exchange(player.last_spoke, zone_.now) != zone_.now) player.bytes_said = 0;
  player.bytes_said += text.size();
  if (player.bytes_said > most_said_bytes) throw Refusal("too_fast", "that is too much to say at once");
  audience_.send_speech(population_.position_of(player), compose(player, player.name.view(), text));
}

void Chat::broadcast(const world::ObjectHead& speaker, std::string_view name, std::string_view text) {
  audience_.send_in_view_of(population_.position_of(speaker), compose(speaker, name, text));
}

const wire::ServerMessage& Chat::compose(const world::ObjectHead& speaker, std::string_view name,
                                         std::string_view text) {
  wire::Chat& chat = *message_.mutable_chat();
  chat.set_id(world::HandleTable::short_id(speaker.id));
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
