#include "sim/core/blueprint.hpp"
#include "sim/core/scripting/builtin.hpp"
#include "sim/definitions/category.hpp"
#include "sim/features/npcs/spawner.hpp"

namespace passerby::sim {
namespace {

using namespace script::parameter;

Outcome despawn(Run& run, Call& call) {
  const std::span<world::ObjectHead* const> targets = run.targets_or_self(call, 0);
  for (world::ObjectHead* object : targets) {
    if (object->kind == world::Kind::player) throw Fault("a player cannot be despawned");
    run.retire(*object);
  }
  return targets.empty() ? Outcome::fail(Run::no_such_name) : Outcome::next();
}

struct SpawningInstructions {
  Population& population;
  ScriptBinder& binder;
  Stats& stats;
  Spawner& spawner;

  Outcome spawn(Run& run, Call& call) const {
    ProgramId program = ProgramId::none;
    if (call.size() > 2 && !call.text(2).view().empty()) {
      const ProgramId* found = find_in(run.zone().content().scripts, call.text(2).view());
      if (found == nullptr) return Outcome::fail("there is no such script");
      program = *found;
    }
    const std::optional<Vec> position = run.open_spot(call, 3);
    if (!position) return Outcome::fail("the tile is blocked");
    return run.announce(call, spawner.spawn(run.as_name(call.value(1)), {program}, *position));
  }

  Outcome spawn_kind(Run& run, Call& call) const {
    const NpcKind* kind = find_in(run.zone().content().npc_kinds, call.text(1).view());
    if (kind == nullptr) return Outcome::fail("there is no such kind");
    const std::optional<Vec> position = run.open_spot(call, 2);
    if (!position) return Outcome::fail("the tile is blocked");
    return run.announce(call, spawner.spawn(*kind, kind->behaviour, *position));
  }

  template <bool Hidden>
  Outcome set_hidden(Run& run, Call& call) const {
    const std::span<world::ObjectHead* const> targets = run.targets_or_self(call, 0);
    std::vector<world::Marks>& marks = population.columns().marks;
    for (world::ObjectHead* object : targets) {
      const Npc* npc = as<Npc>(object);
      if (npc == nullptr || npc->role != Role::npc) throw Fault("only an NPC can be hidden or shown");
      run.journal().on_undo(
          [&marks, row = npc->row, was = bool{marks[npc->row].hidden}] { marks[row].hidden = was; });
      marks[npc->row].hidden = Hidden;
    }
    return targets.empty() ? Outcome::fail(Run::no_such_name) : Outcome::next();
  }

  Outcome choose_personality(Run& run, Call& /*call*/) const {
    if (run.self().kind != world::Kind::npc) throw Fault("only an NPC has a personality");
    auto& npc = static_cast<Npc&>(run.self());
    run.charge(run.zone().content().personalities.size() / 16);
    run.journal().assign(npc.personality, &spawner.draw_personality());
    if (!binder.apply_personality(npc, run.journal())) Run::out_of_memory();
    if (npc.personality->hp) stats.put(run, npc, world::StatId::max_hp, *npc.personality->hp);
    if (npc.personality->speed) stats.put(run, npc, world::StatId::speed, *npc.personality->speed);
    stats.put(run, npc, world::StatId::hp, stats.value(npc, world::StatId::max_hp));
    return Outcome::next();
  }

  template <std::int32_t Tile::* Axis>
  Value home(Run& /*run*/, world::ObjectHead& object) const {
    return Value(std::int64_t{spawner.origin_of(with_property<Npc>(object, "home")).home.*Axis});
  }

  template <std::int32_t Tile::* Axis>
  void set_home(Run& run, world::ObjectHead& object, const Value& value) const {
    run.journal().assign(spawner.origin_of(with_property<Npc>(object, "home")).home.*Axis,
                         clamped_tile(value.integer(), 0).x);
  }
};

}  // namespace

void add_spawning_instructions(Blueprint& blueprint) {
  script::InstructionSet& set = blueprint.add_zone_system<SpawningInstructions>();
  set.begin_topic("NPCs");
  set.add({.name = "spawn",
           .parameters = {output("ref"), input("name"), optional(name_of(category::script)),
                          optional(number("x")), number("y")},
           .can_fail = true,
           .summary =
               "Makes an NPC, here or on a tile. The script \"\" is none. Its fibers start after this run.",
           .example = R"(spawn ref, "Apprentice", "", 7, 7; print ref.name)",
           .function = builtin<&SpawningInstructions::spawn>});
  set.add({.name = "spawn_kind",
           .parameters = {output("ref"), name_of(category::kind), optional(number("x")), number("y")},
           .can_fail = true,
           .summary = "Makes an NPC of one of the game's kinds, with its stats, script and parameters.",
           .example = R"(spawn_kind ref, "wolf", 7, 7; print "{ref.name} {ref.hp}")",
           .function = builtin<&SpawningInstructions::spawn_kind>});
  set.add({.name = "hide",
           .parameters = {optional(input("ref or name"))},
           .can_fail = true,
           .summary = "Takes an NPC, by default this one, out of all views. Its scripts go on, but nobody "
                      "can talk to it.",
           .example = "hide; print hidden",
           .function = builtin<&SpawningInstructions::set_hidden<true>>});
  set.add({.name = "show",
           .parameters = {optional(input("ref or name"))},
           .can_fail = true,
           .summary = "Undoes `hide`.",
           .example = R"(hide "Bran"; wait 1s; show "Bran")",
           .function = builtin<&SpawningInstructions::set_hidden<false>>});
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
       .function = builtin<&SpawningInstructions::choose_personality>});
  set.add_property({"home_x",
                    "The column that an NPC wanders around and is leashed to. At first, where it appeared.",
                    getter<&SpawningInstructions::home<&Tile::x>>,
                    setter<&SpawningInstructions::set_home<&Tile::x>>, false, false});
  set.add_property({"home_y", "The row.", getter<&SpawningInstructions::home<&Tile::y>>,
                    setter<&SpawningInstructions::set_home<&Tile::y>>, false, false});
}

}  // namespace passerby::sim
