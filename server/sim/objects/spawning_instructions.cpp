#include "sim/scripting/builtin.hpp"

namespace passerby::sim {
namespace {

using namespace script::parameter;

Outcome spawn(Run& run, Call& call) {
  ProgramId program = ProgramId::none;
  if (call.size() > 2 && !call.text(2).view().empty()) {
    const ProgramId* found = find_in(run.zone().content().scripts, call.text(2).view());
    if (found == nullptr) return Outcome::fail("there is no such script");
    program = *found;
  }
  const std::optional<Vec> position = run.open_spot(call, 3);
  if (!position) return Outcome::fail("the tile is blocked");
  return run.announce(call, run.systems.spawner.spawn(run.as_name(call.value(1)), {program}, *position));
}

Outcome spawn_kind(Run& run, Call& call) {
  const NpcKind* kind = find_in(run.zone().content().npc_kinds, call.text(1).view());
  if (kind == nullptr) return Outcome::fail("there is no such kind");
  const std::optional<Vec> position = run.open_spot(call, 2);
  if (!position) return Outcome::fail("the tile is blocked");
  return run.announce(call, run.systems.spawner.spawn(*kind, kind->behaviour, *position));
}

Outcome despawn(Run& run, Call& call) {
  const std::span<world::ObjectHead* const> targets = run.targets_or_self(call, 0);
  for (world::ObjectHead* object : targets) {
    if (object->kind == world::Kind::player) throw Fault("a player cannot be despawned");
    run.retire(*object);
  }
  return targets.empty() ? Outcome::fail(Run::no_such_name) : Outcome::next();
}

template <bool Hidden>
Outcome set_hidden(Run& run, Call& call) {
  const std::span<world::ObjectHead* const> targets = run.targets_or_self(call, 0);
  std::vector<world::Marks>& marks = run.systems.population.columns().marks;
  for (world::ObjectHead* object : targets) {
    const Npc* npc = as<Npc>(object);
    if (npc == nullptr || npc->role != Role::npc) throw Fault("only an NPC can be hidden or shown");
    run.journal().on_undo(
        [&marks, row = npc->row, was = bool{marks[npc->row].hidden}] { marks[row].hidden = was; });
    marks[npc->row].hidden = Hidden;
  }
  return targets.empty() ? Outcome::fail(Run::no_such_name) : Outcome::next();
}

Outcome choose_personality(Run& run, Call& /*call*/) {
  if (run.self().kind != world::Kind::npc) throw Fault("only an NPC has a personality");
  auto& npc = static_cast<Npc&>(run.self());
  run.charge(run.zone().content().personalities.size() / 16);
  run.journal().assign(npc.personality, &run.systems.spawner.draw_personality());
  if (!run.systems.casting.instil(npc, run.journal())) Run::out_of_memory();
  if (npc.personality->hp) run.set_stat(npc, world::StatId::max_hp, *npc.personality->hp);
  if (npc.personality->speed) run.set_stat(npc, world::StatId::speed, *npc.personality->speed);
  run.set_stat(npc, world::StatId::hp, run.systems.stats.value(npc, world::StatId::max_hp));
  return Outcome::next();
}

}  // namespace

void add_spawning_instructions(script::InstructionSet& set) {
  set.begin_topic("NPCs");
  set.add({.name = "spawn",
           .parameters = {output("ref"), input("name"), optional(name_of(category::script)),
                          optional(number("x")), number("y")},
           .can_fail = true,
           .summary =
               "Makes an NPC, here or on a tile. The script \"\" is none. Its fibers start after this run.",
           .example = R"(spawn ref, "Apprentice", "", 7, 7; print ref.name)",
           .function = builtin<spawn>});
  set.add({.name = "spawn_kind",
           .parameters = {output("ref"), name_of(category::kind), optional(number("x")), number("y")},
           .can_fail = true,
           .summary = "Makes an NPC of one of the game's kinds, with its stats, script and parameters.",
           .example = R"(spawn_kind ref, "wolf", 7, 7; print "{ref.name} {ref.hp}")",
           .function = builtin<spawn_kind>});
  set.add({.name = "hide",
           .parameters = {optional(input("ref or name"))},
           .can_fail = true,
           .summary = "Takes an NPC, by default this one, out of all views. Its scripts go on, but nobody "
                      "can talk to it.",
           .example = "hide; print hidden",
           .function = builtin<set_hidden<true>>});
  set.add({.name = "show",
           .parameters = {optional(input("ref or name"))},
           .can_fail = true,
           .summary = "Undoes `hide`.",
           .example = R"(hide "Bran"; wait 1s; show "Bran")",
           .function = builtin<set_hidden<false>>});
  set.add({.name = "despawn",
           .parameters = {optional(input("ref or name"))},
           .can_fail = true,
           .summary = "Removes an NPC or an item, by default this NPC. Its fibers end after this run.",
           .example = R"(spawn ref, "Rat"; despawn ref)",
           .function = builtin<despawn>});
  set.add(
      {.name = "random_choose_personality",
       .summary = "Draws a personality from the game's table, and takes its hp, speed, stats and parameters.",
       .example = "random_choose_personality",
       .function = builtin<choose_personality>});
}

}  // namespace passerby::sim
