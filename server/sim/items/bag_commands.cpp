#include "sim/items/bag_commands.hpp"

#include "sim/scripting/features.hpp"
#include "sim/systems.hpp"

namespace passerby::sim {
namespace {

/// Gives the item's key, or nothing if nothing is worn there.
std::optional<std::string> take_off(Deal& deal, Player& player, const std::string& worn) {
  auto& equipment = *deal.draft({&player, Pocket::Kind::equipment}).mutable_stacks();
  const auto found = std::find_if(equipment.begin(), equipment.end(),
                                  [&](const auto& stack) { return stack.worn() == worn; });
  if (found == equipment.end()) return std::nullopt;
  std::string item = found->item();
  deal.put({&player}, {{*found}, records::holder::character(player.record->id())});
  equipment.erase(found);
  return item;
}

/// False also for an item that the game no longer has.
bool handles(const Systems& systems, const std::string& item, std::string_view event) {
  const world::ItemDefinition* known = find_in(systems.zone.content().items, item);
  return known != nullptr && systems.casting.guest_entry(known->guest, event);
}

[[noreturn]] void too_busy() {
  throw Refusal("busy", "the zone is too busy; try again");
}

/// A sleeping task for the handler; null if there is none.
memory::Owned<Task> prepare(Systems& systems, Player& player, const std::string& item,
                            std::string_view event) {
  if (!handles(systems, item, event)) return nullptr;
  if (!systems.scheduler.has_budget()) too_busy();
  Task* task = systems.casting.create_guest(player, systems.holdings.definition(item).guest, {event});
  if (task == nullptr) too_busy();
  task->instigator = player.id;
  return memory::Owned<Task>(task);
}

/// The deal becomes part of the task's first run, so the script can undo it.
void close_with(Systems& systems, Deal& deal, memory::Owned<Task> task) {
  if (!task) return deal.close();
  std::move(deal).close_within(systems.scheduler.journal());
  systems.scheduler.run(*task.release());
}

}  // namespace

void use_item(Systems& systems, Player& player, const wire::Choice& choice) {
  const world::ItemDefinition& item = systems.holdings.definition(choice.item());
  if (!handles(systems, item.key, "use")) throw Refusal("not_usable", "that item has no use");
  Deal deal(systems.holdings, "use");
  deal.destroy(deal.take({&player}, Wanted::from(choice)));
  memory::Owned<Task> task = prepare(systems, player, item.key, "use");
  if (!item.cooldown.name.empty() &&
      !systems.cooldowns.start(player, item.cooldown, systems.scheduler.journal()))
    too_busy();
  close_with(systems, deal, std::move(task));
}

void equip(Systems& systems, Player& player, const wire::Choice& choice) {
  const world::ItemDefinition& item = systems.holdings.definition(choice.item());
  if (item.equip.empty()) throw Refusal("not_wearable", "that item cannot be worn");
  const auto worn_there = [&]() -> const records::Stack* {
    for (const records::Stack& stack : player.record->equipment().stacks()) {
      if (stack.worn() == item.equip) return &stack;
    }
    return nullptr;
  };
  Wanted wanted = Wanted::from(choice);
  // What has a say in being taken off comes off first, in a run of its own.
  if (const records::Stack* old = worn_there(); old != nullptr && handles(systems, old->item(), "unequip")) {
    // Chosen now, so that it is not the one that comes off.
    if (const records::Stack chosen = Deal(systems.holdings, "equip").take({&player}, wanted).stacks.front();
        chosen.id() != 0)
      wanted.slot = chosen.slot();
    unequip(systems, player, item.equip);
    if (worn_there() != nullptr) return;
  }
  Deal deal(systems.holdings, "equip");
  records::Stack stack = deal.take({&player}, wanted).stacks.front();
  take_off(deal, player, item.equip);
  stack.clear_slot();
  stack.set_worn(item.equip);
  *deal.draft({&player, Pocket::Kind::equipment}).add_stacks() = std::move(stack);
  close_with(systems, deal, prepare(systems, player, item.key, "equip"));
}

void unequip(Systems& systems, Player& player, const std::string& worn) {
  Deal deal(systems.holdings, "unequip");
  const std::optional<std::string> item = take_off(deal, player, worn);
  if (!item) throw Refusal("not_worn", "nothing is worn there");
  close_with(systems, deal, prepare(systems, player, *item, "unequip"));
}

void add_item_events(script::InstructionSet& set) {
  set.add_event({.name = "use",
                 .has_player = true,
                 .summary = "A player uses up one of the item. `abort` gives it back.",
                 .shares_fiber = true});
  set.add_event({.name = "equip",
                 .has_player = true,
                 .summary = "A player puts the item on. `abort` refuses.",
                 .shares_fiber = true});
  set.add_event({.name = "unequip",
                 .has_player = true,
                 .summary = "A player takes the item off. `abort` refuses.",
                 .shares_fiber = true});
}

}  // namespace passerby::sim
