#include "sim/items/ground_items.hpp"

#include "sim/scripting/builtin.hpp"

namespace passerby::sim {
namespace {

using namespace script::parameter;

Outcome spawn_item(Run& run, Call& call) {
  const ZoneContext& zone = run.zone();
  const world::ItemDefinition* definition = find_in(zone.content.items, call.text(1).view());
  if (definition == nullptr) return Outcome::fail("there is no such item");
  const std::int64_t count = call.integer(2);
  if (count < 1 || count > definition->stack) {
    throw Fault("a pile of '{}' holds from 1 to {}, and got {}", definition->key, definition->stack, count);
  }
  const Tick expiry = zone.after(call.size() > 3 ? Run::duration(call, 3) : zone.rules.item_lifetime);
  const std::optional<Vec> position = run.open_spot(call, 4);
  if (!position) return Outcome::fail("the tile is blocked");
  return run.announce(
      call, run.systems.items.place(*definition, static_cast<std::uint32_t>(count), *position, expiry));
}

}  // namespace

GroundItem* GroundItems::place(const world::ItemDefinition& definition, std::uint32_t count, Vec position,
                               Tick expiry) {
  GroundItem* item = population_.add_item(definition.name, position);
  if (item == nullptr) return nullptr;
  item->definition = &definition;
  item->count = count;
  expiries_.schedule(*item, expiry);
  return item;
}

void GroundItems::expire() {
  expiries_.expire(zone_.now, [this](GroundItem& item) {
    if (!item.retired) population_.retire(item);
  });
}

void add_item_instructions(script::InstructionSet& set) {
  set.add({.name = "spawn_item",
           .parameters = {output("ref"), name_of(category::item), input("count"), optional(input("lifetime")),
                          optional(input("x")), input("y")},
           .can_fail = true,
           .summary = "Lays a pile of an item on the ground, here or on a tile, until its lifetime ends.",
           .function = builtin<spawn_item>});
}

}  // namespace passerby::sim
