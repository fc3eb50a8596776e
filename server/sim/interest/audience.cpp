#include "sim/interest/audience.hpp"

#include "base/names.hpp"

namespace passerby::sim {

void Audience::send_to(Player& player, const wire::ServerMessage& message, Overflow::Address address) {
  std::optional<Mail::Letter> letter;
  deliver(player, message, letter, address);
}

void Audience::send_within(Vec point, Millitiles radius, const wire::ServerMessage& message) {
  std::optional<Mail::Letter> letter;
  nearby_.visit_players(point, radius, [&](Player& player, Vec) { deliver(player, message, letter); });
}

void Audience::send_to_all(const wire::ServerMessage& message) {
  std::optional<Mail::Letter> letter;
  for (Player* player : nearby_.all_players()) deliver(*player, message, letter);
}

void Audience::send_speech(std::optional<Vec> point, const wire::ServerMessage& message) {
  const std::string speaker = name_key(message.chat().name());
  std::optional<Mail::Letter> letter;
  const auto tell = [&](Player& player, Vec /*position*/) {
    if (!player.ignores(speaker)) deliver(player, message, letter);
  };
  if (point) {
    nearby_.visit_players(*point, zone_.rules.view_radius, tell);
  } else {
    for (Player* player : nearby_.all_players()) tell(*player, {});
  }
  for (const Traveller& traveller : transit_.travellers()) {
    if ((!point || within(*point, traveller.position, zone_.rules.view_radius)) &&
        !records::ignores(traveller.record, speaker))
      zone_.output.packets.add_message(traveller.connection, message);
  }
}

void Audience::deliver(Player& player, const wire::ServerMessage& message,
                       std::optional<Mail::Letter>& letter, Overflow::Address address) {
  if (!letter) letter = mail_.write(message);
  if (Overflow::is_needed(player)) {
    weight_delivered_ += 4 + letter->size / 2;
    overflow_.add(player, mail_.read(*letter), address);
  } else {
    weight_delivered_ += 2 + letter->size / 16;
    mail_.deliver(player.mailbox, *letter);
  }
}

}  // namespace passerby::sim
