#pragma once

#include <span>
#include <vector>

#include "sim/core/checkpoint/archive.hpp"
#include "sim/features/npcs/spawner.hpp"

namespace passerby::sim {

/// The objects that the zone's map names: NPCs, areas, and the one that runs the zone's own script.
class Placements {
 public:
  Placements(const ZoneContext& zone, const Population& population, Spawner& spawner)
      : zone_(zone), population_(population), spawner_(spawner) {}

  void plug_into(Hooks& hooks);

  /// For the placement with that index in the map. Null if it was despawned, killed or refused.
  [[nodiscard]] Npc* object_of(std::size_t index) const { return as<Npc>(population_.find(objects_[index])); }
  [[nodiscard]] Npc* zone_object() const;
  /// The indexes of those that are areas.
  [[nodiscard]] std::span<const std::size_t> areas() const { return areas_; }

  /// Starts on a reloaded map, with no object placed. Gives back the old map's, by their index.
  std::vector<ObjectId> start_afresh();
  void place(std::size_t index);
  void assign(std::size_t index, ObjectId object);
  /// What has put it there: a placement or a spawn area. Null if a script has.
  [[nodiscard]] const Placement* source_of(const Npc& npc) const;
  /// The map no longer counts it as its own.
  void let_go(Npc& npc);

  [[nodiscard]] auto state() const { return std::tie(objects_); }
  void checkpoint(Archive& archive) { archive(state(), areas_); }

  /// A reload has moved, added or removed an area: its name, its object if it has one, and its outline before
  /// and after.
  Event<const std::string&, Npc*, const Outline&, const Outline&> area_changed;

 private:
  const ZoneContext& zone_;
  const Population& population_;
  Spawner& spawner_;
  std::vector<ObjectId> objects_;
  std::vector<std::size_t> areas_;
};

}  // namespace passerby::sim
