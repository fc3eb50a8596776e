#pragma once

#include "protocol/records.hpp"
#include "sim/core/hooks.hpp"
#include "sim/core/scripting/timers.hpp"

namespace passerby::sim {

/// Takes timers into a record and out of it: a player's, and for features an NPC's. Their time stands still
/// meanwhile.
struct StoredTimers {
  using Records = google::protobuf::RepeatedPtrField<records::Timer>;

  ZoneContext& zone;
  Timers& timers;

  void plug_into(Hooks& hooks) const;

  /// Not those that have to do with this zone: a skill's or a projectile's, or one with a reference.
  void store(const Character& owner, Records& stored) const;
  /// Those that the owner's script still knows of.
  void restore(Character& owner, const Records& stored) const;
};

}  // namespace passerby::sim
