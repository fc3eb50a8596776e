#include "base/spelling.hpp"
#include "content/numbers.hpp"
#include "runtime/admin/act_context.hpp"
#include "runtime/admin/paging.hpp"
#include "runtime/inspection/objects.hpp"
#include "sim/core/core.hpp"
#include "sim/zone.hpp"

namespace passerby::runtime::admin {
namespace {

std::vector<Json> players_of(const sim::Zone& zone) {
  std::vector<Json> rows;
  if (zone.is_vacant()) return rows;
  const sim::Population& population = zone.core().population;
  population.for_each_player([&](world::Row row) {
    const sim::Player& player = population.player_at(row);
    const Tile tile = zone.core().zone.tile_of(population.position_of(player));
    rows.push_back({{"name", player.name.view()},
                    {"account", player.record->account()},
                    {"zone", zone.core().zone.host},
                    {"x", tile.x},
                    {"y", tile.y}});
  });
  return rows;
}

std::vector<Json> attendees_of(Gate& gate) {
  std::vector<Json> rows;
  for (const Gate::Attendee& each : gate.attendees())
    rows.push_back({{"name", each.name},
                    {"account", raw(each.account)},
                    {"address", gate.connections().address_of(each.connection).to_string()}});
  return rows;
}

const std::string& name_in(const Json& row) {
  return row["name"].get_ref<const std::string&>();
}

/// In order of name: the page that the call asks for, and one more row if there is another page.
std::vector<Json> page_by_name(std::vector<Json> rows, const Call& call) {
  std::erase_if(rows, [after = call["after"]](const Json& row) { return name_in(row) <= after; });
  std::ranges::sort(rows, {}, name_in);
  rows.resize(std::min<std::size_t>(rows.size(), limit_of(call) + 1));
  return rows;
}

/// A player's zone and their socket may be on different nodes.
Json players_here(ActContext& context, const Call& call) {
  std::vector<Json> attendees;
  for (std::vector<Json>& some : context.ask_every_gate(&attendees_of))
    std::ranges::move(some, std::back_inserter(attendees));
  return {{"players", page_by_name(context.ask_every_zone(players_of), call)},
          {"attendees", page_by_name(std::move(attendees), call)}};
}

Json list_players(ActContext& context, const Call& call) {
  std::vector<Json> players;
  std::map<std::string, Json> attendees;
  for (const Share& share : context.gather(call)) {
    std::ranges::copy(share.get()["players"], std::back_inserter(players));
    for (const Json& row : share.body.value("attendees", Json::array())) attendees[name_in(row)] = row;
  }
  std::set<std::string> in_zones;
  for (const Json& row : players) in_zones.insert(name_in(row));
  for (const auto& [name, row] : attendees) {
    if (!in_zones.contains(name))
      players.push_back(
          {{"name", name}, {"account", row["account"]}, {"zone", nullptr}, {"x", nullptr}, {"y", nullptr}});
  }

  players = page_by_name(std::move(players), call);
  const bool has_more = players.size() > limit_of(call);
  if (has_more) players.pop_back();
  if (call.by.outranks(store::Role::gm)) {
    for (Json& row : players) {
      const auto attendee = attendees.find(name_in(row));
      row["address"] = attendee == attendees.end() ? Json("") : attendee->second["address"];
    }
  }
  Json answer{{"players", players}};
  if (has_more) answer["next"] = name_in(players.back());
  return answer;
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
  return map.terrain.centre_of({*x, *y});
}

Json teleport_player(ActContext& context, const Call& call) {
  const sim::ContentRef content = context.zones.content();
  const std::string zone = call["zone"];
  const sim::ZoneMap* map = sim::find_in(content->maps, zone);
  if (map == nullptr)
    throw Refusal("not_found",
                  "there is no map '" + zone + "'" + Guess(zone).consider_keys(content->maps).hint());
  const Vec position = spot_named(*map, call["place"]);
  if (!map->terrain.is_open_at(position)) throw Refusal("blocked", "that tile is blocked");

  records::Order order;
  order.set_character(raw(context.character(call["name"]).character));
  *order.mutable_teleport() = sim::to_record({zone, position});
  return context.order(call, std::move(order));
}

/// `Field` is that of the order which the items go into.
template <records::Order::Gift* (records::Order::*Field)()>
Json order_items(ActContext& context, const Call& call) {
  const sim::ContentRef content = context.zones.content();
  const std::string item = call["item"];
  if (!content->items.contains(item))
    throw Refusal("not_found",
                  "there is no item '" + item + "'" + Guess(item).consider_keys(content->items).hint());
  const auto count =
      content::parse_number<std::int64_t>(call["count"].empty() ? "1" : call["count"], 1, INT64_MAX);
  if (!count) throw Refusal("bad_arguments", "the count must be a whole number, 1 or more");

  records::Order order;
  order.set_character(raw(context.character(call["name"]).character));
  (order.*Field)()->set_item(item);
  (order.*Field)()->set_count(*count);
  return context.order(call, std::move(order));
}

Json list_items(ActContext& context, const Call& /*call*/) {
  Json items = Json::array();
  const sim::ContentRef content = context.zones.content();
  for (const auto& [key, item] : content->items) items.push_back({{"item", key}, {"name", item.name}});
  return {{"items", items}};
}

}  // namespace

std::vector<Act> player_acts() {
  using enum store::Role;
  using enum Act::Effect;
  using enum Act::Lane;
  return {
      {"who", {}, moderator, looks, slow, "Lists who is online", list_players, players_here, "players"},
      {"teleport",
       {"name", "zone", "place..."},
       gm,
       stores,
       in_order,
       "Sends a player to the tile X Y, or to a named object of the map",
       teleport_player},
      {"give",
       {"name", "item", "[count]"},
       gm,
       stores,
       in_order,
       "Puts new items in a player's bag, or mails them to one who is offline",
       order_items<&records::Order::mutable_give>},
      {"take",
       {"name", "item", "[count]"},
       gm,
       stores,
       in_order,
       "Destroys items in the bag of a player who is online",
       order_items<&records::Order::mutable_take>},
      {"items", {}, gm, looks, slow, "Lists the game's items", list_items},
  };
}

}  // namespace passerby::runtime::admin
