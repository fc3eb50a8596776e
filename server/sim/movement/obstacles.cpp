#include "sim/movement/obstacles.hpp"

#include "sim/scripting/builtin.hpp"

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
  const std::size_t cells = ground.set_open(tile, Open);
  run.journal().on_undo([&ground, tile] { ground.set_open(tile, !Open); });
  run.weigh(cells);
  // Any one door is allowed, however much it cuts off. A loop that slams it is not.
  run.charge(
      std::min<std::size_t>(cells / 16, static_cast<std::size_t>(run.zone().rules.instructions_per_run / 8)));
  return Outcome::next();
}

Outcome if_blocked(Run& run, Call& call) {
  return run.zone().terrain().is_open(Run::tile(call, 0)) ? Outcome::next() : Outcome::jump(call.label(2));
}

bool is_stuck(const Systems& systems, const Character& character) {
  return !systems.zone.terrain().is_open(tile_of(systems.population.position_of(character)));
}

bool push_out(Systems& systems, Character& character) {
  const std::optional<Tile> open =
      systems.zone.terrain().open_tile_near(systems.population.position_of(character), furthest_push);
  open ? systems.travel.teleport(character, centre_of(*open)) : systems.movement.halt(character);
  return open.has_value();
}

}  // namespace

void adapt_to_terrain(Systems& systems) {
  const TileArea changed = systems.zone.ground.take_changes();
  if (changed.size() == 0) return;
  const world::Columns& columns = systems.population.columns();
  for (world::Row row = 0; row < columns.size(); ++row) {
    Character* character = as<Character>(columns.object[row]);
    if (character == nullptr || character->retired) continue;
    if (!is_stuck(systems, *character)) {
      systems.movement.reconsider(*character, changed);
    } else if (auto* player = as<Player>(character)) {
      free_if_stuck(systems, *player);
    } else if (character->motion.mode != Motion::Mode::standing) {
      // One that stands still may well be the door.
      push_out(systems, *character);
    }
  }
}

void free_if_stuck(Systems& systems, Player& player) {
  if (is_stuck(systems, player) && !push_out(systems, player))
    systems.travel.send(player, systems.zone.content().start);
}

void add_obstacle_instructions(script::InstructionSet& set) {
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
           .summary = "Jumps if the tile is blocked, or off the map.",
           .example = "ifblocked -1, 0, yes",
           .function = builtin<if_blocked>});
}

}  // namespace passerby::sim
