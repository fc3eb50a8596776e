#include "sim/core/players/travel.hpp"

#include "protocol/snapshot_codec.hpp"
#include "sim/core/commits/realm_messages.hpp"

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
  update(*player);
  hooks_.players.restoring.raise(*player);
  nearby_.forget();
  // A player is let in even if there is no room for their script. The log is told.
  std::ignore = binder_.attach(*player, zone_.content().player_behaviour);
  hooks_.players.arrived.raise(*player, order);
  if (zone_.is_closed()) evacuate(*player);
  return player;
}

void Travel::log_out(Player& player) {
  player.logging_out = true;
  leave(player);
}

void Travel::evict(const records::Evict& order) {
  // If the player has just left through a portal, the realm is about to hear so.
  Player* player = population_.player_admitted_on(ConnectionId{order.connection()});
  if (player == nullptr) return;
  if (player->leaving || !is_detained(*player)) return log_out(*player);

  hooks_.players.screen_lost.raise(*player);
  const bool is_taken_over = order.character() == player->record->id();
  if (is_taken_over || !player->lingers_until) hooks_.players.control_lost.raise(*player);
  if (is_taken_over) {
    if (std::exchange(player->lingers_until, std::nullopt)) std::erase(lingerers_, player->id);
    population_.reconnect(*player, ConnectionId{order.successor()});
    player->send_queue = {};
    welcome_again(*player);
  } else if (!player->lingers_until) {
    player->lingers_until = zone_.after(zone_.rules.longest_linger);
    lingerers_.push_back(player->id);
  }
}

bool Travel::is_detained(const Player& player) const {
  bool must_stay = false;
  hooks_.players.detaining.raise(player, must_stay);
  return must_stay;
}

void Travel::vacate(std::uint64_t order) {
  order_to_vacate_ = order;
  population_.for_each_player([this](world::Row row) {
    if (Player& player = population_.player_at(row); !player.leaving) send_outside(player);
  });
}

void Travel::update(Player& player) const {
  player.language = zone_.content().translations->nearest_to(player.record->language());
  hooks_.players.updating.raise(player);
}

void Travel::refresh(Player& player) {
  hooks_.players.screen_lost.raise(player);
  welcome_again(player);
}

void Travel::refresh_players_of(NodeId node) {
  population_.for_each_player([&](world::Row row) {
    Player& player = population_.player_at(row);
    if (records::epoch_of(raw(player.connection)) == raw(node)) refresh(player);
  });
}

void Travel::welcome_again(Player& player) {
  player.view_is_new = true;
  ++player.epoch;
  welcome(player);
  hooks_.players.welcomed_again.raise(player);
}

void Travel::release_lingerers() {
  std::erase_if(lingerers_, [this](ObjectId id) {
    Player* player = as<Player>(population_.find(id));
    if (player == nullptr) return true;
    if (zone_.now < *player->lingers_until && is_detained(*player)) return false;
    log_out(*player);
    return true;
  });
}

void Travel::teleport(Character& character, Vec to) {
  hooks_.teleporting.raise(character);
  population_.columns().position[character.row] = to;
  world::Marks& marks = population_.columns().marks[character.row];
  marks.teleported = true;
  // The corners of a walk before the jump lead nowhere now.
  marks.turned = false;
  if (auto* player = as<Player>(&character)) {
    wire::ServerMessage message;
    message.mutable_teleport()->set_x(to_tiles(to.x));
    message.mutable_teleport()->set_y(to_tiles(to.y));
    message.mutable_teleport()->set_epoch(++player->epoch);
    send_buffer_.send(player->send_queue, message);
  }
}

void Travel::send(Player& player, const Destination& destination) {
  if (destination.zone == zone_.id && destination.public_copy == 0)
    return teleport(player, destination.position);
  player.exit = destination;
  leave(player);
}

void Travel::evacuate(Player& player) {
  const Content& content = zone_.content();
  const std::string* renamed = find_in(content.renames.maps, zone_.id.map);
  if (renamed == nullptr || renamed->empty() || zone_.id.is_instance()) return send(player, content.start);
  send(player, Place{*renamed, population_.position_of(player)});
}

void Travel::raise_departures(const TickInput& input) {
  const auto loses_connection = [&](const Player& player) {
    return !input.has_leaving_node() || records::epoch_of(raw(player.connection)) == input.leaving_node();
  };
  if (input.is_moving()) {
    population_.for_each_player([&](world::Row row) {
      if (Player& player = population_.player_at(row); loses_connection(player)) log_out(player);
    });
  }
  // By index, since it may grow.
  for (std::size_t done = 0; done < leaving_.size();) raise_departure(*leaving_[done++]);
  for (Player* player : leaving_) hooks_.players.left.raise(*player);
  if (!input.closing() || input.is_moving()) return;
  population_.for_each_player([&](world::Row row) {
    Player& player = population_.player_at(row);
    if (player.leaving) return;
    player.logging_out = player.lingers_until || loses_connection(player);
    raise_departure(player);
  });
}

void Travel::raise_departure(Player& player) {
  scheduler_.run_owed(player);
  hooks_.players.leaving.raise(player);
  scheduler_.run_owed(player);
}

void Travel::see_off() {
  for (Player* player : leaving_) {
    records::Envelope envelope = records::envelope_to(records::address::realm);
    records::Departed& departed = *envelope.mutable_departed();
    records::Character& record = *departed.mutable_character();
    record = saves_.record_of(*player);
    departed.set_epoch(player->epoch);
    if (player->bounces.last == zone_.now) departed.set_bounces(player->bounces.count);
    departed.set_admission(player->admission);
    if (!player->logging_out) departed.set_connection(raw(player->connection));
    if (player->exit) {
      describe_exit(*player, departed);
    } else if (zone_.id.is_instance()) {
      departed.mutable_visit()->set_instance(raw(zone_.id.copy));
      *departed.mutable_visit()->mutable_place() =
          to_record({zone_.id.map, population_.position_of(*player)});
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

void Travel::describe_exit(const Player& player, records::Departed& departed) const {
  records::Place& stored = *departed.mutable_character()->mutable_place();
  // Where they stood before the step that took them away, or else where they came in from.
  if (!zone_.id.is_instance()) {
    Vec way_back = population_.columns().last_position[player.row];
    hooks_.players.choosing_way_back.raise(player, way_back);
    stored = to_record({zone_.id.map, way_back});
  }
  *departed.mutable_origin() = stored;
  const auto& [zone, position, public_copy] = *player.exit;
  departed.set_copy(public_copy);
  if (zone.is_instance()) departed.mutable_visit()->set_instance(raw(zone.copy));
  (zone.is_instance() ? *departed.mutable_visit()->mutable_place() : stored) =
      to_record({zone.map, position});
}

void Travel::welcome(Player& player) {
  const Vec position = population_.position_of(player);
  wire::ServerMessage message;
  wire::Welcome& welcome = *message.mutable_welcome();
  welcome.set_id(world::HandleTable::short_id(player.id));
  welcome.set_zone(zone_.id.map);
  welcome.set_instance(zone_.id.is_instance());
  if (!zone_.id.is_instance() && zone_.map().most_copies > 1) {
    welcome.set_copy(zone_.public_copy());
    welcome.set_copies(zone_.map().most_copies);
  }
  welcome.set_x(to_tiles(position.x));
  welcome.set_y(to_tiles(position.y));
  welcome.set_rate(zone_.rules.rate.per_second);
  welcome.set_epoch(player.epoch);
  welcome.set_tick(zone_.tick_on_wire());
  send_buffer_.send(player.send_queue, message);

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
