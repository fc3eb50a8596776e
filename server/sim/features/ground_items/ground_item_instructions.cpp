#include "sim/core/blueprint.hpp"
#include "sim/core/scripting/builtin.hpp"
#include "sim/definitions/category.hpp"
#include "sim/features/ground_items/ground_items.hpp"
#include "sim/features/items/item_state.hpp"

namespace passerby::sim {
namespace {

using namespace script::parameter;

struct GroundItemInstructions {
  GroundItems& items;

  Outcome spawn_item(Run& run, Call& call) const {
    const ZoneContext& zone = run.zone();
    const world::ItemDefinition* definition = find_in(zone.content().items, call.text(1).view());
    if (definition == nullptr) return Outcome::fail("there is no such item");
    const std::int64_t count = call.integer(2);
    if (count < 1 || count > definition->stack) {
      throw Fault("a pile of '{}' holds from 1 to {}, and got {}", definition->key, definition->stack, count);
    }
    const Tick expiry = zone.after(call.size() > 3 ? Run::duration(call, 3) : zone.rules.item_lifetime);
    const std::optional<Vec> position = run.open_spot(call, 4);
    if (!position) return Outcome::fail("the tile is blocked");
    memory::Text origin = run.make_text(call.script_and_line());
    Pile* pile = items.place(definition->key, static_cast<std::uint32_t>(count), *position, expiry);
    if (pile != nullptr) pile->origin = std::move(origin);
    return run.announce(call, pile == nullptr ? nullptr : pile->owner);
  }

  Outcome reserve(Run& run, Call& call) const {
    GroundItem* item = as<GroundItem>(&run.object(call.object(0)));
    const Player* owner = as<Player>(&run.object(call.object(1)));
    if (item == nullptr || owner == nullptr) throw Fault("expected an item on the ground, and a player");
    run.journal().assign(items.of(*item).reserved_for, CharacterId{owner->record->id()});
    run.journal().assign(items.of(*item).reserved_until, run.zone().after(Run::duration(call, 2)));
    return Outcome::next();
  }

  Value item_key(Run& /*run*/, world::ObjectHead& object) const {
    return Value(items.of(with_property<GroundItem>(object, "item")).item);
  }

  Value item_state(Run& run, world::ObjectHead& object) const {
    run.weigh(2 * Run::heavy);
    return run.make_value(
        state_of(items.stack_of(items.of(with_property<GroundItem>(object, "state"))), run.zone().content()));
  }

  void set_item_state(Run& run, world::ObjectHead& object, const Value& state) const {
    Pile& pile = items.of(with_property<GroundItem>(object, "state"));
    const auto stack = std::make_shared<records::Stack>(items.stack_of(pile));
    const world::ItemDefinition* item = definition_of(*stack, run.zone().content());
    if (pile.stored_as != 0 || item == nullptr)
      throw Fault("only loot that nobody has held can be changed on the ground");
    run.weigh((2 + state.record().size()) * Run::heavy);
    run.charge_for(state);
    put_state(*stack, *item, *state.to_literal().fields());
    run.journal().assign<std::shared_ptr<const records::Stack>>(pile.rolled, stack);
    run.rename(object, run.make_text(title_of(*stack, run.zone().content())));
  }

  Value item_count(Run& /*run*/, world::ObjectHead& object) const {
    return Value(items.of(with_property<GroundItem>(object, "count")).count);
  }
};

}  // namespace

void add_ground_items(Blueprint& blueprint) {
  blueprint.add_zone_system<GroundItems>();
  script::InstructionSet& set = blueprint.add_zone_system<GroundItemInstructions>();
  set.begin_topic("Items");
  set.add({.name = "spawn_item",
           .parameters = {output("ref"), name_of(category::item), number("count"),
                          optional(number("lifetime")), optional(number("x")), number("y")},
           .can_fail = true,
           .summary = "Lays a pile of an item on the ground, here or on a tile, until its lifetime ends.",
           .example = R"(spawn_item ref, "apple", 3, 30s)",
           .function = builtin<&GroundItemInstructions::spawn_item>});
  set.add({.name = "reserve",
           .parameters = {reference(), reference("owner"), number("duration")},
           .summary = "For that long, only this player may pick the pile up.",
           .example = R"(spawn_item ref, "apple", 1; reserve ref, player, 10s)",
           .function = builtin<&GroundItemInstructions::reserve>});
  set.add_property({"item", "Which item lies there.", getter<&GroundItemInstructions::item_key>});
  set.add_property(
      {.name = "state",
       .summary = "The state of the item that lies there. Setting it changes only the fields that are given.",
       .get = getter<&GroundItemInstructions::item_state>,
       .set = setter<&GroundItemInstructions::set_item_state>,
       .gives_records = true});
  set.add_property({"count", "How many of an item lie there.", getter<&GroundItemInstructions::item_count>});
}

}  // namespace passerby::sim
