#include "sim/minds/threat.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "sim/scripting/builtin.hpp"

namespace passerby::sim {
namespace {

using namespace script::parameter;

void restore_on_undo(Run& run, Npc& npc, ObjectId foe, std::int64_t before) {
  run.weigh(Run::heavy / 8);
  run.journal().on_undo([&systems = run.systems, &npc, foe, before] {
    add_threat(systems, npc, foe, before - add_threat(systems, npc, foe, 0));
  });
}

Outcome threaten(Run& run, Call& call) {
  Npc* npc = as<Npc>(&run.object(call.object(0)));
  if (npc == nullptr) throw Fault("only an NPC keeps count of threat");
  if (const Character* foe = run.source(call, 2)) {
    const std::int64_t amount = std::clamp(call.integer(1), -world::largest_stat, world::largest_stat);
    restore_on_undo(run, *npc, foe->id, add_threat(run.systems, *npc, foe->id, amount));
  }
  return Outcome::next();
}

Outcome find_top_threat(Run& run, Call& call) {
  const Character* foe = top_threat(run.systems, run.self_as_npc());
  if (foe == nullptr) return Outcome::fail("it has no foe");
  call.put(0, Value(foe->id));
  return Outcome::next();
}

Outcome list_foes(Run& run, Call& call) {
  const Npc* npc = as<Npc>(run.task->owner);
  if (npc == nullptr) throw Fault("only an NPC keeps count of threat");
  std::vector<Grudge> grudges(npc->mind.grudges.begin(), npc->mind.grudges.end());
  run.charge(grudges.size());
  std::ranges::stable_sort(grudges, std::greater(), &Grudge::threat);
  script::List foes = run.make_list(grudges.size());
  for (const Grudge& grudge : grudges) {
    if (grudge.threat > 0 && run.systems.population.find(grudge.foe) != nullptr) foes.push(Value(grudge.foe));
  }
  call.put(0, Value(std::move(foes)));
  return Outcome::next();
}

Outcome forget(Run& run, Call& call) {
  Npc& npc = run.self_as_npc();
  for (Grudge& grudge : npc.mind.grudges) {
    run.charge(1);
    if (grudge.threat > 0 && (call.size() == 0 || grudge.foe == call.object(0)))
      restore_on_undo(run, npc, grudge.foe, std::exchange(grudge.threat, 0));
  }
  return Outcome::next();
}

Outcome call_for_help(Run& run, Call& call) {
  const Character& caller = *run.task->owner;
  const Character* foe = run.source(call, 0);
  if (foe == nullptr || caller.standing.team.view().empty()) return Outcome::next();
  const std::array arguments{Value(foe->id), Value(caller.id)};
  const Cue cue{"help", foe->kind == world::Kind::player ? foe->id : ObjectId::none, arguments};
  const std::uint8_t hops = run.next_hop(call);
  run.charge(
      run.systems.nearby.visit_things(run.here(), Run::radius(call, 1), [&](world::ObjectHead& object, Vec) {
        run.weigh(1);
        Npc* ally = as<Npc>(&object);
        // One who is fighting already is not asked, so a call does not echo through a crowd for ever.
        if (ally == nullptr || ally == &caller || !Sides::share_a_team(*ally, caller) ||
            run.systems.stats.is_fighting(*ally))
          return;
        if (Scheduler::handler_of(ally, cue.event) == nullptr) return;
        run.charge(1);
        run.systems.signals.require_room(hops);
        if (Task* task = run.systems.scheduler.raise_next_tick(ally, cue, hops))
          run.journal().on_undo([task] { Scheduler::cancel(*task); });
      }));
  return Outcome::next();
}

}  // namespace

std::int64_t add_threat(Systems& systems, Npc& npc, ObjectId foe, std::int64_t amount) {
  auto& grudges = npc.mind.grudges;
  const auto count = static_cast<std::size_t>(std::ranges::distance(grudges));
  systems.scheduler.spend(count / 2);
  if (Grudge* grudge = std::ranges::find(grudges, foe, &Grudge::foe); grudge != grudges.end())
    return std::exchange(grudge->threat,
                         std::clamp<std::int64_t>(grudge->threat + amount, 0, world::largest_stat));
  if (amount <= 0) return 0;
  // Only when the list is about to grow.
  if (std::has_single_bit(count)) {
    systems.scheduler.spend(2 * count);
    grudges.keep_if([&](const Grudge& each) {
      return each.threat > 0 && systems.population.find_remains(each.foe) != nullptr;
    });
  }
  grudges.add(systems.zone.arena, {foe, amount});
  return 0;
}

Character* top_threat(Systems& systems, Npc& npc) {
  systems.scheduler.spend(4 * std::ranges::distance(npc.mind.grudges));
  Character* worst = nullptr;
  std::int64_t most = 0;
  npc.mind.grudges.keep_if([&](const Grudge& grudge) {
    Character* foe = systems.population.character(grudge.foe);
    if (foe == nullptr || !systems.sides.is_enemy(npc, *foe)) return false;
    if (grudge.threat > most) worst = foe;
    most = std::max(most, grudge.threat);
    return true;
  });
  return worst;
}

void add_threat_instructions(script::InstructionSet& set) {
  set.begin_topic("Minds");
  set.add({.name = "threaten",
           .parameters = {reference("npc"), number("amount"), optional(input("foe"))},
           .summary = "Adds to the threat that the NPC feels from a foe, by default this object. `damage` "
                      "adds its amount too.",
           .example = "threaten self, 5, player; top_threat ref; print ref.name",
           .function = builtin<threaten>});
  set.add(
      {.name = "top_threat",
       .parameters = {output("ref")},
       .can_fail = true,
       .summary = "Finds this NPC's foe with the most threat. It forgets those that it can no longer harm.",
       .example = "top_threat ref; iffail no",
       .function = builtin<find_top_threat>});
  set.add({.name = "list_foes",
           .parameters = {output("list")},
           .summary = "Lists all its foes, most threat first. In `death`, these are who took part.",
           .example = "threaten self, 5, player; list_foes l; length n, l; print n",
           .function = builtin<list_foes>});
  set.add({.name = "forget",
           .parameters = {optional(reference())},
           .summary = "Drops the threat from one foe, by default from all.",
           .example = "threaten self, 5, player; forget; top_threat ref; iffail no",
           .function = builtin<forget>});
  set.add({.name = "call_for_help",
           .parameters = {input("foe"), number("radius")},
           .summary = "Raises `help` on the NPCs of its team that are that near, and are not fighting.",
           .example = "call_for_help player, 10",
           .function = builtin<call_for_help>});
  set.add_event({"help", "foe, caller", true,
                 "One of its team calls for help. The player is the foe, if that is one."});
}

}  // namespace passerby::sim
