#include "sim/scripting/builtin.hpp"

namespace passerby::sim {
namespace {

using namespace script::parameter;

Outcome walk(Run& run, Call& call) {
  if (call.resumed()) {
    return run.task->fulfilled ? Outcome::next()
                               : Outcome::fail("no path leads there, or the walk was cut short");
  }
  run.weigh(Run::heavy);
  run.journal().on_commit([&run, &npc = run.self(), goal = Run::tile(call, 0)] {
    const bool under_way = run.systems.movement.walk_to(npc, goal);
    run.task->fulfilled = false;
    under_way ? npc.motion.walkers.push_back(*run.task) : run.systems.scheduler.wake_next_tick(*run.task);
  });
  return Outcome::await();
}

Outcome steer(Run& run, Call& call) {
  const Tile direction = Run::tile(call, 0);
  run.weigh(Run::heavy);
  run.journal().on_commit(
      [&run, &npc = run.self(), direction] { run.systems.movement.steer(npc, {direction.x, direction.y}); });
  return Outcome::next();
}

Outcome teleport(Run& run, Call& call) {
  Character* character = as<Character>(&run.object(call.object(0)));
  if (character == nullptr) throw Fault("an item cannot be teleported");
  const std::optional<Vec> spot = run.open_spot(call, 1);
  if (!spot) return Outcome::fail("the tile is blocked");
  run.weigh(Run::heavy);
  run.journal().on_commit([&run, character, to = *spot] { run.systems.travel.teleport(*character, to); });
  return Outcome::next();
}

Outcome if_blocked(Run& run, Call& call) {
  return run.zone().map.terrain.is_open(Run::tile(call, 0)) ? Outcome::next() : Outcome::jump(call.label(2));
}

}  // namespace

void add_movement_instructions(script::InstructionSet& set) {
  set.add(
      {.name = "walk",
       .parameters = {input("x"), input("y")},
       .can_fail = true,
       .summary =
           "Walks to the tile and waits to arrive. Fails if there is no path, or another move takes over.",
       .function = builtin<walk>});
  set.add({.name = "steer",
           .parameters = {input("dx"), input("dy")},
           .summary = "Keeps walking in a direction from the end of this run. `steer 0, 0` stops.",
           .function = builtin<steer>});
  set.add({.name = "teleport",
           .parameters = {input("ref"), input("x"), input("y")},
           .can_fail = true,
           .summary = "Puts an NPC or a player on a tile of this zone, at the end of this run.",
           .function = builtin<teleport>});
  set.add({.name = "ifblocked",
           .parameters = {input("x"), input("y"), label()},
           .summary = "Jumps if the tile is blocked, or off the map.",
           .function = builtin<if_blocked>});
}

}  // namespace passerby::sim
