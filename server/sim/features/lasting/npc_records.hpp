#pragma once

#include <map>

#include "sim/core/commits/committer.hpp"
#include "sim/core/orphans.hpp"
#include "sim/core/scripting/stored_timers.hpp"
#include "sim/features/looks/looks.hpp"
#include "sim/features/movement/movement.hpp"
#include "sim/features/npcs/placements.hpp"
#include "sim/features/npcs/spawn_areas.hpp"
#include "sim/features/stats/statuses.hpp"

namespace passerby::sim {

/// Takes an NPC into a record and out of it, so that it can be **lasting**: a companion, or one that its zone
/// keeps. The record has all but its fibers and its fights.
class NpcRecords {
 public:
  NpcRecords(ZoneContext& zone, Population& population, Committer& committer, Orphans& orphans,
             const StoredTimers& timers, Movement& movement, Stats& stats, Statuses& statuses,
             Spawner& spawner, Placements& placements, SpawnAreas& spawn_areas, Looks& looks)
      : zone_(zone),
        population_(population),
        committer_(committer),
        orphans_(orphans),
        timers_(timers),
        movement_(movement),
        stats_(stats),
        statuses_(statuses),
        spawner_(spawner),
        placements_(placements),
        spawn_areas_(spawn_areas),
        looks_(looks) {}

  void plug_into(Hooks& hooks);

  /// Gives it a record, if it has none. From then on it is no longer the map's.
  void enrol(Npc& npc);
  /// For one that has been enrolled or restored: as it is now.
  [[nodiscard]] const records::Npc& record_of(const Npc& npc);
  /// Null if the game no longer has its kind or its script, or the zone has no room.
  Npc* restore(records::Npc record, Vec position, const Player* master = nullptr);
  /// It goes without being lost.
  void put_away(Npc& npc);

  /// From now on a player's record has it, and nothing else may.
  Event<const Npc&> adopted;
  /// One has been killed or despawned.
  Event<const Npc&, const records::Npc&> lost;
  /// A reload has taken away its kind or its script. Its record must be kept, since the edit may be undone.
  Event<const Npc&, const records::Npc&> orphaned;

  [[nodiscard]] auto state() const { return std::tie(records_); }

 private:
  [[nodiscard]] std::optional<Behaviour> behaviour_of(const records::Npc& record) const;
  [[nodiscard]] std::string_view usual_team(const Npc& npc) const;
  void store_variables(const Npc& npc, records::Npc& record) const;
  void restore_variables(Npc& npc, const records::Npc& record) const;
  void report_the_retired(const Event<const Npc&, const records::Npc&>& event);

  ZoneContext& zone_;
  Population& population_;
  Committer& committer_;
  Orphans& orphans_;
  const StoredTimers& timers_;
  Movement& movement_;
  Stats& stats_;
  Statuses& statuses_;
  Spawner& spawner_;
  Placements& placements_;
  SpawnAreas& spawn_areas_;
  Looks& looks_;
  /// They also have what the game no longer defines.
  std::map<ObjectId, records::Npc> records_;
};

}  // namespace passerby::sim
