#include "sim/core/blueprint.hpp"
#include "sim/definitions/category.hpp"
#include "sim/features/items/item_messages.hpp"
#include "sim/features/items/scripted_deals.hpp"

namespace passerby::sim {
namespace {

using namespace script::parameter;

Outcome count_item(Run& run, Call& call) {
  call.put(0, Value(container::count(bag_of_player(run), item_named(run, call, 1).key)));
  return Outcome::next();
}

Outcome room_for(Run& run, Call& call) {
  call.put(0,
           Value(container::room(bag_of_player(run), run.zone().rules.bag_slots, item_named(run, call, 1))));
  return Outcome::next();
}

Outcome list_bag(Run& run, Call& call) {
  script::Literal::Elements stacks;
  for (const records::Stack& stack : bag_of_player(run).stacks()) stacks.push_back(record_of(run, stack));
  call.put(0, run.make_value(stacks));
  return Outcome::next();
}

Outcome describe_item(Run& run, Call& call) {
  const world::ItemDefinition& item = item_named(run, call, 1);
  const script::Literal::Fields* own = find_in(run.zone().content().item_fields, item.key);
  run.weigh(4 * Run::heavy);
  call.put(0, run.make_value(
                  script::Literal::Fields{{"name", item.name},
                                          {"description", item.description},
                                          {"stack", std::int64_t{item.stack}},
                                          {"equip", item.equip},
                                          {"fields", own != nullptr ? *own : script::Literal::Fields()}},
                  script::Author::game));
  return Outcome::next();
}

struct BagInstructions {
  Inventories& inventories;

  Outcome give(Run& run, Call& call) const {
    const world::ItemDefinition& item = item_named(run, call, 0);
    const Outcome outcome = make_deal(run, inventories, call, "the bag has no room, or the count is below 1",
                                      [&](Deal& deal) { deal.create(run.player(), item, call.integer(1)); });
    if (outcome.kind == Outcome::Kind::fail || call.size() < 3) return outcome;
    const std::uint64_t serial = item.stack == 1 ? inventories.committer.last_id() : 0;
    const auto& bag = bag_of_player(run).stacks();
    const auto made = std::find_if(bag.rbegin(), bag.rend(), [&](const auto& each) {
      return each.item() == item.key && each.id() == serial;
    });
    call.put(2, run.make_value(record_of(run, *made)));
    return outcome;
  }

  Outcome take(Run& run, Call& call) const {
    Wanted wanted{item_named(run, call, 0).key, call.integer(1)};
    if (call.size() > 2)
      wanted.slot = static_cast<std::uint32_t>(std::min<std::uint64_t>(call.integer(2), UINT32_MAX));
    return make_deal(run, inventories, call, "the bag holds fewer, or the count is below 1",
                     [&](Deal& deal) { deal.destroy(deal.take({&run.player()}, wanted)); });
  }
};

}  // namespace

void add_bag_instructions(Blueprint& blueprint) {
  script::InstructionSet& set = blueprint.add_zone_system<BagInstructions>();
  set.begin_topic("Items");
  set.add({.name = "give",
           .parameters = {name_of(category::item), number("count"), optional(output("stack"))},
           .can_fail = true,
           .needs_player = true,
           .gives_records = true,
           .stake = script::Stake::reward,
           .summary = "Puts so many into the player's bag: all of them, or none. It can give the last "
                      "[stack](items.md#single-items) that it made.",
           .example = R"(give "sword", 2, l; print l.slot)",
           .function = builtin<&BagInstructions::give>});
  set.add(
      {.name = "take",
       .parameters = {name_of(category::item), number("count"), optional(input("slot"))},
       .can_fail = true,
       .needs_player = true,
       .stake = script::Stake::payment,
       .summary =
           "Takes so many from the player's bag: all of them, or none. A slot picks one that does not stack.",
       .example = R"(take "gold", 5; iffail no)",
       .function = builtin<&BagInstructions::take>});
  set.add({.name = "count_item",
           .parameters = {output("count"), name_of(category::item)},
           .needs_player = true,
           .summary = "How many are in the player's bag.",
           .example = R"(give "gold", 5; count_item n, "gold"; print n)",
           .function = builtin<count_item>});
  set.add({.name = "list_bag",
           .parameters = {output("stacks")},
           .needs_player = true,
           .gives_records = true,
           .summary = "Lists what is in the player's bag.",
           .example = R"(give "sword", 1; list_bag l; print l)",
           .function = builtin<list_bag>});
  set.add({.name = "describe_item",
           .parameters = {output("record"), name_of(category::item)},
           .gives_records = true,
           .unwatched = Unwatched::is_harmless,
           .summary = "Gives the `name`, `description`, `stack`, `equip` and `fields` of its definition.",
           .example = R"(describe_item l, "sword"; print l.equip)",
           .function = builtin<describe_item>});
  set.add({.name = "room_for",
           .parameters = {output("count"), name_of(category::item)},
           .needs_player = true,
           .summary = "How many more would fit in the player's bag.",
           .example = R"(room_for n, "sword"; print n)",
           .function = builtin<room_for>});
}

}  // namespace passerby::sim
