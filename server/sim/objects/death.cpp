#include "sim/scripting/builtin.hpp"

namespace passerby::sim {
namespace {

using namespace script::parameter;

Npc& mortal(world::ObjectHead& object) {
  Npc* npc = as<Npc>(&object);
  if (npc == nullptr || npc->role != Role::npc) throw Fault("only an NPC can be killed");
  return *npc;
}

void mourn(Systems& systems, Npc& dead, ObjectId killer, std::uint8_t hops) {
  systems.movement.halt(dead);
  const auto start = [&](Task* task) {
    if (task == nullptr) return;
    task->hops = hops;
    task->is_last_words = task->owner == &dead;
    systems.scheduler.wake_next_tick(*task);
  };
  start(systems.scheduler.create(&dead, {"death", killer}));
  const Value name(dead.name);
  start(systems.scheduler.create(as<Character>(systems.population.find(dead.mourner)),
                                 {dead.mourners_event.view(), killer, {&name, 1}}));
}

Outcome kill(Run& run, Call& call) {
  const std::span<world::ObjectHead* const> victims = run.targets_or_self(call, 0);
  for (world::ObjectHead* victim : victims) {
    Npc& npc = mortal(*victim);
    run.retire(npc);
    run.weigh(Run::heavy);
    run.journal().on_commit([&run, &npc, killer = run.task->player, hops = run.next_hop(call)] {
      mourn(run.systems, npc, killer, hops);
    });
  }
  return victims.empty() ? Outcome::fail(Run::no_such_name) : Outcome::next();
}

Outcome on_death(Run& run, Call& call) {
  Npc& npc = mortal(run.object(call.object(0)));
  run.journal().assign(npc.mourner, run.self_id());
  run.journal().assign(npc.mourners_event, call.text(1));
  return Outcome::next();
}

}  // namespace

void add_death_instructions(script::InstructionSet& set) {
  set.add({.name = "kill",
           .parameters = {optional(input("ref or name"))},
           .can_fail = true,
           .summary = "Like `despawn`, but raises `death` and the `on_death` callback in the next tick. The "
                      "fiber's player is "
                      "the killer.",
           .example = R"(spawn ref, "Rat"; kill ref)",
           .function = builtin<kill>});
  set.add({.name = "on_death",
           .parameters = {reference(), event(category::death_callback)},
           .summary = "When that NPC is killed, this object gets the event, with its name. It replaces an "
                      "earlier callback.",
           .example = R"(spawn ref, "Rat"; on_death ref, ring; kill ref)",
           .function = builtin<on_death>});
  set.add_event({"death", "", true,
                 "The NPC was killed, and is gone for all others. This fiber may still wait, shout and "
                 "spawn. Its player is the killer, if there is one."});
}

}  // namespace passerby::sim
