#include "sim/features/groups/groups.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/names.hpp"
#include "base/refusal.hpp"

namespace passerby::sim {
namespace {

constexpr std::size_t longest_request_bytes = 8192;

}  // namespace

void Groups::plug_into(Hooks& hooks) {
  hooks.components.add(memberships_);
  hooks.players.arrived.subscribe([this](Player& player, const records::Admit& order) {
    tie(player, order.affiliation());
    brief(player);
  });
  hooks.players.welcomed_again.subscribe(this, &Groups::brief);
  hooks.envelopes[records::Envelope::kAffiliation].subscribe(
      [this](const records::Envelope& envelope) { receive(envelope.affiliation()); });

  const auto obey = [this](const Command& command) {
    if (command.is_muted && command.message.guild().has_create()) throw muted();
    pass_on(command.player, command.message);
  };
  hooks.commands.add(wire::ClientMessage::kParty, Activity::speak, Affects::others, obey);
  hooks.commands.add(wire::ClientMessage::kGuild, Activity::speak, Affects::others, obey);
}

const Membership& Groups::membership_of(const world::ObjectHead& object) const {
  static const Membership none;
  const Player* player = as<Player>(&object);
  return player != nullptr && memberships_[*player] ? *memberships_[*player] : none;
}

void Groups::pass_on(Player& player, const wire::ClientMessage& command) {
  if (committer_.is_congested(zone_.now))
    throw Refusal("unavailable", phrase("The game is still saving. Try again."));
  records::Envelope envelope = request_for(*player.record, command);
  player.allowances.take_request(zone_, command.ByteSizeLong());
  committer_.send(std::move(envelope));
}

void Groups::brief(Player& player) {
  if (party_of(player) != 0) tell_party(player);
  if (membership_of(player).affiliation.guild() != 0) tell_guild(player);
}

void Groups::receive(const records::Affiliation& affiliation) {
  // One who has just left is told by the next zone.
  Player* player = population_.player_of(CharacterId{affiliation.character()});
  if (player == nullptr) return;
  const records::Affiliation before = membership_of(*player).affiliation;
  tie(*player, affiliation);
  if (before.party_state() != affiliation.party_state()) tell_party(*player);
  if (before.guild() == affiliation.guild() && before.guild_rank() == affiliation.guild_rank()) return;
  tell_guild(*player);
  const script::Value old_guild(static_cast<std::int64_t>(before.guild()));
  scheduler_.raise_at_once(player, {"guild_change", player->id, {&old_guild, 1}});
}

const std::vector<Player*>& Groups::companions(Player& player, Vec point) {
  companions_.assign(1, &player);
  if (party_of(player) == 0) return companions_;
  nearby_.visit_players(point, zone_.rules.view_radius, [&](Player& other, Vec) {
    if (&other != &player && party_of(other) == party_of(player) && !population_.marks_of(other).dead)
      companions_.push_back(&other);
  });
  return companions_;
}

void Groups::tie(Player& player, const records::Affiliation& affiliation) {
  memberships_[player].reset();
  if (affiliation.party() == 0 && affiliation.guild() == 0) return;
  memberships_[player] = std::make_unique<Membership>(Membership{affiliation});
  memberships_[player]->party.ParseFromString(affiliation.party_state());
}

records::Envelope Groups::request_for(const records::Character& character,
                                      const wire::ClientMessage& command) {
  if (command.ByteSizeLong() > longest_request_bytes)
    throw Refusal("bad_name", phrase("No name is that long."));
  records::Envelope envelope = records::envelope_to(records::address::realm);
  envelope.mutable_request()->set_character(character.id());
  envelope.mutable_request()->set_command(command.SerializeAsString());
  return envelope;
}

void Groups::tell_party(Player& player) {
  wire::ServerMessage message;
  *message.mutable_party() = membership_of(player).party;
  send_buffer_.send(player.send_queue, message);
}

void Groups::tell_guild(Player& player) {
  wire::ServerMessage message;
  wire::Guild& guild = *message.mutable_guild();
  guild.set_name(membership_of(player).affiliation.guild_name());
  guild.set_rank(membership_of(player).affiliation.guild_rank());
  send_buffer_.send(player.send_queue, message);
}

}  // namespace passerby::sim
