#include "sim/travel/travel.hpp"

#include "protocol/snapshot_codec.hpp"
#include "sim/commits/realm_messages.hpp"
#include "sim/items/item_messages.hpp"
#include "sim/notices/notices.hpp"

namespace passerby::sim {

using wire::snapshot::to_tiles;

Player* Travel::admit(const records::Envelope& envelope) {
  const records::Admit& order = envelope.admit();
  const records::Character& record = order.character();
  Player* player =
      population_.add_player(record, position_of(order.has_inside() ? order.inside() : record.place()),
                             ConnectionId{order.connection()});
  if (player == nullptr) {
    refuse_admission(committer_, envelope);
    return nullptr;
  }
  player->admission = envelope.sequence();
  player->turn = {order.turn().epoch(), order.turn().number()};
  player->bounces = {order.bounces(), zone_.now};
  player->epoch = order.epoch() + 1;
  player->allowances.restore(zone_, record);

  welcome(*player);
  // The realm admits only what is stored.
  mail_.send(player->mailbox, inventory_message(record));
  if (record.was_in_instance() && !zone_.is_instance()) {
    mail_.send(player->mailbox,
               notice_message("Your place inside is gone, so you are back where you went in.", "player"));
  }

  return player;
}

void Travel::log_out(Player& player) {
  player.logging_out = true;
  leave(player);
}

void Travel::linger(Player& player) {
  if (player.lingers_until) return;
  player.lingers_until = zone_.after(zone_.rules.longest_linger);
  player.assault.foe = ObjectId::none;
  movement_.halt(player);
  lingerers_.push_back(player.id);
}

void Travel::hand_over(Player& player, ConnectionId connection) {
  if (std::exchange(player.lingers_until, std::nullopt)) std::erase(lingerers_, player.id);
  population_.reconnect(player, connection);
  movement_.halt(player);
  player.assault.foe = ObjectId::none;
}

void Travel::welcome_again(Player& player) {
  player.clerk = ObjectId::none;
  player.mailbox = {};
  player.view_is_new = true;
  ++player.epoch;
  welcome(player);
  commits_.tell_once_stored(player, inventory_message(*player.record));
}

void Travel::release_lingerers() {
  std::erase_if(lingerers_, [this](ObjectId id) {
    Player* player = as<Player>(population_.find(id));
    if (player == nullptr) return true;
    if (zone_.now < std::min(player->standing.fights_until, *player->lingers_until)) return false;
    log_out(*player);
    return true;
  });
}

void Travel::teleport(Character& character, Vec to) {
  movement_.halt(character);
  population_.columns().position[character.row] = to;
  world::Marks& marks = population_.columns().marks[character.row];
  marks.teleported = true;
  // The corners of a walk before the jump lead nowhere now.
  marks.turned = false;
  if (auto* player = as<Player>(&character)) {
    player->wants_projectiles = true;
    wire::ServerMessage message;
    message.mutable_teleport()->set_x(to_tiles(to.x));
    message.mutable_teleport()->set_y(to_tiles(to.y));
    message.mutable_teleport()->set_epoch(++player->epoch);
    mail_.send(player->mailbox, message);
  }
}

void Travel::send(Player& player, const Place& place) {
  send_into(player, zone_.room_of(place.zone) != nullptr ? zone_.instance.instance() : 0, place);
}

void Travel::send_into(Player& player, std::uint64_t instance, const Place& place) {
  if (place.zone == zone_.name && instance == zone_.instance.instance())
    return teleport(player, place.position);
  player.exit = place;
  player.exit_instance = instance;
  leave(player);
}

void Travel::see_off() {
  for (Player* player : leaving_) {
    records::Envelope envelope = records::envelope_to(records::address::realm);
    records::Departed& departed = *envelope.mutable_departed();
    records::Character& record = *departed.mutable_character();
    record = commits_.record_of(*player);
    departed.set_epoch(player->epoch);
    if (player->bounces.last == zone_.now) departed.set_bounces(player->bounces.count);
    departed.set_admission(player->admission);
    if (!player->logging_out) departed.set_connection(raw(player->connection));
    if (player->exit) {
      // Where they stood before the step that took them away, or else where they came in from.
      if (!zone_.is_instance()) *record.mutable_place() = to_record({zone_.name, way_back(*player)});
      *departed.mutable_origin() = record.place();
      if (player->exit_instance != 0) departed.mutable_visit()->set_instance(player->exit_instance);
      *(departed.has_visit() ? departed.mutable_visit()->mutable_place() : record.mutable_place()) =
          to_record(*player->exit);
    } else if (zone_.is_instance()) {
      departed.mutable_visit()->set_instance(zone_.instance.instance());
      *departed.mutable_visit()->mutable_place() = to_record({zone_.name, population_.position_of(*player)});
    }
    committer_.save(record);
    const std::uint64_t departure = committer_.send(std::move(envelope));
    if (!player->logging_out) {
      transit_.add({player->connection, player->id, population_.position_of(*player), *player->record,
                    player->allowances, departure});
    }
    population_.retire(*player);
  }
  leaving_.clear();
}

Vec Travel::way_back(const Player& player) const {
  // To come back inside an area that leads into an instance would be to go straight in again.
  const bool is_from_an_area = player.exit_instance != 0 && zone_.now < player.doorstep_until;
  return is_from_an_area ? player.doorstep : population_.columns().last_position[player.row];
}

void Travel::welcome(Player& player) {
  const Vec position = population_.position_of(player);
  wire::ServerMessage message;
  wire::Welcome& welcome = *message.mutable_welcome();
  welcome.set_id(world::HandleTable::short_id(player.id));
  welcome.set_zone(zone_.name);
  welcome.set_instance(zone_.is_instance());
  welcome.set_x(to_tiles(position.x));
  welcome.set_y(to_tiles(position.y));
  welcome.set_rate(zone_.rules.rate.per_second);
  welcome.set_epoch(player.epoch);
  welcome.set_tick(zone_.tick_on_wire());
  mail_.send(player.mailbox, message);
  player.wants_projectiles = true;

  records::Envelope seated = records::envelope_to(records::address::gateway);
  seated.mutable_seated()->set_connection(raw(player.connection));
  seated.mutable_seated()->set_zone(zone_.host);
  seated.mutable_seated()->mutable_turn()->set_epoch(player.turn.first);
  seated.mutable_seated()->mutable_turn()->set_number(player.turn.second);
  zone_.output.envelopes.push_back(std::move(seated));
}

void Travel::leave(Player& player) {
  if (player.lingers_until) player.logging_out = true;
  if (!std::exchange(player.leaving, true)) leaving_.push_back(&player);
}

}  // namespace passerby::sim
