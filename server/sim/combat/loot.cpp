#include "sim/combat/loot.hpp"

#include "sim/systems.hpp"

namespace passerby::sim {
namespace {

void reserve(GroundItem& pile, std::span<Player* const> sharers, const ZoneContext& zone) {
  Player* owner = sharers.front();
  const std::string_view rule = owner->party() == 0 ? std::string_view("killer") : owner->ties->party.loot();
  if (rule == "free") pile.reserved_party = owner->party();
  if (rule == "turns") {
    owner = *std::ranges::min_element(sharers, {}, &Player::last_loot);
    // Later than anyone's, also when several piles fall in one tick.
    owner->last_loot =
        std::max(zone.now, std::ranges::max(sharers, {}, &Player::last_loot)->last_loot + Ticks{1});
  }
  pile.reserved_for = CharacterId{owner->record->id()};
  pile.reserved_until = zone.after(zone.rules.loot_kept);
}

void lay_down(Systems& systems, const Npc& dead, std::span<Player* const> sharers, const std::string& item,
              std::uint32_t count) {
  ZoneContext& zone = systems.zone;
  GroundItem* pile = systems.items.place(item, count, systems.population.position_of(dead),
                                         zone.after(zone.rules.item_lifetime));
  if (pile == nullptr) return;
  pile->origin = memory::Text::make(zone.arena, dead.breed->key).value_or(memory::Text());
  if (!sharers.empty()) reserve(*pile, sharers, zone);
}

}  // namespace

void drop_loot(Systems& systems, const Npc& dead, std::span<Player* const> sharers) {
  if (dead.breed == nullptr) return;
  Random& random = systems.zone.random;
  for (const Loot& loot : dead.breed->loot) {
    if (random.between(1, Loot::certain) > loot.chance) continue;
    const std::string& item = loot.items[random.between(0, std::ssize(loot.items) - 1)];
    if (const auto count = static_cast<std::uint32_t>(random.between(loot.least, loot.most)); count > 0)
      lay_down(systems, dead, sharers, item, count);
  }
}

}  // namespace passerby::sim
