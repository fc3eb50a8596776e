#include "sim/features/npcs/placements.hpp"

namespace passerby::sim {

void Placements::plug_into(Hooks& hooks) {
  hooks.starting.subscribe([this](const records::Recovery&) {
    start_afresh();
    for (std::size_t index = 0; index < objects_.size(); ++index) place(index);
  });
}

Npc* Placements::zone_object() const {
  const std::vector<Placement>& all = zone_.map().placements;
  return !all.empty() && all.back().role == Role::zone ? object_of(all.size() - 1) : nullptr;
}

std::vector<ObjectId> Placements::start_afresh() {
  const std::vector<Placement>& all = zone_.map().placements;
  areas_.clear();
  for (std::size_t index = 0; index < all.size(); ++index) {
    if (all[index].role == Role::area) areas_.push_back(index);
  }
  return std::exchange(objects_, std::vector(all.size(), ObjectId::none));
}

void Placements::place(std::size_t index) {
  const Placement& placement = zone_.map().placements[index];
  // The world has one of each, however many copies the map has.
  if (placement.role == Role::system && zone_.is_in_a_room()) return;
  const Npc* npc = spawner_.spawn(placement);
  assign(index, npc == nullptr ? ObjectId::none : npc->id);
}

void Placements::assign(std::size_t index, ObjectId object) {
  objects_[index] = object;
  if (Npc* npc = as<Npc>(population_.find_remains(object))) spawner_.origin_of(*npc).placement = index;
}

const Placement* Placements::source_of(const Npc& npc) const {
  const Origin& origin = spawner_.origin_of(npc);
  // One that a reload has removed may still have its last words.
  if (origin.placement && *origin.placement < objects_.size() && objects_[*origin.placement] == npc.id)
    return &zone_.map().placements[*origin.placement];
  return origin.spawn_area ? &zone_.map().spawn_areas[*origin.spawn_area] : nullptr;
}

void Placements::let_go(Npc& npc) {
  if (const auto index = std::exchange(spawner_.origin_of(npc).placement, std::nullopt))
    objects_[*index] = ObjectId::none;
}

}  // namespace passerby::sim
