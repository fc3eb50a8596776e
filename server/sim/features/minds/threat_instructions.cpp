#include <algorithm>
#include <array>
#include <bit>

#include "sim/core/blueprint.hpp"
#include "sim/core/scripting/builtin.hpp"
#include "sim/core/scripting/signals.hpp"
#include "sim/features/minds/threats.hpp"

namespace passerby::sim {
namespace {

using namespace script::parameter;

struct ThreatInstructions {
  Population& population;
  Nearby& nearby;
  Scheduler& scheduler;
  Signals& signals;
  Stats& stats;
  Teams& teams;
  Threats& threats;

  void restore_on_undo(Run& run, Npc& npc, ObjectId foe, std::int64_t before) const {
    run.weigh(Run::heavy / 8);
    run.journal().on_undo(
        [this, &npc, foe, before] { threats.add(npc, foe, before - threats.add(npc, foe, 0)); });
  }

  Outcome threaten(Run& run, Call& call) const {
    Npc* npc = as<Npc>(&run.object(call.object(0)));
    if (npc == nullptr) throw Fault("only an NPC keeps count of threat");
    if (const Character* foe = run.source(call, 2)) {
      const std::int64_t amount = std::clamp(call.integer(1), -world::largest_stat, world::largest_stat);
      restore_on_undo(run, *npc, foe->id, threats.add(*npc, foe->id, amount));
    }
    return Outcome::next();
  }

  Outcome find_top_threat(Run& run, Call& call) const {
    const Character* foe = threats.top(run.self_as_npc());
    if (foe == nullptr) return Outcome::fail("it has no foe");
    call.put(0, Value(foe->id));
    return Outcome::next();
  }

  Outcome list_foes(Run& run, Call& call) const {
    Npc* npc = as<Npc>(run.task->owner);
    if (npc == nullptr) throw Fault("only an NPC keeps count of threat");
    std::vector<Threat> sorted(threats.of(*npc).begin(), threats.of(*npc).end());
    run.charge(sorted.size());
    std::ranges::stable_sort(sorted, std::greater(), &Threat::threat);
    script::List foes = run.make_list(sorted.size());
    for (const Threat& each : sorted) {
      if (each.threat > 0 && population.find(each.foe) != nullptr) foes.push(Value(each.foe));
    }
    call.put(0, Value(std::move(foes)));
    return Outcome::next();
  }

  Outcome forget(Run& run, Call& call) const {
    Npc& npc = run.self_as_npc();
    for (Threat& each : threats.of(npc)) {
      run.charge(1);
      if (each.threat > 0 && (call.size() == 0 || each.foe == call.object(0)))
        restore_on_undo(run, npc, each.foe, std::exchange(each.threat, 0));
    }
    return Outcome::next();
  }

  Outcome call_for_help(Run& run, Call& call) const {
    const Character& caller = *run.task->owner;
    const Character* foe = run.source(call, 0);
    if (foe == nullptr || stats.of(caller).team.view().empty()) return Outcome::next();
    const std::array arguments{Value(foe->id), Value(caller.id)};
    const Cue cue{"help", foe->kind == world::Kind::player ? foe->id : ObjectId::none, arguments};
    const std::uint8_t hops = run.next_hop(call);
    run.charge(nearby.visit_things(run.here(), Run::radius(call, 1), [&](world::ObjectHead& object, Vec) {
      run.weigh(1);
      Npc* ally = as<Npc>(&object);
      // One who is fighting already is not asked, so a call does not echo through a crowd for ever.
      if (ally == nullptr || ally == &caller || !teams.share_a_team(*ally, caller) ||
          stats.is_fighting(*ally))
        return;
      if (Scheduler::handler_of(ally, cue.event) == nullptr) return;
      run.charge(1);
      signals.require_room(hops);
      if (Task* task = scheduler.raise_next_tick(ally, cue, hops))
        run.journal().on_undo([task] { Scheduler::cancel(*task); });
    }));
    return Outcome::next();
  }
};

}  // namespace

void add_threat_instructions(Blueprint& blueprint) {
  script::InstructionSet& set = blueprint.add_zone_system<ThreatInstructions>();
  set.begin_topic("Minds");
  set.add({.name = "threaten",
           .parameters = {reference("npc"), number("amount"), optional(input("foe"))},
           .summary = "Adds to the threat that the NPC feels from a foe, by default this object. `damage` "
                      "adds its amount too.",
           .example = "threaten self, 5, player; top_threat ref; print ref.name",
           .function = builtin<&ThreatInstructions::threaten>});
  set.add(
      {.name = "top_threat",
       .parameters = {output("ref")},
       .can_fail = true,
       .unwatched = Unwatched::fails,
       .summary = "Finds this NPC's foe with the most threat. It forgets those that it can no longer harm.",
       .example = "top_threat ref; iffail no",
       .function = builtin<&ThreatInstructions::find_top_threat>});
  set.add({.name = "list_foes",
           .parameters = {output("list")},
           .unwatched = Unwatched::is_harmless,
           .summary = "Lists all its foes, most threat first. In `death`, these are who took part.",
           .example = "threaten self, 5, player; list_foes l; length n, l; print n",
           .function = builtin<&ThreatInstructions::list_foes>});
  set.add({.name = "forget",
           .parameters = {optional(reference())},
           .unwatched = Unwatched::is_harmless,
           .summary = "Drops the threat from one foe, by default from all.",
           .example = "threaten self, 5, player; forget; top_threat ref; iffail no",
           .function = builtin<&ThreatInstructions::forget>});
  set.add({.name = "call_for_help",
           .parameters = {input("foe"), number("radius")},
           .summary = "Raises `help` on the NPCs of its team that are that near, and are not fighting.",
           .example = "call_for_help player, 10",
           .function = builtin<&ThreatInstructions::call_for_help>});
  set.add_event({"help", "foe, caller", true,
                 "One of its team calls for help. The player is the foe, if that is one."});
}

}  // namespace passerby::sim
