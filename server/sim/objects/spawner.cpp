#include "sim/objects/spawner.hpp"

namespace passerby::sim {

Npc* Spawner::spawn(memory::Text name, const Behaviour& behaviour, Vec position) {
  Npc* npc = population_.add_npc(std::move(name), position);
  if (npc == nullptr || casting_.animate(*npc, behaviour)) return npc;
  population_.retire(*npc);
  return nullptr;
}

Npc* Spawner::spawn(const memory::Text& kind_key, const NpcKind& kind, Vec position) {
  Npc* npc = spawn(kind.name, kind.behaviour, position);
  if (npc == nullptr) return nullptr;
  npc->kind_key = kind_key;
  give_stats(*npc, kind);
  return npc;
}

Npc* Spawner::spawn(const Placement& placement) {
  Npc* npc = spawn(placement.name, placement.behaviour, placement.position);
  if (npc == nullptr) return nullptr;
  npc->is_placed = true;
  npc->role = placement.role;
  population_.columns().marks[npc->row].hidden = placement.role != Role::npc;
  if (const NpcKind* kind = find_in(zone_.content().npc_kinds, placement.kind)) give_stats(*npc, *kind);
  return npc;
}

Npc* Spawner::spawn(std::string_view name, const Behaviour& behaviour, Vec position) {
  std::optional<memory::Text> text = memory::Text::make(zone_.arena, name);
  if (text) return spawn(std::move(*text), behaviour, position);
  zone_.refuse_for_memory();
  return nullptr;
}

void Spawner::give_stats(Npc& npc, const NpcKind& kind) {
  population_.columns().hp[npc.row] = kind.hp;
  npc.motion.speed = kind.speed;
}

}  // namespace passerby::sim
