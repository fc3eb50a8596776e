#include "sim/realm/realm.hpp"
#include "base/names.hpp"
#include "base/refusal.hpp"
#include "sim/orders/outcome.hpp"

#include <set>
#include <utility>

namespace passerby::sim {

Realm::Realm(ContentRef content, const records::Recovery& stored, Gateways gateways)
    : content_(std::move(content)),
      committer_(records::address::realm, stored, content_->rules.rate),
      variables_(content_, stored, committer_, output_),
      guilds_(content_, stored, committer_, directory_),
      post_(stored, committer_, directory_, output_),
      instances_(content_, stored, committer_, directory_, variables_),
      roster_(
          content_, stored, committer_, output_, directory_, instances_,
          [this](CharacterId each) { return affiliation_of(each); }, gateways) {
  parties_.recover(stored);
  // In a cluster, every zone that there ever was runs somewhere, and answers for itself.
  if (gateways == Gateways::many) return;
  // An order to admit a character must not wait for a removed map to return: the character moves on.
  std::set<std::string> gone;
  for (const records::Envelope& envelope : stored.outbox()) gone.insert(envelope.to());
  for (const auto& [name, map] : content_->maps) gone.erase(records::address::zone(name));
  for (std::size_t room = 0; room < instances_.room_count(); ++room)
    gone.erase(records::address::zone(records::address::room_name(room)));
  for (const records::Envelope& envelope : stored.outbox()) {
    // If the zone carried it out after all, that is stored, and this answer is passed over.
    if (envelope.has_order() && gone.contains(envelope.to())) miss_order(committer_, envelope.order());
  }
  for (const std::string& address : gone) committer_.blank_out(address);
}

void Realm::reload(ContentRef content) {
  const ContentRef old = std::exchange(content_, std::move(content));
  for (const auto& [name, map] : content_->maps) {
    if (!old->maps.contains(name)) variables_.follow(records::address::zone(name));
  }
  for (const auto& [name, map] : old->maps) {
    if (!content_->maps.contains(name)) variables_.unfollow(records::address::zone(name));
  }
  if (!std::ranges::equal(old->guild_ranks, content_->guild_ranks, {}, &GuildRank::name, &GuildRank::name))
    guilds_.on_reload();
}

void Realm::step(const RealmInput& input, RealmOutput& output) {
  ++now_.number;
  chat_.begin_tick();
  parties_.begin_tick(now_);
  roster_.begin_tick(now_);
  committer_.acknowledge(input.stored_commit());
  for (const records::Envelope& envelope : input.envelopes()) {
    if (committer_.accept(envelope, output_.envelopes)) open(envelope);
  }
  for (const records::Loaded& loaded : input.loaded()) roster_.on_loaded(loaded);

  for (const records::LookedUp& answer : input.looked_up()) post_.on_looked_up(answer);
  for (const CharacterId character : directory_.take_comings_and_goings()) {
    parties_.on_coming_or_going(character);
    post_.on_coming_or_going(character);
  }
  if (now_.number % content_->rules.rate.per_second == 0) post_.retry_lookups();
  instances_.close_expired(now_);
  instances_.answer_requests(now_);
  output_.rooms = instances_.room_count();
  if (committer_.is_idle()) {
    tell_zones_of_affiliations();
    variables_.tell_zones(now_);
    output_.commit = committer_.cut(now_);
  }
  committer_.resend(now_, output_.envelopes);
  output = std::exchange(output_, {});
}

void Realm::open(const records::Envelope& envelope) {
  switch (envelope.body_case()) {
    case records::Envelope::kLoggedIn: roster_.on_login(envelope.logged_in()); break;
    case records::Envelope::kAttendance: roster_.on_attendance(envelope.attendance()); break;
    case records::Envelope::kDisconnected: roster_.on_disconnect(envelope.disconnected()); break;
    case records::Envelope::kDeparted: roster_.on_departure(envelope.from(), envelope.departed()); break;
    case records::Envelope::kOpened:
      variables_.on_opened(envelope.from());
      instances_.on_opened(envelope.from(), envelope.opened());
      roster_.on_opened(envelope.from(), envelope.opened());
      break;
    case records::Envelope::kRequest: obey(envelope.request()); break;
    case records::Envelope::kOrder: obey(envelope.order()); break;
    case records::Envelope::kAnnouncement: chat_.broadcast(envelope); break;
    case records::Envelope::kLetter: post_.accept(envelope.letter()); break;
    case records::Envelope::kInstanceRequest:
      instances_.on_request(envelope.from(), envelope.instance_request(), now_);
      break;
    case records::Envelope::kVacated: instances_.on_vacated(envelope.from(), envelope.vacated()); break;
    case records::Envelope::kCloseInstance: instances_.close(envelope.close_instance()); break;
    case records::Envelope::kWorldChanges: variables_.apply(envelope.from(), envelope.world_changes()); break;
    case records::Envelope::kWorldVersion:
      variables_.on_version(envelope.from(), envelope.world_version());
      break;
    default: break;
  }
}

void Realm::obey(const records::Request& request) {
  Directory::Entry* player = directory_.find(CharacterId{request.character()});
  wire::ClientMessage command;
  if (player == nullptr || !command.ParseFromString(request.command())) return;
  try {
    if (command.has_chat()) chat_.say(*player, command.chat());
    if (command.has_party()) parties_.obey(*player, command.party());
    if (command.has_guild()) guilds_.obey(*player, command.guild());
  } catch (const Refusal& refusal) {
    directory_.tell(*player, wire::error(refusal.code(), refusal.what()));
  }
  if (!command.has_ignore()) return;
  player->ignored.erase(name_key(command.ignore().name()));
  if (!command.ignore().stop()) player->ignored.insert(name_key(command.ignore().name()));
  roster_.store_seat_of(player->account);
}

void Realm::obey(const records::Order& order) try {
  const CharacterId character{order.character()};
  if (order.has_erase()) {
    erase(order.erase());
    answer_order(committer_, order, "it is deleted");
  } else if (const Directory::Entry* player = directory_.find(character)) {
    records::Envelope envelope = records::envelope_to(records::address::zone(player->zone));
    *envelope.mutable_order() = order;
    committer_.send(std::move(envelope));
  } else if (const world::ItemDefinition* item = find_in(content_->items, order.give().item())) {
    post_.send_gift(character, *item, order.give().count(), order.unix_time());
    answer_order(committer_, order, "they are not online, and will find it in their mail");
  } else {
    throw Refusal("not_online", "they are not online");
  }
} catch (const Refusal& refusal) {
  refuse_order(committer_, order, refusal);
}

void Realm::erase(const records::Order::Erasure& erasure) {
  const AccountId account{erasure.account()};
  if (roster_.has(account))
    throw Refusal("still_online",
                  "the account is banned, but its character has yet to leave the world; try again");
  for (const std::uint64_t character : erasure.characters()) {
    parties_.forget(CharacterId{character});
    guilds_.forget(CharacterId{character});
    post_.forget(CharacterId{character});
  }
  committer_.erase_account(account);
}

records::Affiliation Realm::affiliation_of(CharacterId character) const {
  records::Affiliation affiliation;
  affiliation.set_character(raw(character));
  parties_.describe(character, affiliation);
  guilds_.describe(character, affiliation);
  return affiliation;
}

void Realm::tell_zones_of_affiliations() {
  for (const CharacterId character : directory_.take_changed()) {
    const Directory::Entry* player = directory_.find(character);
    if (player == nullptr) continue;
    records::Envelope envelope = records::envelope_to(records::address::zone(player->zone));
    *envelope.mutable_affiliation() = affiliation_of(character);
    committer_.send(std::move(envelope));
  }
}

}  // namespace passerby::sim
