#include "sim/movement/walking.hpp"
#include "sim/scripting/builtin.hpp"

namespace passerby::sim {
namespace {

using namespace script::parameter;

Outcome walk(Run& run, Call& call) {
  if (call.resumed()) {
    return run.task->fulfilled ? Outcome::next()
                               : Outcome::fail("no path leads there, or the walk was cut short");
  }
  return start_walk(run, Run::tile(call, 0));
}

Outcome steer(Run& run, Call& call) {
  const Tile direction = Run::tile(call, 0);
  run.weigh(Run::heavy);
  run.journal().on_commit(
      [&run, &npc = run.self(), direction] { run.systems.movement.steer(npc, {direction.x, direction.y}); });
  return Outcome::next();
}

/// Two areas or zones that each send whoever comes to the other would hold a player for ever.
void count_bounce(Run& run, Player& player) {
  constexpr std::uint32_t most_bounces = 32;
  const Tick now = run.zone().now;
  const bool is_bounce = run.task->hops > 0 && now <= player.bounces.last + Ticks{2};
  if (is_bounce && player.bounces.count >= most_bounces)
    throw Fault("teleports keep triggering each other; this player has had {} in a row", most_bounces);
  run.journal().assign(player.bounces, {is_bounce ? player.bounces.count + 1 : 0, now});
}

/// To a point of the map that the operand at `map_index` names, or of this one. `locate` finds the point.
template <class Locator>
Outcome teleport_within(Run& run, const Call& call, std::size_t map_index, const Locator& locate) {
  Character* character = as<Character>(&run.object(call.object(0)));
  if (character == nullptr) throw Fault("an item cannot be teleported");
  const ZoneContext& zone = run.zone();
  const std::string_view name = call.size() > map_index ? call.text(map_index).view() : zone.name;
  const bool is_here = name == zone.name;
  if (!is_here && character->kind != world::Kind::player)
    throw Fault("only a player can be teleported to another map");
  const ZoneMap* map = is_here ? &zone.map() : find_in(zone.content().maps, name);
  if (map == nullptr) return Outcome::fail("there is no such map");
  const std::optional<Vec> point = locate(*map);
  if (!point) return Outcome::fail("the map has no object of that name");
  if (!(is_here ? zone.terrain() : map->terrain).is_open(tile_of(*point)))
    return Outcome::fail("the tile is blocked");

  if (auto* player = as<Player>(character)) count_bounce(run, *player);
  run.weigh(Run::heavy);
  if (is_here) {
    run.journal().on_commit([&run, character, to = *point] { run.systems.travel.teleport(*character, to); });
  } else {
    run.journal().on_commit([&run, player = as<Player>(character),
                             place = std::make_unique<Place>(Place{std::string(name), *point})] {
      run.systems.travel.send(*player, *place);
    });
  }
  return Outcome::next();
}

Outcome teleport(Run& run, Call& call) {
  return teleport_within(run, call, 3,
                         [&](const ZoneMap&) { return std::optional(centre_of(Run::tile(call, 1))); });
}

Outcome teleport_to(Run& run, Call& call) {
  return teleport_within(run, call, 2, [&](const ZoneMap& map) {
    const Vec* spot = find_in(map.spots, call.text(1).view());
    return spot == nullptr ? std::nullopt : std::optional(*spot);
  });
}

}  // namespace

void add_movement_instructions(script::InstructionSet& set) {
  set.begin_topic("Moving");
  set.add({.name = "walk",
           .parameters = {number("x"), number("y")},
           .can_fail = true,
           .waits = true,
           .summary =
               "Walks to the tile and waits to arrive. Fails if there is no path, or another move takes "
               "over. After four in a row with no path, the failure comes ever later, up to 2 s.",
           .example = "walk 7, 7; print x",
           .function = builtin<walk>});
  set.add({.name = "steer",
           .parameters = {number("dx"), number("dy")},
           .summary = "Keeps walking in a direction from the end of this run. `steer 0, 0` stops.",
           .example = "steer 1, 0; wait 1s; steer 0, 0",
           .function = builtin<steer>});
  set.add(
      {.name = "teleport",
       .parameters = {reference(), number("x"), number("y"), optional(name_of(category::map))},
       .can_fail = true,
       .summary = "Puts an NPC or a player on a tile, at the end of this run. Only a player can change maps.",
       .example = "teleport player, 7, 7; wait 1s; print player.x",
       .function = builtin<teleport>});
  set.add({.name = "teleport_to",
           .parameters = {reference(), string("spot"), optional(name_of(category::map))},
           .can_fail = true,
           .summary = "The same, to where the map has an object of that name.",
           .example = R"(teleport_to player, "well", "town")",
           .function = builtin<teleport_to>});
}

}  // namespace passerby::sim
