#include "sim/core/blueprint.hpp"
#include "sim/features/combat/deaths.hpp"
#include "sim/features/ground_items/ground_items.hpp"
#include "sim/features/items/item_state.hpp"

namespace passerby::sim {
namespace {

struct LootDrops {
  ZoneContext& zone;
  Population& population;
  GroundItems& items;
  Groups& groups;
  Deaths& deaths;
  /// When loot last fell to each.
  Component<Player, Tick> last_loot{};

  void plug_into(Hooks& hooks) {
    hooks.components.add(last_loot);
    deaths.slain.subscribe(this, &LootDrops::drop_loot);
  }

  void reserve(Pile& pile, std::span<Player* const> sharers) const {
    Player* owner = sharers.front();
    const std::uint64_t party = groups.party_of(*owner);
    const std::string_view rule =
        party == 0 ? std::string_view("killer") : groups.membership_of(*owner).party.loot();
    if (rule == "free") pile.reserved_party = party;
    if (rule == "turns") {
      const auto last_time = [this](const Player* each) { return last_loot[*each]; };
      owner = *std::ranges::min_element(sharers, {}, last_time);
      // Later than anyone's, also when several piles fall in one tick.
      last_loot[*owner] = std::max(zone.now, last_time(std::ranges::max(sharers, {}, last_time)) + Ticks{1});
    }
    pile.reserved_for = CharacterId{owner->record->id()};
    pile.reserved_until = zone.after(zone.rules.loot_kept);
  }

  [[nodiscard]] records::Stack roll(const Loot& loot) const {
    Random& random = zone.random;
    records::Stack stack;
    stack.set_item(loot.items[random.between(0, std::ssize(loot.items) - 1)]);
    stack.set_count(static_cast<std::uint32_t>(random.between(loot.least, loot.most)));
    for (const auto& [field, among] : loot.state) {
      const script::Literal value =
          among.texts.empty()
              ? script::Literal(random.between(among.least, among.most))
              : script::Literal::of(phrase(among.texts[random.between(0, std::ssize(among.texts) - 1)]));
      std::ignore = put_state(stack, zone.content().items.at(stack.item()), field, value);
    }
    return stack;
  }

  void lay_down(const Npc& dead, std::span<Player* const> sharers, const records::Stack& stack) const {
    Pile* pile = items.place(stack, population.position_of(dead), zone.after(zone.rules.item_lifetime));
    if (pile == nullptr) return;
    pile->origin = memory::Text::make(zone.arena, dead.breed->key).value_or(memory::Text());
    if (!sharers.empty()) reserve(*pile, sharers);
  }

  /// Rolls the table of its kind, and lays what comes up where it fell. For a while that is kept for those
  /// who share the kill, by their party's rule.
  void drop_loot(const Npc& dead, std::span<Player* const> sharers) const {
    if (dead.breed == nullptr) return;
    for (const Loot& loot : dead.breed->loot) {
      if (zone.random.between(1, Loot::certain) > loot.chance) continue;
      if (const records::Stack stack = roll(loot); stack.count() > 0) lay_down(dead, sharers, stack);
    }
  }
};

}  // namespace

void add_loot(Blueprint& blueprint) {
  blueprint.add_zone_system<LootDrops>();
}

}  // namespace passerby::sim
