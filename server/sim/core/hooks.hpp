#pragma once

#include "sim/core/census.hpp"
#include "sim/core/objects/components.hpp"
#include "sim/core/players/command_table.hpp"
#include "sim/core/tick.hpp"

namespace passerby::sim {

/// The steps of a tick at which features act, in order. `run_phases` in zone.cpp has the core's own between
/// them.
struct Phases {
  Event<> timers;
  Event<const TickInput&> clock;
  Event<> routes;
  /// Before the commands that have come in this tick.
  Event<> held_commands;
  Event<> upkeep;
  Event<> before_scripts;
  Event<> after_scripts;
  Event<> terrain;
  Event<> movement;
  Event<> projectiles;
  Event<> senses;
  Event<> crossings;
  Event<> conversations;
  /// No more scripts are started, and those who are leaving are still there.
  Event<> review;
  /// All who are retired in this tick are known, and not yet destroyed.
  Event<> removals;
  /// Only in a tick that cuts a commit.
  Event<> committing;
  Event<> publishing;
};

struct PlayerEvents {
  /// Before anything is read from their record, on arrival and at a reload. It may be from an older game.
  Event<Player&> updating;
  /// They have their `welcome`. A feature takes its state from the record, before their script can take the
  /// zone's last memory.
  Event<Player&> restoring;
  /// They have their script too. A feature tells the client how things stand.
  Event<Player&, const records::Admit&> arrived;
  /// Their client is gone, or may have missed something. What was open on its screen ends.
  Event<Player&> screen_lost;
  /// Their client is gone while their body stays. What they had ordered ends.
  Event<Player&> control_lost;
  /// A client that knows nothing has had a `welcome`, and is to be told the rest.
  Event<Player&> welcomed_again;
  /// Whether a logout must wait.
  Event<const Player&, bool&> detaining;
  /// They go at the end of this tick, and scripts may have a last word.
  Event<Player&> leaving;
  /// No script will run for them here again.
  Event<Player&> left;
  /// Where they stand when they come back from where they are going.
  Event<const Player&, Vec&> choosing_way_back;
  /// Whether what is stored of them now and then, like a position, changes by itself as time passes.
  Event<const Player&, bool&> drifting;
  /// A copy of their record is about to be stored. A feature that keeps its state elsewhere writes it in.
  Event<Player&, records::Character&> saving;
};

/// What a reload has replaced. It lasts until the reload is over.
struct Replaced {
  const Content& content;
  const ZoneMap& map;
};

struct ReloadEvents {
  /// The old content is still the zone's.
  Event<> beginning;
  /// No script may run yet. A pointer into the old content is renewed now, or by `done` if no script reads
  /// it.
  Event<const Replaced&> rebinding;
  /// Objects come, go and get their new scripts.
  Event<const Replaced&> adapting;
  Event<const Replaced&> done;
};

/// All the places at which a feature can plug into a zone. The core raises these events, and knows no
/// subscriber.
struct Hooks {
  ObjectLayout components;
  Phases phases;
  PlayerEvents players;
  ReloadEvents reload;
  CommandTable commands;
  EnvelopeEvents envelopes;

  /// Once all systems are built: what the zone had stored.
  Event<const records::Recovery&> starting;
  /// An operator's order for a player who is here. Whoever knows its kind answers it, or throws `Refusal`.
  Event<Player&, const records::Order&> ordered;
  /// The same for one that names no character.
  Event<const records::Order&> called;
  Event<Character&> teleporting;
  /// What clients are shown of an object. The message is reused, so a feature sets or clears each of its
  /// fields. Only `vitals` need not be cleared.
  Event<const world::ObjectHead&, wire::Entity&> describing;
  /// Whether a timer that has run out must wait.
  Event<const Timer&, bool&> holding_timer;
  /// No player is here. A feature brings the tick forward to the first at which it has something to do that
  /// could be noticed.
  Event<Tick&> planning_sleep;
  /// A room's zone has no players. Whether it should end, so that the room is vacant again.
  Event<bool&> ending;
  /// The zone may get no tick for a long while. A feature gives back memory that it can do without.
  Event<> falling_asleep;
  Event<Census&> counting;
};

}  // namespace passerby::sim
