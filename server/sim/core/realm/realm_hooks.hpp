#pragma once

#include "base/time_zone.hpp"
#include "sim/core/event.hpp"
#include "sim/core/realm/directory.hpp"
#include "sim/definitions/content.hpp"

namespace passerby::sim {

/// All the places at which a feature can plug into the realm. The core raises these events, and knows no
/// subscriber.
struct RealmHooks {
  /// Once all systems are built, and the directory has those who are still online: what the realm had stored.
  Event<const records::Recovery&> starting;
  /// After the last tick: what the next node's realm finds in `starting`, beyond what is stored.
  Event<records::Handover&> handing_over;
  /// With the content that was replaced.
  Event<const Content&> reloaded;

  // The steps of a tick, in order.
  Event<Tick> beginning;
  Event<WallTime> clock;
  EnvelopeEvents envelopes;
  Event<CharacterId> came_or_went;
  Event<Tick> upkeep;
  /// Only in a tick that cuts a commit.
  Event<Tick> committing;

  /// Whether the realm must be stepped although it has no input.
  Event<bool&> counting_time;
  /// A command that a zone has passed on. Whoever knows its kind obeys it, or throws `Refusal`.
  Event<Directory::Entry&, const wire::ClientMessage&> commanded;
  /// An operator's order for a character who is not online, and whether it has been answered. It may throw
  /// `Refusal`.
  Event<const records::Order&, bool&> ordered_offline;
  /// Their account is being deleted.
  Event<CharacterId> erasing;

  /// The store has answered for a character who is logging in.
  Event<const records::Answer&> loaded;
  /// A zone has handed a character back.
  Event<const records::Departed&> departed;
  /// A character is about to be sent to the zone of the seat, which may be changed for another.
  Event<CharacterId, records::Seat&, records::Admit&> seating;
  /// They are in the directory now. A feature adds what their zone should know.
  Event<CharacterId, records::Admit&> admitting;
};

}  // namespace passerby::sim
