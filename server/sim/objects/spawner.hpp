#pragma once

#include "sim/objects/population.hpp"
#include "sim/scripting/casting.hpp"

namespace passerby::sim {

/// Makes NPCs, with their scripts. Each member gives null, and notes why, if the zone has no room.
class Spawner {
 public:
  Spawner(ZoneContext& zone, Population& population, Casting& casting)
      : zone_(zone), population_(population), casting_(casting) {}

  Npc* spawn(memory::Text name, const Behaviour& behaviour, Vec position);
  Npc* spawn(const memory::Text& kind_key, const NpcKind& kind, Vec position);
  Npc* spawn(const Placement& placement);

 private:
  Npc* spawn(std::string_view name, const Behaviour& behaviour, Vec position);
  void give_stats(Npc& npc, const NpcKind& kind);

  ZoneContext& zone_;
  Population& population_;
  Casting& casting_;
};

}  // namespace passerby::sim
