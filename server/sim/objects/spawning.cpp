#include "sim/objects/spawning.hpp"

#include "sim/scripting/builtin.hpp"

namespace passerby::sim {
namespace {

using namespace script::parameter;

Npc* spawn_npc(Systems& systems, memory::Text name, ProgramId program, Vec position) {
  Npc* npc = systems.population.add_npc(std::move(name), position);
  if (npc == nullptr || program == ProgramId::none || systems.scheduler.animate(*npc, program)) return npc;
  systems.population.retire(*npc);
  return nullptr;
}

Outcome spawn(Run& run, Call& call) {
  ProgramId program = ProgramId::none;
  if (call.size() > 2 && !call.text(2).view().empty()) {
    const ProgramId* found = find_in(run.zone().content.scripts, call.text(2).view());
    if (found == nullptr) return Outcome::fail("there is no such script");
    program = *found;
  }
  const std::optional<Vec> position = run.open_spot(call, 3);
  if (!position) return Outcome::fail("the tile is blocked");
  return run.announce(call, spawn_npc(run.systems, run.as_name(call.value(1)), program, *position));
}

Outcome despawn(Run& run, Call& call) {
  world::ObjectHead& object = run.object(call.size() == 0 ? run.self_id() : call.object(0));
  if (object.kind == world::Kind::player) throw Fault("a player cannot be despawned");
  Population& population = run.systems.population;
  population.retire(object);
  run.journal().on_undo([&population, &object] { population.restore(object); });
  return Outcome::next();
}

Outcome choose_personality(Run& run, Call& /*call*/) {
  if (run.self().kind != world::Kind::npc) throw Fault("only an NPC has a personality");
  auto& npc = static_cast<Npc&>(run.self());
  const std::vector<world::Personality>& table = run.zone().content.personalities;
  std::int64_t total = 0;
  for (const world::Personality& each : table) total += each.weight;
  std::int64_t draw = run.zone().random.between(1, total);
  const world::Personality* chosen = table.data();
  for (; draw > chosen->weight; ++chosen) draw -= chosen->weight;
  run.charge(table.size() / 16);
  run.journal().assign(npc.personality, chosen);
  run.set_hp(npc, chosen->hp);
  run.set_speed(npc, chosen->speed);
  return Outcome::next();
}

}  // namespace

void place_map_npcs(Systems& systems) {
  for (const NpcPlacement& placement : systems.zone.map.npcs) {
    if (auto name = memory::Text::make(systems.zone.arena, placement.name)) {
      spawn_npc(systems, std::move(*name), placement.program, placement.position);
    } else {
      systems.zone.refuse_for_memory();
    }
  }
}

void add_spawning_instructions(script::InstructionSet& set) {
  set.add({.name = "spawn",
           .parameters = {output("ref"), input("name"), optional(name_of(category::script)),
                          optional(input("x")), input("y")},
           .can_fail = true,
           .summary =
               "Makes an NPC, here or on a tile. The script \"\" is none. Its fibers start after this run.",
           .function = builtin<spawn>});
  set.add({.name = "despawn",
           .parameters = {optional(input("ref"))},
           .summary = "Removes an NPC or an item, by default this NPC. Its fibers end after this run.",
           .function = builtin<despawn>});
  set.add({.name = "random_choose_personality",
           .summary = "Draws a personality from the game's table, and takes its hp and speed.",
           .function = builtin<choose_personality>});
}

}  // namespace passerby::sim
