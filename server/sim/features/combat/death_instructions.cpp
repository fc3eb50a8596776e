#include <array>

#include "sim/core/blueprint.hpp"
#include "sim/core/scripting/builtin.hpp"
#include "sim/definitions/category.hpp"
#include "sim/features/combat/deaths.hpp"

namespace passerby::sim {
namespace {

using namespace script::parameter;

Npc& mortal_npc(world::ObjectHead& object) {
  Npc* npc = as<Npc>(&object);
  if (npc == nullptr || npc->role != Role::npc) throw Fault("only an NPC can be killed");
  return *npc;
}

struct DeathInstructions {
  Population& population;
  Stats& stats;
  Deaths& deaths;

  Outcome kill(Run& run, Call& call) const {
    const std::span<world::ObjectHead* const> victims = run.targets_or_self(call, 0);
    for (world::ObjectHead* object : victims) {
      if (object->kind != world::Kind::player) run.retire(mortal_npc(*object));
      run.weigh(Run::heavy);
      Character* killer = population.character(run.task->player);
      run.journal().on_commit([this, victim = as<Character>(object), killer, hops = run.next_hop(call)] {
        deaths.die(*victim, killer, hops);
      });
    }
    return victims.empty() ? Outcome::fail(Run::no_such_name) : Outcome::next();
  }

  Outcome on_death(Run& run, Call& call) const {
    Npc& npc = mortal_npc(run.object(call.object(0)));
    run.journal().assign(deaths.mourner_of(npc).who, run.self_id());
    run.journal().assign(deaths.mourner_of(npc).event, call.text(1));
    return Outcome::next();
  }

  Outcome revive(Run& run, Call& call) const {
    Player* player = as<Player>(&run.object(call.object(0)));
    if (player == nullptr) throw Fault("only a player can be revived");
    if (!population.marks_of(*player).dead) return Outcome::fail("the player is not dead");
    run.weigh(Run::heavy);
    deaths.bring_back(*player,
                      call.size() > 1 ? call.integer(1) : stats.value(*player, world::StatId::max_hp),
                      run.journal());
    return Outcome::next();
  }
};

}  // namespace

void add_death_instructions(Blueprint& blueprint) {
  script::InstructionSet& set = blueprint.add_zone_system<DeathInstructions>();
  set.begin_topic("Fighting");
  set.add({.name = "kill",
           .parameters = {optional(input("ref or name"))},
           .can_fail = true,
           .summary = "Kills an NPC, by default this one, or a player, whatever protects them. The fiber's "
                      "player is the killer.",
           .example = R"(spawn ref, "Rat"; kill ref)",
           .function = builtin<&DeathInstructions::kill>});
  set.add({.name = "on_death",
           .parameters = {reference(), event(category::death_callback)},
           .summary = "When that NPC is killed, this object gets the event, with its name. It replaces an "
                      "earlier callback.",
           .example = R"(spawn ref, "Rat"; on_death ref, ring; kill ref)",
           .function = builtin<&DeathInstructions::on_death>});
  set.add({.name = "revive",
           .parameters = {reference(), optional(number("hp"))},
           .can_fail = true,
           .summary = "Brings a dead player back where they lie, by default whole.",
           .example = "kill player; wait 1s; revive player, 10; print player.hp",
           .function = builtin<&DeathInstructions::revive>});
  set.add_event(
      {"death", "killer", true,
       "It was killed; the killer may be 0. An NPC is gone for all others, but this fiber may still wait, "
       "shout and spawn, and its player is the killer if that is one."});
  set.add_event({"kill", "victim, sharers", false,
                 "It has killed someone, or one of its party in view has; so many share the kill. The "
                 "properties of an NPC can still be read for a second."});
  set.add_event({"respawn", "", true, "On the player's script: their client asks for them to live again."});
}

}  // namespace passerby::sim
