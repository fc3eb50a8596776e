#include "sim/features/copies/copy_chooser.hpp"

namespace passerby::sim {

class CopyChooser::Choice {
 public:
  Choice(Directory& directory, const std::string& map, std::uint32_t copies) : directory_(directory) {
    for (std::uint32_t copy = 1; copy <= copies; ++copy)
      zones_.push_back(records::address::copy_name(map, copy));
  }

  /// 0 if they are in none.
  [[nodiscard]] std::uint32_t copy_of(CharacterId character) const {
    const Directory::Entry* player = directory_.find(character);
    const auto found = player == nullptr ? zones_.end() : std::ranges::find(zones_, player->zone);
    return found == zones_.end() ? 0 : static_cast<std::uint32_t>(found - zones_.begin() + 1);
  }

  [[nodiscard]] std::size_t players_in(std::uint32_t copy) const {
    const auto found = directory_.occupancy().find(zones_[copy - 1]);
    return found == directory_.occupancy().end() ? 0 : found->second;
  }

  /// The first one's that has fewer players than `limit`, or 0.
  [[nodiscard]] std::uint32_t beside_any_of(const std::vector<CharacterId>& friends,
                                            std::size_t limit) const {
    for (const CharacterId each : friends) {
      if (const std::uint32_t copy = copy_of(each); copy != 0 && players_in(copy) < limit) return copy;
    }
    return 0;
  }

 private:
  Directory& directory_;
  std::vector<std::string> zones_;
};

void CopyChooser::plug_into(RealmHooks& hooks) {
  using Envelope = records::Envelope;
  // In a cluster, copies outlast the realm.
  hooks.starting.subscribe([this](const records::Recovery&) {
    for (const std::string& zone : content_->zone_names()) {
      if (!records::address::is_room_name(zone) || !directory_.occupancy().contains(zone)) continue;
      variables_.follow(open_.emplace(records::address::zone(zone), 0).first->first);
    }
  });
  hooks.departed.subscribe([this](const records::Departed& departed) {
    departure_ = {CharacterId{departed.character().id()}, departed.copy(), departed.refused()};
  });
  hooks.seating.subscribe([this](CharacterId character, records::Seat& seat_to_be, records::Admit&) {
    seat(character, seat_to_be);
  });
  hooks.envelopes[Envelope::kOpened].subscribe(
      [this](const Envelope& it) { on_closed(it.from(), it.opened().read()); });
  hooks.envelopes[Envelope::kVacated].subscribe(
      [this](const Envelope& it) { on_closed(it.from(), it.vacated()); });
}

void CopyChooser::seat(CharacterId character, records::Seat& seat) {
  const std::string name = seat.zone();
  const ZoneMap* map = find_in(content_->maps, name);
  const std::uint32_t copy = map == nullptr || map->most_copies == 1 ? 1 : choose(character, name);
  departure_ = {};
  if (copy == 1) return;

  seat.set_zone(records::address::copy_name(name, copy));
  const std::string address = records::address::zone(seat.zone());
  if (open_.contains(address)) return;
  records::Envelope envelope = records::envelope_to(address);
  variables_.follow(address, *envelope.mutable_furnish() = records::furnishing_of_copy(name, copy));
  // One that is open already passes the order over, and so is sent the values by themselves too.
  variables_.follow(address);
  open_[address] = committer_.send(std::move(envelope));
}

std::uint32_t CopyChooser::choose(CharacterId character, const std::string& map) {
  const ZoneMap& rules = content_->maps.at(map);
  const Choice copies(directory_, map, rules.most_copies);
  const std::size_t most = content_->rules.most_players;
  const std::size_t crowded = std::min<std::size_t>(rules.copy_players, most);
  // Newcomers leave some room for those who want that very copy.
  const std::size_t full = std::min(crowded + std::max(crowded / 4, content_->rules.most_in_party), most);

  const Departure departure = departure_.character == character ? departure_ : Departure{};
  const std::uint32_t last = copies.copy_of(character);
  // A refusal by the map's own zone is final, so nobody goes round for ever.
  if (departure.was_refused && last != 0) return 1;
  if (const std::uint32_t asked = departure.asked_for; asked != 0 && asked <= rules.most_copies) {
    if (copies.players_in(asked) < full) return asked;
    if (const Directory::Entry* player = directory_.find(character))
      directory_.refuse(*player, {"copy_full", phrase("That copy of the map is full.")});
  }
  if (last != 0 && copies.players_in(last) <= most) return last;
  if (const std::uint32_t copy =
          parties_.has(character) ? copies.beside_any_of(parties_.members_with(character), full) : 0)
    return copy;
  if (const std::uint32_t copy =
          guilds_.has(character) ? copies.beside_any_of(guilds_.members_with(character), crowded) : 0)
    return copy;

  // The low ones fill first, so the high ones empty and close as the crowd goes.
  std::uint32_t emptiest = 1;
  for (std::uint32_t copy = 1; copy <= rules.most_copies; ++copy) {
    if (copies.players_in(copy) < crowded) return copy;
    if (copies.players_in(copy) < copies.players_in(emptiest)) emptiest = copy;
  }
  return emptiest;
}

void CopyChooser::on_closed(const std::string& address, std::uint64_t read) {
  const auto found = open_.find(address);
  // An order that it has not read yet will open it again.
  if (found == open_.end() || found->second > read) return;
  variables_.unfollow(address);
  open_.erase(found);
}

}  // namespace passerby::sim
