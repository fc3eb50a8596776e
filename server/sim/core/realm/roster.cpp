#include "sim/core/realm/roster.hpp"

#include <fmt/core.h>

#include <utility>

namespace passerby::sim {
namespace {

bool is_in(const std::optional<records::Seat>& seat, const std::string& address) {
  return seat && records::address::zone(seat->zone()) == address;
}

}  // namespace

void Roster::recover(const records::Recovery& stored) {
  for (const records::Entry& entry : stored.entries()) {
    if (!entry.has_seat()) continue;
    const AccountId account{entry.seat().account()};
    if (gateways_ == Gateways::many && entry.seat().character() != 0) {
      resume(entry.seat());
    } else if (gateways_ == Gateways::many || content_->maps.contains(entry.seat().zone()) ||
               records::address::is_room_name(entry.seat().zone())) {
      // Its connection is gone, but the order to admit it may still be on its way.
      evict(present_[account] = {.account = account, .seat = entry.seat()});
    } else {
      committer_.erase(entry.key());
    }
  }
}

void Roster::on_login(const records::LoggedIn& login) {
  const AccountId account{login.account()};
  const auto [entry, is_new] = present_.try_emplace(account, Presence{account});
  Presence& presence = entry->second;
  if (presence.connection && SessionId{login.session()} < presence.session)
    return dismiss(ConnectionId{login.connection()}, "replaced", logged_in_elsewhere);
  presence.session = SessionId{login.session()};
  // On the same connection, it is a change of character.
  if (presence.connection != ConnectionId{login.connection()})
    dismiss(presence, "replaced", logged_in_elsewhere);
  presence.connection = ConnectionId{login.connection()};
  presence.character = CharacterId{login.character()};
  // Later than the last, whatever the two nodes' clocks say.
  presence.login_unix_ms = std::max(login.unix_ms(), presence.login_unix_ms + 1);
  presence.heard = now_;
  presence.language = login.language();
  evict(presence);
  presence.is_logging_in = true;
  is_new ? proceed(presence, std::nullopt) : unpark(presence);
}

void Roster::on_disconnect(const records::Disconnected& disconnect) {
  const auto entry = present_.find(AccountId{disconnect.account()});
  if (entry == present_.end() || entry->second.connection != ConnectionId{disconnect.connection()}) return;
  lose_connection(entry->second);
}

void Roster::lose_connection(Presence& presence) {
  presence.connection.reset();
  evict(presence);
  unpark(presence);
}

void Roster::unpark(Presence& presence) {
  if (std::exchange(presence.is_parked, false)) proceed(presence, std::nullopt);
}

void Roster::on_loaded(AccountId account, const records::Answer& answer) {
  const auto entry = present_.find(account);
  if (entry == present_.end() || entry->second.seat) return;
  if (!answer.has_character())
    dismiss(entry->second, "unavailable", phrase("Your character could not be loaded. Try again."));
  hooks_.loaded.raise(answer);
  proceed(entry->second, answer.character());
}

void Roster::on_departure(const std::string& from, const records::Departed& departed) {
  const auto entry = present_.find(AccountId{departed.character().account()});
  if (entry == present_.end()) return;
  Presence& presence = entry->second;
  if (!is_in(presence.seat, from) || presence.seat->admission() != departed.admission()) return;
  const records::Seat seat = *presence.seat;
  unseat(presence);
  presence.epoch = departed.epoch();
  presence.bounces = departed.bounces();

  records::Character character = departed.character();
  hooks_.departed.raise(departed);
  // The newer login took over in the zone, and so this is only a journey.
  if (presence.connection == ConnectionId{departed.connection()} &&
      CharacterId{character.id()} == presence.character)
    presence.is_logging_in = false;
  // Whoever a room turns back has their place outside, or gets another copy of the map.
  const bool is_shut_out = departed.refused() && !records::address::is_room_name(seat.zone());
  if (departed.refused() && seat.has_origin()) {
    *character.mutable_place() = seat.origin();
  } else if (is_shut_out && CharacterId{character.id()} == presence.character) {
    dismiss(presence, "zone_full", phrase("The place where you are is full. Try again later."));
  }
  proceed(presence, std::move(character), departed);
}

void Roster::on_opened(const std::string& from, const records::Opened& opened) {
  for (auto next = present_.begin(); next != present_.end();) {
    Presence& presence = (next++)->second;
    if (!is_in(presence.seat, from) || presence.seat->admission() > opened.read()) continue;
    unseat(presence);
    proceed(presence, std::nullopt);
  }
}

void Roster::proceed(Presence& presence, std::optional<records::Character> at_hand,
                     const records::Departed& journey) {
  presence.is_parked = is_in_doubt(presence);
  if (presence.is_parked) return;
  const bool is_wanted = presence.connection && at_hand && CharacterId{at_hand->id()} == presence.character;
  if (is_wanted) return admit(presence, std::move(*at_hand), journey);
  // One who is only being read again stays online, and so keeps their party.
  if (presence.listed && (!presence.connection || presence.listed != presence.character))
    directory_.leave(*std::exchange(presence.listed, std::nullopt));
  if (!presence.connection) {
    present_.erase(AccountId{presence.account});
  } else {
    records::Query query;
    query.set_character(raw(presence.character));
    store_.ask(std::move(query), [this, account = presence.account](const records::Answer& answer, Task*) {
      on_loaded(account, answer);
    });
  }
}

void Roster::admit(Presence& presence, records::Character character, const records::Departed& journey) {
  const bool is_new = !character.has_place();
  if (presence.is_logging_in && !presence.language.empty()) character.set_language(presence.language);
  if (const std::string* renamed = find_in(content_->renames.maps, character.place().zone()))
    character.mutable_place()->set_zone(*renamed);
  if (!can_stand_at(character.place())) {
    if (character.has_place()) {
      output_.log.push_back(
          {LogLine::Kind::warning, fmt::format("{} goes to the start: their place in '{}' is gone",
                                               character.name(), character.place().zone())});
    }
    *character.mutable_place() = to_record(content_->start);
  }
  records::Seat& seat = presence.seat.emplace();
  seat.set_account(raw(presence.account));
  seat.set_zone(character.place().zone());
  seat.set_connection(raw(*presence.connection));
  seat.set_login_unix_ms(presence.login_unix_ms);
  seat.set_session(raw(presence.session));
  if (journey.has_origin()) *seat.mutable_origin() = journey.origin();

  records::Envelope envelope;
  records::Admit& order = *envelope.mutable_admit();
  hooks_.seating.raise(presence.character, seat, order);
  envelope.set_to(records::address::zone(seat.zone()));
  seat.set_occupant(character.id());
  seat.set_map((order.has_inside() ? order.inside() : character.place()).zone());
  order.set_is_new(is_new);
  order.set_connection(seat.connection());
  order.set_epoch(presence.epoch);
  order.set_bounces(presence.bounces);
  order.mutable_turn()->set_epoch(committer_.epoch());
  order.mutable_turn()->set_number(++admissions_);
  order.set_login(std::exchange(presence.is_logging_in, false));
  if (presence.listed && presence.listed != presence.character) directory_.leave(*presence.listed);
  presence.listed = presence.character;
  directory_.enter(character, seat.zone(), *presence.connection);
  hooks_.admitting.raise(presence.character, order);
  *order.mutable_character() = std::move(character);
  seat.set_admission(committer_.send(std::move(envelope)));
  store_seat_of(presence.account);
}

void Roster::store_seat_of(AccountId account) {
  const auto found = present_.find(account);
  if (found == present_.end() || !found->second.seat) return;
  const Presence& presence = found->second;
  records::Entry entry;
  entry.set_key(records::seat_key(raw(account)));
  records::Seat& seat = *entry.mutable_seat() = *presence.seat;
  if (const Directory::Entry* player =
          gateways_ == Gateways::many && presence.listed ? directory_.find(*presence.listed) : nullptr) {
    seat.set_character(raw(player->id));
    seat.set_name(player->name);
    seat.set_language(player->language);
    seat.mutable_ignored()->Assign(player->ignored.begin(), player->ignored.end());
  }
  committer_.put(entry);
}

void Roster::unseat(Presence& presence) {
  presence.seat.reset();

  committer_.erase(records::seat_key(raw(presence.account)));
}

void Roster::evict(Presence& presence) {
  if (!presence.seat) return;
  // Whatever the zone makes of it, the character's messages go to whoever wants them now.
  if (presence.listed)
    directory_.find(*presence.listed)->connection =
        presence.listed == presence.character ? presence.connection : std::nullopt;
  records::Envelope envelope = records::envelope_to(records::address::zone(presence.seat->zone()));
  records::Evict& order = *envelope.mutable_evict();
  order.set_connection(presence.seat->connection());
  if (presence.connection) {
    order.set_successor(raw(*presence.connection));
    order.set_character(raw(presence.character));
  }
  committer_.send(std::move(envelope));
}

void Roster::dismiss(Presence& presence, const char* code, PhraseView message) {
  const std::optional<ConnectionId> connection = std::exchange(presence.connection, std::nullopt);
  if (connection) dismiss(*connection, code, message);
}

void Roster::dismiss(ConnectionId connection, const char* code, PhraseView message) {
  records::Envelope envelope = records::envelope_to(records::address::gateway);
  envelope.mutable_dismiss()->set_connection(raw(connection));
  envelope.mutable_dismiss()->set_code(code);
  envelope.mutable_dismiss()->mutable_message()->assign(message.text);
  output_.envelopes.push_back(std::move(envelope));
}

bool Roster::can_stand_at(const records::Place& place) const {
  const ZoneMap* map = find_in(content_->maps, place.zone());
  return map != nullptr && map->terrain.is_open_at(position_of(place));
}

}  // namespace passerby::sim
