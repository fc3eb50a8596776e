#include "sim/core/blueprint.hpp"
#include "sim/definitions/category.hpp"
#include "sim/features/items/item_state.hpp"
#include "sim/features/items/scripted_deals.hpp"

namespace passerby::sim {
namespace {

using namespace script::parameter;

Outcome find_slot(Run& run, Call& call) {
  const std::string& item = item_named(run, call, 1).key;
  for (const records::Stack& stack : bag_of_player(run).stacks()) {
    if (stack.item() != item) continue;
    call.put(0, Value(stack.slot()));
    return Outcome::next();
  }
  return Outcome::fail("the bag holds none");
}

/// A number is a slot of the bag, and a string an equipment slot.
Pocket pocket_with(Run& run, const Value& slot) {
  run.weigh(static_cast<std::size_t>(run.player().record->bag().stacks_size()));
  return {&run.player(), slot.type() == Value::Type::text ? Pocket::Kind::equipment : Pocket::Kind::bag};
}

records::Stack* stack_at(records::Container& contents, const Value& slot) {
  for (records::Stack& stack : *contents.mutable_stacks()) {
    if (slot.type() == Value::Type::text ? stack.worn() == slot.text().view()
                                         : stack.slot() == slot.integer())
      return &stack;
  }
  return nullptr;
}

/// The one in the slot that the second operand names, or null.
const records::Stack* stack_named(Run& run, const Call& call) {
  return stack_at(pocket_with(run, call.value(1)).contents(), call.value(1));
}

constexpr const char* no_such_state = "the slot holds no item with that state";

Outcome item_in(Run& run, Call& call) {
  const records::Stack* stack = stack_named(run, call);
  if (stack == nullptr) return Outcome::fail("the slot is empty");
  call.put(0, Value(run.make_text(stack->item())));
  return Outcome::next();
}

Outcome stack_in(Run& run, Call& call) {
  const records::Stack* stack = stack_named(run, call);
  if (stack == nullptr) return Outcome::fail("the slot is empty");
  call.put(0, run.make_value(record_of(run, *stack)));
  return Outcome::next();
}

Outcome get_state(Run& run, Call& call) {
  const records::Stack* stack = stack_named(run, call);
  const std::string_view name = call.text(2).view();
  const world::ItemDefinition* item =
      stack == nullptr || stack->id() == 0 ? nullptr : definition_of(*stack, run.zone().content());
  if (item == nullptr || (!item->state.contains(name) && !item->texts.contains(name)))
    return Outcome::fail(no_such_state);
  run.weigh(Run::heavy / 2 * static_cast<std::size_t>(1 + stack->state_size()));
  call.put(0, run.make_value(state_of(*stack, run.zone().content()).find(name)->second));
  return Outcome::next();
}

Outcome item_name(Run& run, Call& call) {
  call.put(0, Value(run.make_text(phrase(item_named(run, call, 1).name))));
  return Outcome::next();
}

Outcome list_worn(Run& run, Call& call) {
  const auto& worn = run.player().record->equipment().stacks();
  script::List slots = run.make_list(static_cast<std::size_t>(worn.size()));
  for (const records::Stack& stack : worn) slots.push(Value(run.make_text(stack.worn())));
  call.put(0, Value(std::move(slots)));
  return Outcome::next();
}

Outcome serial_in(Run& run, Call& call) {
  const records::Stack* stack = stack_named(run, call);
  if (stack == nullptr || stack->id() == 0) return Outcome::fail("the slot holds no single item");
  call.put(0, Value(static_cast<std::int64_t>(stack->id())));
  return Outcome::next();
}

Outcome find_serial(Run& run, Call& call) {
  const records::Character& record = *run.player().record;
  run.charge(static_cast<std::size_t>(record.bag().stacks_size()) / 8);
  for (const records::Container* container : {&record.equipment(), &record.bag()}) {
    for (const records::Stack& stack : container->stacks()) {
      if (stack.id() == 0 || std::cmp_not_equal(stack.id(), call.integer(1))) continue;
      call.put(0, container == &record.bag() ? Value(stack.slot()) : Value(run.make_text(stack.worn())));
      return Outcome::next();
    }
  }
  return Outcome::fail("the player no longer carries it");
}

struct SingleItemInstructions {
  Inventories& inventories;

  /// The one in the slot that the first operand names. `change` says whether it could.
  template <class Change>
  Outcome change_single_item(Run& run, const Call& call, const char* on_failure, const Change& change) const {
    return make_deal(run, inventories, call, on_failure, [&](Deal& deal) {
      records::Stack* stack = stack_at(deal.draft(pocket_with(run, call.value(0))), call.value(0));
      if (stack == nullptr || stack->id() == 0 || !change(*stack)) throw Refusal("not_enough", on_failure);
    });
  }

  Outcome set_state(Run& run, Call& call) const {
    return change_single_item(run, call, no_such_state, [&](records::Stack& stack) {
      const world::ItemDefinition* item = definition_of(stack, run.zone().content());
      return item != nullptr && put_state(stack, *item, call.text(1).view(), call.value(2).to_literal());
    });
  }

