#include "sim/interest/audience.hpp"
#include "base/names.hpp"

namespace passerby::sim {
namespace {

constexpr std::size_t most_mail_bytes = std::size_t{64} << 10;

}  // namespace

void Audience::send_to(Player& player, const wire::ServerMessage& message) {
  std::optional<Mail::Letter> letter;
  deliver(player, message, letter, From::script);
}

void Audience::send_within(Vec point, Millitiles radius, const wire::ServerMessage& message) {
  std::optional<Mail::Letter> letter;
  nearby_.visit_players(point, radius,
                        [&](Player& player, Vec) { deliver(player, message, letter, From::script); });
}

void Audience::send_to_all(const wire::ServerMessage& message) {
  std::optional<Mail::Letter> letter;
  for (Player* player : nearby_.all_players()) deliver(*player, message, letter, From::script);
}

void Audience::send_speech(std::optional<Vec> point, const wire::ServerMessage& message) {
  const std::string speaker = name_key(message.chat().name());
  std::optional<Mail::Letter> letter;
  const auto tell = [&](Player& player, Vec /*position*/) {
    if (!player.ignores(speaker)) deliver(player, message, letter, From::player);
  };
  if (point) {
    nearby_.visit_players(*point, zone_.rules.view_radius, tell);
  } else {
    for (Player* player : nearby_.all_players()) tell(*player, {});
  }
}

void Audience::deliver(Player& player, const wire::ServerMessage& message,
                       std::optional<Mail::Letter>& letter, From sender) {
  if (sender == From::script && player.mailbox.bytes >= most_mail_bytes)
    return zone_.refuse("scripts send more in one tick than a player can be sent");
  if (!letter) letter = mail_.write(message);
  mail_.deliver(player.mailbox, *letter);
}

}  // namespace passerby::sim
