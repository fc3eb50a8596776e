#include "sim/core/blueprint.hpp"
#include "sim/core/scripting/script_binder.hpp"
#include "sim/features/items/deal.hpp"
#include "sim/features/stats/cooldowns.hpp"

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

[[noreturn]] void too_busy() {
  throw Refusal("busy", "the zone is too busy; try again");
}

/// Using, putting on and taking off, in which an item's script has a say.
struct BagCommands {
  ZoneContext& zone;
  Scheduler& scheduler;
  ScriptBinder& binder;
  Cooldowns& cooldowns;
  Inventories& inventories;

  void plug_into(Hooks& hooks) const {
    using Message = wire::ClientMessage;
    hooks.commands.add(Message::kUse, Activity::use_item, Affects::others,
                       [this](const Command& command) { use_item(command.player, command.message.use()); });
    hooks.commands.add(Message::kEquip, Activity::change_equipment, Affects::others,
                       [this](const Command& command) { equip(command.player, command.message.equip()); });
    hooks.commands.add(
        Message::kUnequip, Activity::change_equipment, Affects::others,
        [this](const Command& command) { unequip(command.player, command.message.unequip().worn()); });
  }

  /// False also for an item that the game no longer has.
  bool handles(const std::string& item, std::string_view event) const {
    const world::ItemDefinition* known = find_in(zone.content().items, item);
    return known != nullptr && binder.guest_entry(known->guest, event);
  }

  /// A sleeping task for the handler; null if there is none.
  memory::Owned<Task> prepare(Player& player, const std::string& item, std::string_view event) const {
    if (!handles(item, event)) return nullptr;
    if (!scheduler.has_budget()) too_busy();
    Task* task = binder.create_guest(player, inventories.definition(item).guest, {event});
    if (task == nullptr) too_busy();
    task->instigator = player.id;
    return memory::Owned<Task>(task);
  }

  /// The deal becomes part of the task's first run, so the script can undo it.
  void close_with(Deal& deal, memory::Owned<Task> task) const {
    if (!task) return deal.close();
    std::move(deal).close_within(scheduler.journal());
    scheduler.run(*task.release());
  }

  void use_item(Player& player, const wire::Choice& choice) const {
    const world::ItemDefinition& item = inventories.definition(choice.item());
    if (!handles(item.key, "use")) throw Refusal("not_usable", "that item has no use");
    Deal deal(inventories, "use");
    deal.destroy(deal.take({&player}, Wanted::from(choice)));
    memory::Owned<Task> task = prepare(player, item.key, "use");
    if (!item.cooldown.name.empty() && !cooldowns.start(player, item.cooldown, scheduler.journal()))
      too_busy();
    close_with(deal, std::move(task));
  }

  void equip(Player& player, const wire::Choice& choice) const {
    const world::ItemDefinition& item = inventories.definition(choice.item());
    if (item.equip.empty()) throw Refusal("not_wearable", "that item cannot be worn");
    const auto worn_there = [&]() -> const records::Stack* {
      for (const records::Stack& stack : player.record->equipment().stacks()) {
        if (stack.worn() == item.equip) return &stack;
      }
      return nullptr;
    };
    Wanted wanted = Wanted::from(choice);
    // What has a say in being taken off comes off first, in a run of its own.
    if (const records::Stack* old = worn_there(); old != nullptr && handles(old->item(), "unequip")) {
      // Chosen now, so that it is not the one that comes off.
      if (const records::Stack chosen = Deal(inventories, "equip").take({&player}, wanted).stacks.front();
          chosen.id() != 0)
        wanted.slot = chosen.slot();
      unequip(player, item.equip);
      if (worn_there() != nullptr) return;
    }
    Deal deal(inventories, "equip");
    records::Stack stack = deal.take({&player}, wanted).stacks.front();
    take_off(deal, player, item.equip);
    stack.clear_slot();
    stack.set_worn(item.equip);
    *deal.draft({&player, Pocket::Kind::equipment}).add_stacks() = std::move(stack);
    close_with(deal, prepare(player, item.key, "equip"));
  }

  void unequip(Player& player, const std::string& worn) const {
    Deal deal(inventories, "unequip");
    const std::optional<std::string> item = take_off(deal, player, worn);
    if (!item) throw Refusal("not_worn", "nothing is worn there");
    close_with(deal, prepare(player, *item, "unequip"));
  }
};

}  // namespace

void add_bag_commands(Blueprint& blueprint) {
  script::InstructionSet& set = blueprint.add_zone_system<BagCommands>();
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
