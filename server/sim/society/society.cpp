#include "sim/society/society.hpp"

#include <fmt/core.h>
#include <algorithm>

#include "base/names.hpp"
#include "base/refusal.hpp"
#include "sim/chat/chat.hpp"

namespace passerby::sim {
namespace {

constexpr int most_ignored = 200;
constexpr std::size_t longest_request_bytes = 8192;

}  // namespace

void Society::say(const Speaker& speaker, const wire::ClientMessage& command) {
  Chat::check(command.chat().text());
  records::Envelope envelope = request_for(speaker.record, command);
  speaker.allowances.take_request(zone_, command.ByteSizeLong(), command.chat().channel() == "world");
  zone_.output.envelopes.push_back(std::move(envelope));
}

void Society::pass_on(Player& player, const wire::ClientMessage& command) {
  if (committer_.is_congested(zone_.now))
    throw Refusal("unavailable", "that must wait while saving is behind; try again");
  records::Envelope envelope = request_for(*player.record, command);
  player.allowances.take_request(zone_, command.ByteSizeLong());
  committer_.send(std::move(envelope));
}

void Society::ignore(Player& player, const wire::ClientMessage& command) {
  const wire::Ignore& order = command.ignore();
  check_name(order.name());
  const std::string key = name_key(order.name());
  auto& ignored = *player.record->mutable_ignored();
  if (!order.stop() && key == name_key(player.name.view()))
    throw Refusal("bad_name", "that is your own name");
  if (!order.stop() && !player.ignores(key) && ignored.size() == most_ignored)
    throw Refusal("no_room", fmt::format("you can ignore {} players at most", most_ignored));
  pass_on(player, command);
  ignored.erase(std::remove(ignored.begin(), ignored.end(), key), ignored.end());
  if (!order.stop()) *ignored.Add() = key;
  commits_.mark_unsaved(player);
  tell_ignored(player);
}

void Society::on_arrival(Player& player, const records::Affiliation& affiliation) {
  tie(player, affiliation);
  brief(player);
}

void Society::brief(Player& player) {
  if (player.party() != 0) tell_party(player);
  if (player.ties && player.ties->affiliation.guild() != 0) tell_guild(player);
  if (!player.record->ignored().empty()) tell_ignored(player);
}

void Society::receive(const records::Affiliation& affiliation) {
  // One who has just left is told by the next zone.
  Player* player = population_.player_of(CharacterId{affiliation.character()});
  if (player == nullptr) return;
  const records::Affiliation before = player->ties ? player->ties->affiliation : records::Affiliation();
  tie(*player, affiliation);
  if (before.party_state() != affiliation.party_state()) tell_party(*player);
  if (before.guild() != affiliation.guild() || before.guild_rank() != affiliation.guild_rank())
    tell_guild(*player);
}

void Society::receive(const records::Speech& speech) {
  wire::ServerMessage message;
  message.mutable_chat()->set_name(speech.name());
  message.mutable_chat()->set_text(speech.text());
  message.mutable_chat()->set_channel("world");
  audience_.send_speech(std::nullopt, message);
}

const std::vector<Player*>& Society::companions(Player& player, Vec point) {
  companions_.assign(1, &player);
  if (player.party() == 0) return companions_;
  nearby_.visit_players(point, zone_.rules.view_radius, [&](Player& other, Vec) {
    if (&other != &player && other.party() == player.party() && !population_.marks_of(other).dead)
      companions_.push_back(&other);
  });
  return companions_;
}

void Society::tie(Player& player, const records::Affiliation& affiliation) {
  player.ties.reset();
  if (affiliation.party() == 0 && affiliation.guild() == 0) return;
  player.ties = std::make_unique<Ties>(Ties{affiliation});
  player.ties->party.ParseFromString(affiliation.party_state());
}

records::Envelope Society::request_for(const records::Character& character,
                                       const wire::ClientMessage& command) {
  if (command.ByteSizeLong() > longest_request_bytes) throw Refusal("bad_name", "no name is that long");
  records::Envelope envelope = records::envelope_to(records::address::realm);
  envelope.mutable_request()->set_character(character.id());
  envelope.mutable_request()->set_command(command.SerializeAsString());
  return envelope;
}

void Society::tell_party(Player& player) {
  wire::ServerMessage message;
  *message.mutable_party() = player.ties ? player.ties->party : wire::Party();
  mail_.send(player.mailbox, message);
}

void Society::tell_guild(Player& player) {
  wire::ServerMessage message;
  wire::Guild& guild = *message.mutable_guild();
  if (player.ties) {
    guild.set_name(player.ties->affiliation.guild_name());
    guild.set_rank(player.ties->affiliation.guild_rank());
  }
  mail_.send(player.mailbox, message);
}

void Society::tell_ignored(Player& player) {
  wire::ServerMessage message;
  *message.mutable_ignored()->mutable_names() = player.record->ignored();
  mail_.send(player.mailbox, message);
}

}  // namespace passerby::sim
