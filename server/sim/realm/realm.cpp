#include "sim/realm/realm.hpp"

#include <fmt/core.h>

#include <utility>

namespace passerby::sim {

void Realm::step(const RealmInput& input, RealmOutput& output) {
  for (const records::Envelope& envelope : input.envelopes()) {
    switch (envelope.body_case()) {
      case records::Envelope::kLoggedIn: on_login(envelope.logged_in()); break;
      case records::Envelope::kDisconnected: on_disconnect(envelope.disconnected()); break;
      case records::Envelope::kDeparted: on_departure(envelope.departed()); break;
      default: break;
    }
  }
  for (const records::Loaded& loaded : input.loaded()) on_loaded(loaded);
  output = std::exchange(output_, {});
}

void Realm::on_login(const records::LoggedIn& login) {
  const AccountId account{login.account()};
  const auto [entry, is_new] = present_.try_emplace(account);
  Presence& presence = entry->second;
  dismiss(presence, "replaced", "this account has logged in elsewhere");
  evict(presence);
  presence.connection = ConnectionId{login.connection()};
  presence.character = CharacterId{login.character()};
  if (is_new) output_.loads.push_back({account, presence.character});
}

void Realm::on_disconnect(const records::Disconnected& disconnect) {
  const auto entry = present_.find(AccountId{disconnect.account()});
  if (entry == present_.end() || entry->second.connection != ConnectionId{disconnect.connection()}) return;
  entry->second.connection.reset();
  evict(entry->second);
}

void Realm::on_loaded(const records::Loaded& loaded) {
  const auto entry = present_.find(AccountId{loaded.account()});
  if (entry == present_.end()) return;
  Presence& presence = entry->second;
  if (!loaded.has_character())
    dismiss(presence, "unavailable", "your character could not be read; try again");
  admit(presence, loaded.character(), 0);
  if (!presence.seat) present_.erase(entry);
}

void Realm::on_departure(const records::Departed& departed) {
  const auto entry = present_.find(AccountId{departed.character().account()});
  if (entry == present_.end()) return;
  Presence& presence = entry->second;
  const std::optional<Seat> seat = std::exchange(presence.seat, std::nullopt);
  if (!seat) return;

  records::Character character = departed.character();
  if (departed.refused() && seat->origin) {
    *character.mutable_place() = *seat->origin;
  } else if (departed.refused()) {
    dismiss(presence, "zone_full", "your zone is full; try again later");
  }
  admit(presence, std::move(character), departed.epoch());
  if (!presence.seat) {
    present_.erase(entry);
  } else if (departed.has_origin()) {
    presence.seat->origin = departed.origin();
  }
}

void Realm::admit(Presence& presence, records::Character character, std::uint32_t epoch) {
  if (!presence.connection) return;
  if (!can_stand_at(character.place())) {
    if (character.has_place()) {
      output_.log.push_back(
          {LogLine::Kind::warning, fmt::format("{} goes to the start: their place in '{}' is gone",
                                               character.name(), character.place().zone())});
    }
    *character.mutable_place() = to_record(content_.start);
  }
  presence.seat = Seat{.zone = character.place().zone(), .connection = *presence.connection};

  records::Envelope envelope = records::envelope_to(records::address::zone(presence.seat->zone));
  records::Admit& order = *envelope.mutable_admit();
  order.set_connection(raw(*presence.connection));
  order.set_epoch(epoch);
  *order.mutable_character() = std::move(character);
  output_.envelopes.push_back(std::move(envelope));
}

void Realm::evict(Presence& presence) {
  if (!presence.seat || std::exchange(presence.seat->evicting, true)) return;
  records::Envelope envelope = records::envelope_to(records::address::zone(presence.seat->zone));
  envelope.mutable_evict()->set_connection(raw(presence.seat->connection));
  output_.envelopes.push_back(std::move(envelope));
}

void Realm::dismiss(Presence& presence, const char* code, const char* message) {
  const std::optional<ConnectionId> connection = std::exchange(presence.connection, std::nullopt);
  if (!connection) return;
  records::Envelope envelope = records::envelope_to(records::address::gateway);
  envelope.mutable_dismiss()->set_connection(raw(*connection));
  envelope.mutable_dismiss()->set_code(code);
  envelope.mutable_dismiss()->set_message(message);
  output_.envelopes.push_back(std::move(envelope));
}

bool Realm::can_stand_at(const records::Place& place) const {
  const ZoneMap* map = find_in(content_.maps, place.zone());
  return map != nullptr && map->terrain.is_open(tile_of(position_of(place)));
}

}  // namespace passerby::sim
