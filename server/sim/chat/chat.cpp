#include "sim/chat/chat.hpp"

#include "base/unicode.hpp"
#include "sim/scripting/builtin.hpp"

namespace passerby::sim {
namespace {

// Without these, one noisy speaker could fill the send queue of everyone near, and have them disconnected.
// Both are for one tick. A player who says more gets an error; shouts to a player with more mail are dropped.
constexpr std::size_t most_said_bytes = std::size_t{16} << 10;
constexpr std::size_t most_mail_bytes = std::size_t{64} << 10;

Outcome shout(Run& run, Call& call) {
  Character& speaker = run.self();
  memory::Text text = run.as_text(call.value(0));
  if (unicode::length(text.view()) > Chat::most_characters) {
    throw Fault("a shout may have {} characters at most", Chat::most_characters);
  }
  run.charge(run.systems.nearby.visit_players(run.here(), run.zone().rules.view_radius, [](Player&, Vec) {}));
  run.journal().on_commit([&run, &speaker, name = speaker.name, said = std::move(text)] {
    run.systems.chat.broadcast(speaker, name.view(), said.view(), true);
  });
  return Outcome::next();
}

}  // namespace

void Chat::say(Player& player, std::string_view text) {
  if (text.empty() || unicode::length(text) > most_characters) {
    mail_.send_error(player.mailbox, "bad_text", fmt::format("say from 1 to {} characters", most_characters));
    return;
  }
  if (std::exchange(player.last_spoke, zone_.now) != zone_.now) player.bytes_said = 0;
  player.bytes_said += text.size();
  if (player.bytes_said > most_said_bytes) {
    mail_.send_error(player.mailbox, "too_fast", "that is too much to say at once");
    return;
  }
  broadcast(player, player.name.view(), text, false);
}

void Chat::broadcast(const world::ObjectHead& speaker, std::string_view name, std::string_view text,
                     bool scripted) {
  std::optional<Mail::Letter> letter;
  nearby_.visit_players(population_.position_of(speaker), zone_.rules.view_radius,
                        [&](Player& listener, Vec) {
                          if (scripted && listener.mailbox.bytes >= most_mail_bytes) {
                            zone_.refuse("scripts shout more in one tick than a player can be sent");
                            return;
                          }
                          if (!letter) {
                            wire::Chat& chat = *message_.mutable_chat();
                            chat.set_id(world::HandleTable::short_id(speaker.id));
                            chat.mutable_name()->assign(name);
                            chat.mutable_text()->assign(text);
                            letter = mail_.write(message_);
                          }
                          mail_.deliver(listener.mailbox, *letter);
                        });
}

void add_chat_instructions(script::InstructionSet& set) {
  set.add({.name = "shout",
           .parameters = {script::parameter::input("text")},
           .summary = "Speaks to every player in view, as chat.",
           .function = builtin<shout>});
}

}  // namespace passerby::sim
