#include "sim/combat/loot.hpp"

#include "sim/systems.hpp"

namespace passerby::sim {
namespace {

void lay_down(Systems& systems, const Npc& dead, const Player* killer, const std::string& item,
              std::uint32_t count) {
  ZoneContext& zone = systems.zone;
  GroundItem* pile = systems.items.place(item, count, systems.population.position_of(dead),
                                         zone.after(zone.rules.item_lifetime));
  if (pile == nullptr) return;
  pile->origin = memory::Text::make(zone.arena, dead.breed->key).value_or(memory::Text());
  if (killer == nullptr) return;
  pile->reserved_for = CharacterId{killer->record->id()};
  pile->reserved_until = zone.after(zone.rules.loot_kept);
}

}  // namespace

void drop_loot(Systems& systems, const Npc& dead, const Player* killer) {
  if (dead.breed == nullptr) return;
  Random& random = systems.zone.random;
  for (const Loot& loot : dead.breed->loot) {
    if (random.between(1, Loot::certain) > loot.chance) continue;
    const std::string& item = loot.items[random.between(0, std::ssize(loot.items) - 1)];
    if (const auto count = static_cast<std::uint32_t>(random.between(loot.least, loot.most)); count > 0)
      lay_down(systems, dead, killer, item, count);
  }
}

}  // namespace passerby::sim
