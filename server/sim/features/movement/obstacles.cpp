#include "sim/core/blueprint.hpp"
#include "sim/core/players/travel.hpp"
#include "sim/core/scripting/builtin.hpp"
#include "sim/features/movement/movement.hpp"

namespace passerby::sim {
namespace {

using namespace script::parameter;

constexpr std::int32_t furthest_push = 32;

template <bool Open>
Outcome set_open(Run& run, Call& call) {
  const Tile tile = Run::tile(call, 0);
  Ground& ground = run.zone().ground;
  if (!ground.terrain().area().contains(tile)) return Outcome::fail("the tile is off the map");
  if (ground.terrain().is_open(tile) == Open) return Outcome::next();
  run.weigh(Run::heavy / 8 + ground.set_open(tile, Open));
  // Whoever makes a patch stale pays for relabelling it, and an undo may do that again.
  run.journal().on_undo([&run, &ground, tile] { run.weigh(ground.set_open(tile, !Open)); });
  return Outcome::next();
}

Outcome if_blocked(Run& run, Call& call) {
  return run.zone().terrain().is_open(Run::tile(call, 0)) ? Outcome::next() : Outcome::jump(call.label(2));
}

Outcome jump_if_in_sight(Run& run, Vec there, script::Address label) {
  run.charge(static_cast<std::size_t>(std::min(distance(run.here(), there) / one_tile, 8192) / 4));
  return run.zone().terrain().has_sight(run.here(), there) ? Outcome::jump(label) : Outcome::next();
}

Outcome if_sees_tile(Run& run, Call& call) {
  return jump_if_in_sight(run, run.zone().centre_of(Run::tile(call, 0)), call.label(2));
}

Outcome if_reachable(Run& run, Call& call) {
  return run.zone().terrain().connects(run.zone().tile_of(run.here()), Run::tile(call, 0))
             ? Outcome::jump(call.label(2))
             : Outcome::next();
}

/// Tiles that scripts block and open, and what becomes of those who are on them.
struct Obstacles {
  ZoneContext& zone;
  Population& population;
  Travel& travel;
  Movement& movement;

  void plug_into(Hooks& hooks) const {
    hooks.phases.terrain.subscribe(this, &Obstacles::adapt_to_terrain);
    hooks.players.arrived.subscribe([this](Player& player, const records::Admit&) {
      if (!zone.is_closed()) free_if_stuck(player);
    });
  }

  Outcome if_sees(Run& run, Call& call) const {
    return jump_if_in_sight(run, population.position_of(run.object(call.object(0))), call.label(1));
  }

  bool is_stuck(const Character& character) const {
    return !zone.terrain().is_open(zone.tile_of(population.position_of(character)));
  }

  bool push_out(Character& character) const {
    const std::optional<Tile> open =
        zone.terrain().open_tile_near(population.position_of(character), furthest_push);
    if (open) {
      travel.teleport(character, zone.centre_of(*open));
    } else {
      movement.halt(character);
    }
    return open.has_value();
  }

  /// For a pile on a map that has shrunk.
  void keep_on_map(world::Row row) const {
    Vec& position = population.columns().position[row];
    if (zone.terrain().area().contains(zone.tile_of(position))) return;
    if (const std::optional<Tile> open = zone.terrain().open_tile_near(position, furthest_push))
      position = zone.centre_of(*open);
  }

  void adapt_to_terrain() const {
    const TileArea changed = zone.ground.take_changes();
    if (changed.size() == 0) return;
    const world::Columns& columns = population.columns();
    for (world::Row row = 0; row < columns.size(); ++row) {
      Character* character = as<Character>(columns.object[row]);
      if (columns.kind[row] == world::Kind::item) keep_on_map(row);
      if (character == nullptr || character->retired) continue;
      if (!is_stuck(*character)) {
        movement.reconsider(*character, changed);
      } else if (auto* player = as<Player>(character)) {
        free_if_stuck(*player);
      } else if (movement.of(*character).mode != Motion::Mode::standing) {
        // One that stands still may well be the door.
        push_out(*character);
      }
    }
  }

  void free_if_stuck(Player& player) const {
    if (is_stuck(player) && !push_out(player)) travel.send(player, zone.content().start);
  }
};

}  // namespace

void add_obstacle_instructions(Blueprint& blueprint) {
  script::InstructionSet& set = blueprint.add_zone_system<Obstacles>();
  set.begin_topic("Moving");
  set.add(
      {.name = "block",
       .parameters = {number("x"), number("y")},
       .can_fail = true,
       .summary =
           "Blocks a tile until the server stops. Players on it are moved off, and walkers find another way.",
       .example = "block 7, 7; ifblocked 7, 7, yes",
       .function = builtin<set_open<false>>});
  set.add({.name = "unblock",
           .parameters = {number("x"), number("y")},
           .can_fail = true,
           .summary = "Opens a tile, also one that the map blocks.",
           .example = "unblock 7, 7",
           .function = builtin<set_open<true>>});
  set.add({.name = "ifblocked",
           .parameters = {number("x"), number("y"), label()},
           .unwatched = Unwatched::is_harmless,
           .summary = "Jumps if the tile is blocked, or off the map.",
           .example = "ifblocked -1, 0, yes",
           .function = builtin<if_blocked>,
           .weight = weight::light});
  set.add({.name = "ifreachable",
           .parameters = {number("x"), number("y"), label()},
           .unwatched = Unwatched::is_harmless,
           .summary = "Jumps if a path leads from here to the tile. It takes no search.",
           .example = "ifreachable 19, 0, yes",
           .function = builtin<if_reachable>,
           .weight = weight::light});
  set.add(
      {.name = "ifsees",
       .parameters = {reference(), label()},
       .unwatched = Unwatched::is_harmless,
       .summary =
           "Jumps if no wall lies between here and the object, however far it is. Low walls do not count.",
       .example = "ifsees player, yes",
       .function = builtin<&Obstacles::if_sees>,
       .weight = weight::light});
  set.add({.name = "ifsees_tile",
           .parameters = {number("x"), number("y"), label()},
           .unwatched = Unwatched::is_harmless,
           .summary = "The same for a tile's centre. The tile itself may be blocked.",
           .example = "block 7, 3; ifsees_tile 9, 3, yes; jump no",
           .function = builtin<if_sees_tile>,
           .weight = weight::light});
}

}  // namespace passerby::sim
