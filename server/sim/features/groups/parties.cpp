#include "sim/features/groups/parties.hpp"

#include <algorithm>

#include "base/names.hpp"
#include "base/refusal.hpp"

namespace passerby::sim {

namespace {

std::string party_key(std::uint64_t id) {
  return "party/" + std::to_string(id);
}

}  // namespace

void Parties::plug_into(RealmHooks& hooks) {
  hooks.starting.subscribe(this, &Parties::recover);
  hooks.beginning.subscribe(this, &Parties::begin_tick);
  hooks.came_or_went.subscribe(this, &Parties::on_coming_or_going);
  hooks.erasing.subscribe(this, &Parties::forget);
  hooks.envelopes[records::Envelope::kHealths].subscribe(
      [this](const records::Envelope& envelope) { pass_on(envelope.healths()); });
  hooks.counting_time.subscribe([this](bool& is_counting) { is_counting |= !deserted_.empty(); });
  hooks.commanded.subscribe([this](Directory::Entry& player, const wire::ClientMessage& command) {
    if (command.has_party()) obey(player, command.party());
  });
}

void Parties::recover(const records::Recovery& stored) {
  for (const records::Entry& entry : stored.entries()) {
    if (!entry.has_party()) continue;
    Party& party = parties_[entry.party().id()] = {entry.party().id(), {}, entry.party().loot()};
    for (const records::Guild::Member& member : entry.party().members()) {
      party.members.push_back({CharacterId{member.character()}, member.name()});
      party_of_[party.members.back().id] = party.id;
    }
    settle(party);
  }
  // They do not know just when the server is back.
  constexpr std::chrono::seconds after_a_restart = std::chrono::minutes(10);
  for (auto& [party, ends] : deserted_)
    ends = std::max(ends, now_ + content_->rules.rate.covering(after_a_restart));
}

void Parties::begin_tick(Tick now) {
  now_ = now;
  for (auto next = deserted_.begin(); next != deserted_.end();) {
    const auto [party, ends] = *next++;
    if (now >= ends) dissolve(parties_.at(party));
  }
}

void Parties::obey(Directory::Entry& player, const wire::PartyOrder& order) {
  switch (order.order_case()) {
    case wire::PartyOrder::kInvite: {
      Directory::Entry& guest = directory_.require(order.invite());
      check_room(player, guest);
      return invitations_.add(player, guest);
    }
    case wire::PartyOrder::kDecline: return invitations_.decline(player, order.decline());
    case wire::PartyOrder::kAccept: {
      const Directory::Entry& host = invitations_.redeem(player.id, order.accept());
      join(host, player);
      return announce(player, {"joined", player.name, host.name});
    }
    case wire::PartyOrder::kLeave:
      announce(player, {"left", player.name});
      return remove(require(player.id), player.id);
    case wire::PartyOrder::kKick: {
      const Member kicked = *member_named(led_by(player.id), order.kick());
      announce(player, {"kicked", player.name, kicked.name});
      return remove(require(player.id), kicked.id);
    }
    case wire::PartyOrder::kPromote: {
      Party& party = led_by(player.id);
      std::iter_swap(party.members.begin(), member_named(party, directory_.require(order.promote()).name));
      announce(player, {"handed_over", player.name, party.members.front().name});
      return settle(party);
    }
    case wire::PartyOrder::kLoot:
      if (order.loot() != "turns" && order.loot() != "killer" && order.loot() != "free")
        throw Refusal("bad_message", R"(the rule for loot is "turns", "killer" or "free")");
      led_by(player.id).loot = order.loot();
      announce(player, {"loot", player.name, "", order.loot()});
      return settle(require(player.id));
    default: throw Refusal("bad_message", "the message holds no order that this server knows");
  }
}

void Parties::announce(const Directory::Entry& player, const GroupNews& news) {
  directory_.tell_once_stored(directory_.online_among(members_with(player.id)), news.of("party"));
}

void Parties::pass_on(const records::Healths& healths) {
  for (const records::Healths::Health& each : healths.members()) {
    const Directory::Entry* member = directory_.find(CharacterId{each.character()});
    if (member == nullptr || !has(member->id)) continue;
    wire::ServerMessage message;
    wire::PartyHealth& health = *message.mutable_party_health();
    health.set_name(member->name);
    health.set_zone(healths.map());
    health.set_hp(each.hp());
    health.set_max_hp(each.max_hp());
    directory_.tell(directory_.online_among(members_with(member->id)), message);
  }
}

void Parties::on_coming_or_going(CharacterId character) {
  if (Party* party = find(character)) settle(*party);
}

void Parties::forget(CharacterId character) {
  if (Party* party = find(character)) remove(*party, character);
}

void Parties::describe(CharacterId character, records::Affiliation& affiliation) const {
  const auto found = party_of_.find(character);
  if (found == party_of_.end()) return;
  const Party& party = parties_.at(found->second);
  wire::Party state;
  state.set_leader(party.members.front().name);
  state.set_loot(party.loot);
  for (const Member& member : party.members) {
    wire::Member& listed = *state.add_members();
    listed.set_name(member.name);
    listed.set_online(directory_.find(member.id) != nullptr);
  }
  affiliation.set_party(party.id);
  affiliation.set_party_state(state.SerializeAsString());
}

std::vector<CharacterId> Parties::members_with(CharacterId character) {
  std::vector<CharacterId> ids;
  for (const Member& member : require(character).members) ids.push_back(member.id);
  return ids;
}

Parties::Party* Parties::find(CharacterId character) {
  const auto found = party_of_.find(character);
  return found == party_of_.end() ? nullptr : &parties_.at(found->second);
}

Parties::Party& Parties::require(CharacterId character) {
  Party* party = find(character);
  if (party == nullptr) throw Refusal("no_party", phrase("You are in no party."));
  return *party;
}

Parties::Party& Parties::led_by(CharacterId character) {
  Party& party = require(character);
  if (party.members.front().id != character)
    throw Refusal("not_allowed", phrase("Only the party's leader may do that."));
  return party;
}

std::vector<Parties::Member>::iterator Parties::member_named(Party& party, std::string_view name) {
  const auto found = std::ranges::find(party.members, name_key(name),
                                       [](const Member& each) { return name_key(each.name); });
  if (found == party.members.end())
    throw Refusal("not_member", phrase("Nobody of that name is in the party."));
  return found;
}

void Parties::check_room(const Directory::Entry& host, const Directory::Entry& guest) {
  if (find(host.id) != nullptr && led_by(host.id).members.size() >= content_->rules.most_in_party)
    throw Refusal("no_room", phrase("The party is full."));
  if (find(guest.id) != nullptr) throw Refusal("already_member", phrase("Nobody can be in two parties."));
}

void Parties::join(const Directory::Entry& host, const Directory::Entry& guest) {
  check_room(host, guest);
  const auto [founded, is_new] = party_of_.try_emplace(host.id);
  if (is_new) founded->second = committer_.new_id();
  Party& party =
      parties_.try_emplace(founded->second, Party{founded->second, {{host.id, host.name}}}).first->second;
  party.members.push_back({guest.id, guest.name});
  party_of_[guest.id] = party.id;
  settle(party);
}

void Parties::remove(Party& party, CharacterId character) {
  std::erase_if(party.members, [&](const Member& each) { return each.id == character; });
  party_of_.erase(character);
  changed.raise(character);
  settle(party);
}

void Parties::settle(Party& party) {
  for (const Member& member : party.members) changed.raise(member.id);
  const auto online = std::ranges::find_if(
      party.members, [&](const Member& each) { return directory_.find(each.id) != nullptr; });
  if (party.members.size() <= 1) return dissolve(party);
  if (online == party.members.end()) {
    deserted_.try_emplace(party.id, now_ + content_->rules.rate.covering(content_->rules.reconnect_grace));
  } else {
    deserted_.erase(party.id);
    std::iter_swap(party.members.begin(), online);
  }
  store(party);
}

void Parties::dissolve(const Party& party) {
  deserted_.erase(party.id);
  for (const Member& member : party.members) party_of_.erase(member.id);
  committer_.erase(party_key(party.id));
  parties_.erase(std::uint64_t{party.id});
}

void Parties::store(const Party& party) {
  records::Entry entry;
  entry.set_key(party_key(party.id));
  entry.mutable_party()->set_id(party.id);
  entry.mutable_party()->set_loot(party.loot);
  for (const Member& member : party.members) {
    records::Guild::Member& stored = *entry.mutable_party()->add_members();
    stored.set_character(raw(member.id));
    stored.set_name(member.name);
  }
  committer_.put(entry);
}

}  // namespace passerby::sim
