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
  objects_[index] = npc == nullptr ? ObjectId::none : npc->id;
}

}  // namespace passerby::sim
