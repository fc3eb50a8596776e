#pragma once

#include "sim/objects/population.hpp"
#include "sim/scripting/casting.hpp"
#include "sim/stats/stats.hpp"

namespace passerby::sim {

/// Makes NPCs, with their scripts. Each member gives null, and notes why, if the zone has no room.
class Spawner {
 public:
  Spawner(ZoneContext& zone, Population& population, Casting& casting, Stats& stats)
      : zone_(zone), population_(population), casting_(casting), stats_(stats) {}

  Npc* spawn(memory::Text name, const Behaviour& behaviour, Vec position, const NpcKind* kind = nullptr);
  Npc* spawn(const NpcKind& kind, const Behaviour& behaviour, Vec position) {
    return spawn(kind.name, behaviour, position, &kind);
  }
  Npc* spawn(const Placement& placement);

  /// By weight, among those with these indexes, or among all of the game's if there are none.
  [[nodiscard]] const Personality& draw_personality(std::span<const std::size_t> among = {}) const;

 private:
  Npc* spawn(std::string_view name, const Behaviour& behaviour, Vec position, const NpcKind* kind);
  /// False on a refusal.
  bool endow(Npc& npc, const NpcKind& kind);

  ZoneContext& zone_;
  Population& population_;
  Casting& casting_;
  Stats& stats_;
};

}  // namespace passerby::sim
