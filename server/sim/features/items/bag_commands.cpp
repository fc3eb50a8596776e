#include "sim/core/blueprint.hpp"
#include "sim/core/scripting/script_binder.hpp"
#include "sim/features/items/deal.hpp"
#include "sim/features/items/item_messages.hpp"
#include "sim/features/items/item_state.hpp"
#include "sim/features/stats/cooldowns.hpp"
#include "sim/features/stats/modifiers.hpp"

namespace passerby::sim {
namespace {

/// Null if nothing is worn there.
const records::Stack* worn_in(const Player& player, const std::string& place) {
  for (const records::Stack& stack : player.record->equipment().stacks()) {
    if (stack.worn() == place) return &stack;
  }
  return nullptr;
}

const records::Stack& require_worn(const Player& player, const std::string& place) {
  const records::Stack* stack = worn_in(player, place);
  if (stack == nullptr) throw Refusal("not_worn", phrase("You wear nothing there."));
  return *stack;
}

/// Gives it as it then lies in the bag.
records::Stack take_off(Deal& deal, Player& player, const std::string& place) {
  records::Stack stack = require_worn(player, place);
  auto& equipment = *deal.draft({&player, Pocket::Kind::equipment}).mutable_stacks();
  equipment.erase(std::find_if(equipment.begin(), equipment.end(),
                               [&](const auto& each) { return each.worn() == place; }));
  deal.put({&player}, {{stack}, records::holder::character(player.record->id())});
  const auto& bag = deal.draft({&player}).stacks();
  return *std::find_if(bag.begin(), bag.end(), [&](const auto& each) {
    return each.item() == stack.item() && each.id() == stack.id();
  });
}

/// Takes one of its charges, or else all of it. Gives it as it is then.
records::Stack use_up(Deal& deal, Player& player, const world::ItemDefinition& item, Wanted wanted) {
  const Content& content = deal.content();
  records::Stack used = stacks_meant({&player}, std::array{wanted}, content).front();
  if (is_broken(used, item) || (!item.charges.empty() && state_number(used, item, item.charges) < 1))
    throw Refusal("broken", phrase("{item} is worn out.", {title_of(used, content)}));
  const std::int32_t left = item.charges.empty() ? 0 : state_number(used, item, item.charges) - 1;
  if (!item.charges.empty()) std::ignore = put_state(used, item, item.charges, left);
  if (used.id() == 0 || (left == 0 && (item.charges.empty() || item.charges != item.wear))) {
    deal.destroy(deal.take({&player}, wanted));
    return used;
  }
  for (records::Stack& stack : *deal.draft({&player}).mutable_stacks()) {
    if (stack.id() == used.id()) stack = used;
  }
  return used;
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
    hooks.commands
        .add(Message::kUse, Activity::use_item, Affects::others,
             [this](const Command& command) { use_item(command.player, command.message.use()); })
        .stacks = stacks_meant_by(&Message::use, zone);
    hooks.commands
        .add(Message::kEquip, Activity::change_equipment, Affects::others,
             [this](const Command& command) { equip(command.player, command.message.equip()); })
        .stacks = stacks_meant_by(&Message::equip, zone);
    hooks.commands.entries[Message::kEquip].implies =
        [this](const Command& command) -> std::optional<Message> {
      Message implied;
      implied.mutable_unequip()->set_worn(inventories.definition(command.message.equip().item()).equip);
      return worn_in(command.player, implied.unequip().worn()) != nullptr ? std::optional(implied)
                                                                          : std::nullopt;
    };
    hooks.commands
        .add(Message::kDestroy, Activity::move_goods, Affects::sender,
             [this](const Command& command) {
               Deal deal(inventories, "destroy");
               deal.destroy(deal.take({&command.player}, Wanted::from(command.message.destroy())));
               deal.close();
             })
        .stacks = stacks_meant_by(&Message::destroy, zone);
    hooks.commands
        .add(Message::kUnequip, Activity::change_equipment, Affects::others,
             [this](const Command& command) { unequip(command.player, command.message.unequip().worn()); })
        .stacks = [](const Command& command) {
      return std::vector{require_worn(command.player, command.message.unequip().worn())};
    };
  }

  /// False also for an item that the game no longer has.
  bool handles(const std::string& item, std::string_view event) const {
    const world::ItemDefinition* known = find_in(zone.content().items, item);
    return known != nullptr && binder.guest_entry(known->guest, event);
  }

  /// A sleeping task for the handler; null if there is none.
  memory::Owned<Task> prepare(Player& player, const records::Stack& stack, std::string_view event) const {
    if (!handles(stack.item(), event)) return nullptr;
    const std::optional<script::Value> argument =
        script::Value::from(fields_of_carried(stack, zone.content()), zone.arena);
    if (!scheduler.has_budget() || !argument) throw Refusal::busy();
    Task* task = binder.create_guest(player, inventories.definition(stack.item()).guest,
                                     {event, ObjectId::none, {&*argument, 1}});
    if (task == nullptr) throw Refusal::busy();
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
    if (!handles(item.key, "use")) throw Refusal("not_usable", phrase("That cannot be used."));
    Deal deal(inventories, "use");
    memory::Owned<Task> task = prepare(player, use_up(deal, player, item, Wanted::from(choice)), "use");
    if (!item.cooldown.name.empty() && !cooldowns.start(player, item.cooldown, scheduler.journal()))
      throw Refusal::busy();
    close_with(deal, std::move(task));
  }

  void equip(Player& player, const wire::Choice& choice) const {
    const world::ItemDefinition& item = inventories.definition(choice.item());
    if (item.equip.empty()) throw Refusal("not_wearable", phrase("That cannot be worn."));
    Wanted wanted = Wanted::from(choice);
    // What has a say in being taken off comes off first, in a run of its own.
    if (const records::Stack* old = worn_in(player, item.equip);
        old != nullptr && handles(old->item(), "unequip")) {
      // Chosen now, so that it is not the one that comes off.
      if (const records::Stack chosen = stacks_meant({&player}, std::array{wanted}, zone.content()).front();
          chosen.id() != 0)
        wanted.slot = chosen.slot();
      unequip(player, item.equip);
      if (worn_in(player, item.equip) != nullptr) return;
    }
    Deal deal(inventories, "equip");
    records::Stack stack = deal.take({&player}, wanted).stacks.front();
    if (worn_in(player, item.equip) != nullptr) take_off(deal, player, item.equip);
    stack.clear_slot();
    stack.set_worn(item.equip);
    if (item.binding != world::ItemDefinition::Binding::never && stack.id() != 0)
      stack.set_bound_to(player.record->id());
    *deal.draft({&player, Pocket::Kind::equipment}).add_stacks() = stack;
    close_with(deal, prepare(player, stack, "equip"));
  }

  void unequip(Player& player, const std::string& place) const {
    Deal deal(inventories, "unequip");
    const records::Stack stack = take_off(deal, player, place);
    close_with(deal, prepare(player, stack, "unequip"));
  }
};

}  // namespace

void add_bag_commands(Blueprint& blueprint) {
  script::InstructionSet& set = blueprint.add_zone_system<BagCommands>();
  for (const auto& [name, summary] :
       {std::pair{"use", "A player uses up one of the item, or a charge of it. `refuse` gives it back."},
        {"equip", "A player puts the item on, unless this says `refuse`."},
        {"unequip", "A player takes the item off, unless this says `refuse`."}})
    set.add_event({.name = name,
                   .arguments = "stack",
                   .has_player = true,
                   .summary = summary,
                   .shares_fiber = true,
                   .gives_records = true});
}

}  // namespace passerby::sim