  template <bool IsBound>
  Outcome set_bound(Run& run, Call& call) const {
    return change_single_item(run, call, "the slot holds no single item", [&](records::Stack& stack) {
      stack.set_bound_to(IsBound ? run.player().record->id() : 0);
      return true;
    });
  }

  Outcome destroy(Run& run, Call& call) const {
    constexpr const char* empty = "the slot is empty";
    return make_deal(run, inventories, call, empty, [&](Deal& deal) {
      records::Container& contents = deal.draft(pocket_with(run, call.value(0)));
      const records::Stack* stack = stack_at(contents, call.value(0));
      if (stack == nullptr) throw Refusal("not_enough", empty);
      deal.destroy({{*stack}, records::holder::character(run.player().record->id())});
      auto& stacks = *contents.mutable_stacks();
      stacks.erase(
          std::find_if(stacks.begin(), stacks.end(), [&](const auto& each) { return &each == stack; }));
    });
  }
};

}  // namespace

void add_single_item_instructions(Blueprint& blueprint) {
  script::InstructionSet& set = blueprint.add_zone_system<SingleItemInstructions>();
  set.begin_topic("Items");
  set.add({.name = "find_slot",
           .parameters = {output("slot"), name_of(category::item)},
           .can_fail = true,
           .needs_player = true,
           .summary = "The first slot of the player's bag that holds the item.",
           .example = R"(give "sword", 1; find_slot n, "sword"; print n)",
           .function = builtin<find_slot>});
  set.add({.name = "item_in",
           .parameters = {output("item"), input("slot")},
           .can_fail = true,
           .needs_player = true,
           .summary = "Which item is in a slot: a number for the bag, or a string for equipment.",
           .example = R"(give "sword", 1; item_in s, 0; print s)",
           .function = builtin<item_in>});
  set.add({.name = "stack_in",
           .parameters = {output("stack"), input("slot")},
           .can_fail = true,
           .needs_player = true,
           .gives_records = true,
           .summary = "All that there is to know of it, as [a record](items.md#single-items).",
           .example = R"(give "sword", 1; stack_in l, 0; print l.state)",
           .function = builtin<stack_in>});
  set.add({.name = "get_state",
           .parameters = {output("value"), input("slot"), string("field")},
           .can_fail = true,
           .needs_player = true,
           .summary = "Reads a field of the state of the item in that slot.",
           .example = R"(give "sword", 1; get_state n, 0, "refine"; print n)",
           .function = builtin<get_state>});
  set.add({.name = "set_state",
           .parameters = {input("slot"), string("field"), prose("value")},
           .can_fail = true,
           .needs_player = true,
           .summary = "Changes a field of the state of the item in that slot.",
           .example = R"(give "sword", 1; set_state 0, "refine", 3)",
           .function = builtin<&SingleItemInstructions::set_state>});
  set.add({.name = "bind",
           .parameters = {input("slot")},
           .can_fail = true,
           .needs_player = true,
           .summary = "[Binds](items.md#binding) the single item in that slot to the player.",
           .example = R"(give "sword", 1; bind 0; stack_in l, 0; print l.bound)",
           .function = builtin<&SingleItemInstructions::set_bound<true>>});
  set.add({.name = "unbind",
           .parameters = {input("slot")},
           .can_fail = true,
           .needs_player = true,
           .summary = "Lets it pass to others again.",
           .example = R"(give "sword", 1; bind 0; unbind 0; stack_in l, 0; print l.bound)",
           .function = builtin<&SingleItemInstructions::set_bound<false>>});
  set.add({.name = "item_name",
           .parameters = {output("name"), name_of(category::item)},
           .unwatched = Unwatched::is_harmless,
           .summary = "What players call the item.",
           .example = R"(item_name s, "sword"; print s)",
           .function = builtin<item_name>});
  set.add({.name = "list_worn",
           .parameters = {output("slots")},
           .needs_player = true,
           .summary = "Lists the equipment slots in which the player wears something.",
           .example = "list_worn l; print l",
           .function = builtin<list_worn>});
  set.add({.name = "serial_in",
           .parameters = {output("serial"), input("slot")},
           .can_fail = true,
           .needs_player = true,
           .summary = "The number that an item which does not stack has for life. It tells that very one "
                      "from its twins after a wait.",
           .example = R"(give "sword", 1; serial_in n, 0)",
           .function = builtin<serial_in>});
  set.add({.name = "find_serial",
           .parameters = {output("slot"), number("serial")},
           .can_fail = true,
           .needs_player = true,
           .summary = "Where that one is now, in the player's bag or equipment.",
           .example = R"(give "sword", 2; serial_in n, 1; find_serial n, n; print n)",
           .function = builtin<find_serial>});
  set.add({.name = "destroy",
           .parameters = {input("slot")},
           .can_fail = true,
           .needs_player = true,
           .stake = script::Stake::payment,
           .summary = "Destroys what is in a slot, even if it is worn. `unequip` is not raised.",
           .example = R"(give "sword", 1; destroy 0; count_item n, "sword"; print n)",
           .function = builtin<&SingleItemInstructions::destroy>});
}

}  // namespace passerby::sim
