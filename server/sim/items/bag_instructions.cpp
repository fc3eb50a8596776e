#include "sim/scripting/builtin.hpp"

namespace passerby::sim {
namespace {

using namespace script::parameter;

const world::ItemDefinition& item_named(const Run& run, const Call& call, std::size_t index) {
  const world::ItemDefinition* item = find_in(run.zone().content().items, call.text(index).view());
  if (item == nullptr) throw Fault("the game has no item '{}'", call.text(index).view());
  return *item;
}

/// A run keeps a copy of each bag that it changed, and its ledger lines, until it ends.
void charge_for_stacks(Run& run, std::size_t stacks) {
  run.charge(stacks * 10);
  run.weigh(stacks * 2 * Run::heavy);
}

/// Lacking goods or room is the script's to handle. A store that is behind is not: were that a failure,
/// the script would tell a player that they are poor.
template <class Terms>
Outcome make_deal(Run& run, const Call& call, const char* on_refusal, const Terms& terms) {
  if (run.systems.committer.is_congested(run.zone().now))
    throw Fault("items cannot move while saving is behind");
  const auto stacks = static_cast<std::size_t>(run.player().record->bag().stacks_size());
  charge_for_stacks(run, 1 + stacks / 8);
  try {
    Deal deal(run.systems.holdings, "script " + call.script_and_line());
    terms(deal);
    charge_for_stacks(run, deal.ledger_lines());
    std::move(deal).close_within(run.journal());
  } catch (const Refusal&) {
    return Outcome::fail(on_refusal);
  }
  return Outcome::next();
}

Outcome give(Run& run, Call& call) {
  const world::ItemDefinition& item = item_named(run, call, 0);
  return make_deal(run, call, "the bag has no room, or the count is below 1",
                   [&](Deal& deal) { deal.create(run.player(), item, call.integer(1)); });
}

Outcome take(Run& run, Call& call) {
  Wanted wanted{item_named(run, call, 0).key, call.integer(1)};
  if (call.size() > 2)
    wanted.slot = static_cast<std::uint32_t>(std::min<std::uint64_t>(call.integer(2), UINT32_MAX));
  return make_deal(run, call, "the bag holds fewer, or the count is below 1",
                   [&](Deal& deal) { deal.destroy(deal.take({&run.player()}, wanted)); });
}

Outcome count_item(Run& run, Call& call) {
  call.put(0, Value(container::count(run.player().record->bag(), item_named(run, call, 1).key)));
  return Outcome::next();
}

Outcome room_for(Run& run, Call& call) {
  call.put(0, Value(container::room(run.player().record->bag(), run.zone().rules.bag_slots,
                                    item_named(run, call, 1))));
  return Outcome::next();
}

Outcome find_slot(Run& run, Call& call) {
  const std::string& item = item_named(run, call, 1).key;
  for (const records::Stack& stack : run.player().record->bag().stacks()) {
    if (stack.item() != item) continue;
    call.put(0, Value(stack.slot()));
    return Outcome::next();
  }
  return Outcome::fail("the bag holds none");
}

/// A number is a slot of the bag, and a string an equipment slot.
Pocket pocket_with(const Run& run, const Value& slot) {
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

/// The field, which is added if the item is older than it. Null if the slot is empty, or its item has none
/// such.
records::StateField* field_at(const Run& run, records::Container& contents, const Value& slot,
                              std::string_view name) {
  records::Stack* stack = stack_at(contents, slot);
  const world::ItemDefinition* item =
      stack == nullptr ? nullptr : find_in(run.zone().content().items, stack->item());
  const std::int32_t* initial = item == nullptr || stack->id() == 0 ? nullptr : find_in(item->state, name);
  if (initial == nullptr) return nullptr;
  for (records::StateField& field : *stack->mutable_state()) {
    if (field.name() == name) return &field;
  }
  records::StateField* added = stack->add_state();
  added->set_name(std::string(name));
  added->set_value(*initial);
  return added;
}

constexpr const char* no_such_state = "the slot holds no item with that state";

Outcome item_in(Run& run, Call& call) {
  const records::Stack* stack = stack_at(pocket_with(run, call.value(1)).contents(), call.value(1));
  if (stack == nullptr) return Outcome::fail("the slot is empty");
  call.put(0, Value(run.make_text(stack->item())));
  return Outcome::next();
}

Outcome get_state(Run& run, Call& call) {
  const records::StateField* field =
      field_at(run, pocket_with(run, call.value(1)).contents(), call.value(1), call.text(2).view());
  if (field == nullptr) return Outcome::fail(no_such_state);
  call.put(0, Value(field->value()));
  return Outcome::next();
}

Outcome set_state(Run& run, Call& call) {
  const std::int64_t number = call.integer(2);
  if (!std::in_range<std::int32_t>(number))
    throw Fault("an item's state must fit in 32 bits, and got {}", number);
  return make_deal(run, call, no_such_state, [&](Deal& deal) {
    records::StateField* field =
        field_at(run, deal.draft(pocket_with(run, call.value(0))), call.value(0), call.text(1).view());
    if (field == nullptr) throw Refusal("no_such_state", no_such_state);
    field->set_value(static_cast<std::int32_t>(number));
  });
}

}  // namespace

void add_bag_instructions(script::InstructionSet& set) {
  set.add({.name = "give",
           .parameters = {name_of(category::item), number("count")},
           .can_fail = true,
           .needs_player = true,
           .stake = script::Stake::reward,
           .summary = "Puts so many into the player's bag: all of them, or none.",
           .example = R"(give "gold", 5)",
           .function = builtin<give>});
  set.add(
      {.name = "take",
       .parameters = {name_of(category::item), number("count"), optional(input("slot"))},
       .can_fail = true,
       .needs_player = true,
       .stake = script::Stake::payment,
       .summary =
           "Takes so many from the player's bag: all of them, or none. A slot picks one that does not stack.",
       .example = R"(take "gold", 5; iffail no)",
       .function = builtin<take>});
  set.add({.name = "count_item",
           .parameters = {output("count"), name_of(category::item)},
           .needs_player = true,
           .summary = "How many are in the player's bag.",
           .example = R"(give "gold", 5; count_item n, "gold"; print n)",
           .function = builtin<count_item>});
  set.add({.name = "room_for",
           .parameters = {output("count"), name_of(category::item)},
           .needs_player = true,
           .summary = "How many more would fit in the player's bag.",
           .example = R"(room_for n, "sword"; print n)",
           .function = builtin<room_for>});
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
  set.add({.name = "get_state",
           .parameters = {output("number"), input("slot"), string("field")},
           .can_fail = true,
           .needs_player = true,
           .summary = "Reads a field of the state of the item in that slot.",
           .example = R"(give "sword", 1; get_state n, 0, "refine"; print n)",
           .function = builtin<get_state>});
  set.add({.name = "set_state",
           .parameters = {input("slot"), string("field"), number("number")},
           .can_fail = true,
           .needs_player = true,
           .summary = "Changes a field of the state of the item in that slot.",
           .example = R"(give "sword", 1; set_state 0, "refine", 3)",
           .function = builtin<set_state>});
}

}  // namespace passerby::sim
