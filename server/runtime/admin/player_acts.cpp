#include "base/spelling.hpp"
#include "content/numbers.hpp"
#include "runtime/admin/reach.hpp"
#include "runtime/inspection/objects.hpp"
#include "sim/systems.hpp"

namespace passerby::runtime::admin {
namespace {

std::vector<Json> players_of(const sim::Zone& zone) {
  std::vector<Json> rows;
  if (zone.is_vacant()) return rows;
  const sim::Population& population = zone.backstage().population;
  population.for_each_player([&](world::Row row) {
    const sim::Player& player = population.player_at(row);
    const Tile tile = tile_of(population.position_of(player));
    rows.push_back({{"name", player.name.view()},
                    {"account", player.record->account()},
                    {"zone", zone.backstage().zone.host},
                    {"x", tile.x},
                    {"y", tile.y},
                    {"connection", raw(player.connection)}});
  });
  return rows;
}

/// A player's zone and their socket may be on different nodes.
Json players_here(Reach& reach, const Call& call) {
  Json addresses = Json::array();
  if (call.by.outranks(store::Role::gm)) {
    for (const auto& some : reach.ask_every_gate([](Gate& gate) { return gate.connections().peers(); })) {
      for (const auto& [connection, address] : some) addresses.push_back({raw(connection), address});
    }
  }
  return {{"players", reach.ask_every_zone(players_of)}, {"addresses", addresses}};
}

Json list_players(Reach& reach, const Call& call) {
  std::vector<Json> players;
  std::map<ConnectionId, std::string> addresses;
  for (const Share& share : reach.gather(call)) {
    std::ranges::copy(share.get()["players"], std::back_inserter(players));
    for (const Json& pair : share.body["addresses"])
      addresses[ConnectionId{pair[0].get<std::uint64_t>()}] = pair[1];
  }
  std::ranges::sort(players, {}, [](const Json& row) -> const std::string& {
    return row["name"].get_ref<const std::string&>();
  });
  const bool sees_addresses = call.by.outranks(store::Role::gm);
  for (Json& row : players) {
    if (sees_addresses) row["address"] = addresses[ConnectionId{row["connection"].get<std::uint64_t>()}];
    row.erase("connection");
  }
  return {{"players", std::move(players)}};
}

Vec spot_named(const sim::ZoneMap& map, const std::string& place) {
  if (const Vec* spot = sim::find_in(map.spots, place)) return *spot;
  const std::size_t gap = std::min(place.find_first_of(" ,"), place.size());
  const auto x = content::parse_number<std::int32_t>(place.substr(0, gap), INT32_MIN, INT32_MAX);
  const auto y = content::parse_number<std::int32_t>(
      place.substr(std::min(place.find_first_not_of(" ,", gap), place.size())), INT32_MIN, INT32_MAX);
  if (!x || !y)
    throw Refusal("not_found", fmt::format("'{}' is neither X Y nor an object of that map{}", place,
                                           Guess(place).consider_keys(map.spots).hint()));
  if (!map.terrain.area().contains({*x, *y})) throw Refusal("blocked", "that is outside the map");
  return centre_of({*x, *y});
}

Json teleport_player(Reach& reach, const Call& call) {
  const sim::ContentRef content = reach.zones.content();
  const std::string zone = call["zone"];
  const sim::ZoneMap* map = sim::find_in(content->maps, zone);
  if (map == nullptr)
    throw Refusal("not_found",
                  "there is no map '" + zone + "'" + Guess(zone).consider_keys(content->maps).hint());
  const Vec position = spot_named(*map, call["place"]);
  if (!map->terrain.is_open(tile_of(position))) throw Refusal("blocked", "that tile is blocked");

  records::Order order;
  order.set_character(raw(reach.character(call["name"]).character));
  *order.mutable_teleport() = sim::to_record({zone, position});
  return done(reach.order(std::move(order)));
}

Json give_items(Reach& reach, const Call& call) {
  const sim::ContentRef content = reach.zones.content();
  const std::string item = call["item"];
  if (!content->items.contains(item))
    throw Refusal("not_found",
                  "there is no item '" + item + "'" + Guess(item).consider_keys(content->items).hint());
  const auto count =
      content::parse_number<std::int64_t>(call["count"].empty() ? "1" : call["count"], 1, INT64_MAX);
  if (!count) throw Refusal("bad_arguments", "the count must be a whole number, 1 or more");

  records::Order order;
  order.set_character(raw(reach.character(call["name"]).character));
  order.mutable_give()->set_item(item);
  order.mutable_give()->set_count(*count);
  return done(reach.order(std::move(order)));
}

}  // namespace

std::vector<Act> player_acts() {
  using enum store::Role;
  using enum Act::Audit;
  using enum Act::Lane;
  return {
      {"who", {}, moderator, none, slow, "Lists who is online", list_players, players_here},
      {"teleport",
       {"name", "zone", "place..."},
       gm,
       logged,
       in_order,
       "Sends a player to the tile X Y, or to a named object of the map",
       teleport_player},
      {"give",
       {"name", "item", "[count]"},
       gm,
       logged,
       in_order,
       "Puts new items in a player's bag, or mails them to one who is offline",
       give_items},
  };
}

}  // namespace passerby::runtime::admin
