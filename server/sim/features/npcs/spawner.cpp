#include "sim/features/npcs/spawner.hpp"

namespace passerby::sim {

Npc* Spawner::spawn(memory::Text name, const Behaviour& behaviour, Vec position, const NpcKind* kind) {
  Npc* npc = population_.add_npc(std::move(name), position);
  if (npc == nullptr) return nullptr;
  origins_[*npc].home = zone_.tile_of(position);
  if ((kind != nullptr && !endow(*npc, *kind)) || !binder_.attach(*npc, behaviour)) {
    population_.retire(*npc);
    return nullptr;
  }
  population_.columns().hp[npc->row] = stats_.value(*npc, world::StatId::max_hp);
  stats_.begin(*npc);
  return npc;
}

Npc* Spawner::spawn(const Placement& placement) {
  Npc* npc = spawn(placement.name, placement.behaviour, placement.position,
                   find_in(zone_.content().npc_kinds, placement.kind));
  if (npc == nullptr) return nullptr;
  npc->role = placement.role;
  population_.columns().marks[npc->row].hidden = placement.role != Role::npc;
  return npc;
}

Npc* Spawner::bring_back(PhraseView name, const Behaviour& behaviour, Vec position, const NpcKind* kind,
                         const Personality* personality) {
  std::optional<memory::Text> text = memory::Text::make(zone_.arena, name);
  Npc* npc = text ? population_.add_npc(std::move(*text), position) : nullptr;
  if (npc == nullptr) return nullptr;
  origins_[*npc].home = zone_.tile_of(position);
  npc->breed = kind;
  npc->personality = personality;
  if (binder_.attach(*npc, behaviour, "reappear")) return npc;
  population_.retire(*npc);
  return nullptr;
}

const Personality& Spawner::draw_personality(std::span<const std::size_t> among) const {
  const std::vector<Personality>& table = zone_.content().personalities;
  const auto candidate = [&](std::size_t index) -> const Personality& {
    return table[among.empty() ? index : among[index]];
  };
  std::int64_t total = 0;
  for (std::size_t index = 0; index < (among.empty() ? table.size() : among.size()); ++index)
    total += candidate(index).weight;
  std::size_t chosen = 0;
  for (std::int64_t draw = zone_.random.between(1, total); draw > candidate(chosen).weight; ++chosen)
    draw -= candidate(chosen).weight;
  return candidate(chosen);
}

Npc* Spawner::spawn(std::string_view name, const Behaviour& behaviour, Vec position, const NpcKind* kind) {
  std::optional<memory::Text> text = memory::Text::make(zone_.arena, phrase(name));
  if (text) return spawn(std::move(*text), behaviour, position, kind);
  zone_.refuse_for_memory();
  return nullptr;
}

bool Spawner::endow(Npc& npc, const NpcKind& kind) {
  npc.breed = &kind;
  if (!kind.personalities.empty()) npc.personality = &draw_personality(kind.personalities);
  std::optional<memory::Text> team = memory::Text::make(zone_.arena, kind.team);
  if (team) stats_.of(npc).team = std::move(*team);
  if (!team) zone_.refuse_for_memory();
  return team.has_value();
}

}  // namespace passerby::sim
