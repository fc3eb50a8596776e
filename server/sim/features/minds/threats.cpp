#include "sim/features/minds/threats.hpp"

#include <bit>

namespace passerby::sim {

void Threats::plug_into(Hooks& hooks) {
  hooks.components.add(tables_);
  deaths_.struck.subscribe([this](Character& victim, const Character& attacker, std::int64_t amount) {
    if (Npc* npc = as<Npc>(&victim)) add(*npc, attacker.id, std::max<std::int64_t>(amount, 1));
  });
}

std::int64_t Threats::add(Npc& npc, ObjectId foe, std::int64_t amount) {
  Table& table = of(npc);
  const auto count = static_cast<std::size_t>(std::ranges::distance(table));
  scheduler_.spend(count / 2);
  if (Threat* known = std::ranges::find(table, foe, &Threat::foe); known != table.end())
    return std::exchange(known->threat,
                         std::clamp<std::int64_t>(known->threat + amount, 0, world::largest_stat));
  if (amount <= 0) return 0;
  // Only when the list is about to grow.
  if (std::has_single_bit(count)) {
    scheduler_.spend(2 * count);
    table.keep_if(
        [&](const Threat& each) { return each.threat > 0 && population_.find_remains(each.foe) != nullptr; });
  }
  table.add(zone_.arena, {foe, amount});
  return 0;
}

Character* Threats::top(Npc& npc) {
  scheduler_.spend(4 * std::ranges::distance(of(npc)));
  Character* worst = nullptr;
  std::int64_t most = 0;
  of(npc).keep_if([&](const Threat& each) {
    Character* foe = population_.character(each.foe);
    if (foe == nullptr || !teams_.is_enemy(npc, *foe)) return false;
    if (each.threat > most) worst = foe;
    most = std::max(most, each.threat);
    return true;
  });
  return worst;
}

}  // namespace passerby::sim
