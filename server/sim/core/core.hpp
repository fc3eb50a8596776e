#pragma once

#include "sim/core/blueprint.hpp"
#include "sim/core/checkpoint/archive.hpp"
#include "sim/core/commits/requests.hpp"
#include "sim/core/interest/dispatcher.hpp"
#include "sim/core/interest/interest.hpp"
#include "sim/core/orphans.hpp"
#include "sim/core/players/commands.hpp"
#include "sim/core/players/travel.hpp"
#include "sim/core/scripting/inquiries.hpp"
#include "sim/core/scripting/signals.hpp"
#include "sim/core/scripting/timers.hpp"
#include "sim/core/sleep.hpp"

namespace passerby::sim {

/// A zone that has a map: the parts that every game needs, and the features' systems on top of them.
///
/// Each part knows only those that it is given here, and none knows a feature. Only the zone itself, and
/// those who look on from outside, see the whole.
struct Core : Pinned {
  /// `copy` is as for `ZoneContext`. Throws `std::length_error` if the pool cannot hold what the rules
  /// pre-warm.
  Core(const Blueprint& features, ContentRef content, std::string host, records::Furnish copy,
       memory::Pool& pool, Seed seed, Tick start, Committer& its_committer);

  /// Hands each of a tick's envelopes and commands to whoever it is for.
  void apply(const TickInput& input);

  /// Changes over to new content, all within one tick. False if the zone had no room for some of it; the same
  /// content again then does the rest.
  [[nodiscard]] bool reload(ContentRef content);

  [[nodiscard]] auto state() const {
    return std::tie(zone.random, zone.ground, population, overflow, transit, scheduler, signals, requests,
                    store, dispatcher, saves, travel, sleep, systems);
  }
  void checkpoint(Archive& archive);

  ZoneContext zone;
  /// It outlasts the rest, in a room.
  Committer& committer;
  const script::InstructionSet& language;
  Hooks hooks;
  Population population{zone, hooks.components};
  Nearby nearby{zone, population};
  SendBuffer send_buffer{zone};
  Overflow overflow{zone, population, send_buffer};
  Audience audience{zone, nearby, send_buffer, overflow};
  FaultLog faults{zone};
  Run run{zone, population, audience, faults, systems};
  Scheduler scheduler{zone, faults, audience, language, run};
  ScriptBinder binder{zone, scheduler};
  Signals signals{zone, population, scheduler};
  Timers timers{zone, hooks, scheduler, binder};
  Requests requests{committer};
  StoreQueries store{requests};
  Inquiries inquiries{zone, requests, store, scheduler};
  Dispatcher dispatcher{zone, population, audience, overflow, committer, scheduler};
  PlayerSaves saves{zone, hooks, population, committer, send_buffer};
  Transit transit{zone, committer};
  Travel travel{zone, hooks, population, nearby, send_buffer, scheduler, binder, committer, saves, transit};
  Commands commands{zone, hooks, population, send_buffer, transit};
  Interest interest{zone, hooks, population, send_buffer};
  Orphans orphans{zone};
  Sleep sleep{zone, hooks, population, committer};
  /// Last, so that they go first.
  Systems systems;

 private:
  void open(const records::Envelope& envelope);
  void carry_out(const records::Order& order);
  void rebind(Npc& npc);
};

/// The built-ins that need no feature.
void add_core_instructions(Blueprint& blueprint);

}  // namespace passerby::sim
