#pragma once

#include <span>
#include <vector>

#include "sim/objects/spawner.hpp"

namespace passerby::sim {

/// The objects that the zone's map names: NPCs, areas, and the one that runs the zone's own script.
class Placements {
 public:
  Placements(const ZoneContext& zone, const Population& population, Spawner& spawner)
      : zone_(zone), population_(population), spawner_(spawner) {}

  void place_all();

  /// For the placement with that index in the map. Null if it was despawned, killed or refused.
  [[nodiscard]] Npc* object_of(std::size_t index) const { return as<Npc>(population_.find(objects_[index])); }
  [[nodiscard]] Npc* zone_object() const;
  /// The indexes of those that are areas.
  [[nodiscard]] std::span<const std::size_t> areas() const { return areas_; }

  /// Starts on a reloaded map, with no object placed. Gives back the old map's, by their index.
  std::vector<ObjectId> start_afresh();
  void place(std::size_t index);
  void adopt(std::size_t index, ObjectId object) { objects_[index] = object; }

  void add_to(StateHash& hash) const {
    for (const ObjectId object : objects_) hash.add(object);
  }

 private:
  const ZoneContext& zone_;
  const Population& population_;
  Spawner& spawner_;
  std::vector<ObjectId> objects_;
  std::vector<std::size_t> areas_;
};

}  // namespace passerby::sim
