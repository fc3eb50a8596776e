#include "sim/core/blueprint.hpp"
#include "sim/core/players/travel.hpp"
#include "sim/core/scripting/builtin.hpp"
#include "sim/definitions/category.hpp"
#include "sim/features/movement/movement.hpp"

namespace passerby::sim {
namespace {

using namespace script::parameter;

/// Two areas or zones that each send whoever comes to the other would hold a player for ever.
void count_bounce(Run& run, Player& player) {
  constexpr std::uint32_t most_bounces = 32;
  const Tick now = run.zone().now;
  const bool is_bounce = run.task->hops > 0 && now <= player.bounces.last + Ticks{2};
  if (is_bounce && player.bounces.count >= most_bounces)
    throw Fault("teleports keep triggering each other; this player has had {} in a row", most_bounces);
  run.journal().assign(player.bounces, {is_bounce ? player.bounces.count + 1 : 0, now});
}

struct MovementInstructions {
  Travel& travel;
  Movement& movement;

  Outcome walk(Run& run, Call& call) const {
    if (call.resumed()) {
      return run.task->fulfilled ? Outcome::next()
                                 : Outcome::fail("no path leads there, or the walk was cut short");
    }
    return movement.start_walk(run, Run::tile(call, 0));
  }

  Outcome steer(Run& run, Call& call) const {
    const Tile direction = Run::tile(call, 0);
    run.weigh(Run::heavy);
    run.journal().on_commit(
        [this, &npc = run.self(), direction] { movement.steer(npc, {direction.x, direction.y}); });
    return Outcome::next();
  }

  /// To a point of the map that the operand at `map_index` names, or of this one. `locate` finds the point.
  template <class Locator>
  Outcome teleport_within(Run& run, const Call& call, std::size_t map_index, const Locator& locate) const {
    Character* character = as<Character>(&run.object(call.object(0)));
    if (character == nullptr) throw Fault("an item cannot be teleported");
    const ZoneContext& zone = run.zone();
    const std::string_view name = call.size() > map_index ? call.text(map_index).view() : zone.id.map;
    const bool is_here = name == zone.id.map;
    if (!is_here && character->kind != world::Kind::player)
      throw Fault("only a player can be teleported to another map");
    const ZoneMap* map = is_here ? &zone.map() : find_in(zone.content().maps, name);
    if (map == nullptr) return Outcome::fail("there is no such map");
    const std::optional<Vec> point = locate(*map);
    if (!point) return Outcome::fail("the map has no object of that name");
    if (!(is_here ? zone.terrain() : map->terrain).is_open_at(*point))
      return Outcome::fail("the tile is blocked");

    if (auto* player = as<Player>(character)) count_bounce(run, *player);
    run.weigh(Run::heavy);
    if (is_here) {
      run.journal().on_commit([this, character, to = *point] { travel.teleport(*character, to); });
    } else {
      run.journal().on_commit([this, player = as<Player>(character),
                               place = std::make_unique<Place>(Place{std::string(name), *point})] {
        travel.send(*player, *place);
      });
    }
    return Outcome::next();
  }

  Outcome teleport(Run& run, Call& call) const {
    return teleport_within(run, call, 3, [&](const ZoneMap& map) {
      return std::optional(map.terrain.centre_of(Run::tile(call, 1)));
    });
  }

  Outcome teleport_to(Run& run, Call& call) const {
    return teleport_within(run, call, 2, [&](const ZoneMap& map) {
      const Vec* spot = find_in(map.spots, call.text(1).view());
      return spot == nullptr ? std::nullopt : std::optional(*spot);
    });
  }
};

}  // namespace

void add_movement_instructions(Blueprint& blueprint) {
  script::InstructionSet& set = blueprint.add_zone_system<MovementInstructions>();
  set.begin_topic("Moving");
  set.add({.name = "walk",
           .parameters = {number("x"), number("y")},
           .can_fail = true,
           .waits = true,
           .unwatched = Unwatched::is_harmless,
           .summary =
               "Walks to the tile and waits to arrive. Fails if there is no path, or another move takes "
               "over. After four in a row with no path, the failure comes ever later, up to 2 s.",
           .example = "walk 7, 7; print x",
           .function = builtin<&MovementInstructions::walk>});
  set.add({.name = "steer",
           .parameters = {number("dx"), number("dy")},
           .summary = "Keeps walking in a direction from the end of this run. `steer 0, 0` stops.",
           .example = "steer 1, 0; wait 1s; steer 0, 0",
           .function = builtin<&MovementInstructions::steer>});
  set.add(
      {.name = "teleport",
       .parameters = {reference(), number("x"), number("y"), optional(name_of(category::map))},
       .can_fail = true,
       .summary = "Puts an NPC or a player on a tile, at the end of this run. Only a player can change maps.",
       .example = "teleport player, 7, 7; wait 1s; print player.x",
       .function = builtin<&MovementInstructions::teleport>});
  set.add({.name = "teleport_to",
           .parameters = {reference(), string("spot"), optional(name_of(category::map))},
           .can_fail = true,
           .summary = "The same, to where the map has an object of that name.",
           .example = R"(teleport_to player, "well", "town")",
           .function = builtin<&MovementInstructions::teleport_to>});
}

}  // namespace passerby::sim
