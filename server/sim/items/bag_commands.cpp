#include "sim/items/bag_commands.hpp"

#include "sim/systems.hpp"

namespace passerby::sim {
namespace {

/// False if nothing is worn there.
bool take_off(Deal& deal, Player& player, const std::string& worn) {
  auto& equipment = *deal.draft({&player, Pocket::Kind::equipment}).mutable_stacks();
  const auto found = std::find_if(equipment.begin(), equipment.end(),
                                  [&](const auto& stack) { return stack.worn() == worn; });
  if (found == equipment.end()) return false;
  deal.put({&player}, {{*found}, records::holder::character(player.record->id())});
  equipment.erase(found);
  return true;
}

}  // namespace

void use_item(Systems& systems, Player& player, const wire::Choice& choice) {
  const world::ItemDefinition& item = systems.holdings.definition(choice.item());
  if (item.use == ProgramId::none) throw Refusal("not_usable", "that item has no use");
  Deal deal(systems.holdings, "use");
  deal.destroy(deal.take({&player}, Wanted::from(choice)));
  Task* task = systems.scheduler.create_use(player, item.use);
  if (task == nullptr) throw Refusal("busy", "the zone is too busy; try again");
  std::move(deal).close_within(systems.scheduler.journal());
  systems.scheduler.run(*task);
}

void equip(Holdings& holdings, Player& player, const wire::Choice& choice) {
  const world::ItemDefinition& item = holdings.definition(choice.item());
  if (item.equip.empty()) throw Refusal("not_wearable", "that item cannot be worn");
  Deal deal(holdings, "equip");
  records::Stack stack = deal.take({&player}, Wanted::from(choice)).stacks.front();
  take_off(deal, player, item.equip);
  stack.clear_slot();
  stack.set_worn(item.equip);
  *deal.draft({&player, Pocket::Kind::equipment}).add_stacks() = std::move(stack);
  deal.close();
}

void unequip(Holdings& holdings, Player& player, const std::string& worn) {
  Deal deal(holdings, "unequip");
  if (!take_off(deal, player, worn)) throw Refusal("not_worn", "nothing is worn there");
  deal.close();
}

}  // namespace passerby::sim
