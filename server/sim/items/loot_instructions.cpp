#include "sim/scripting/builtin.hpp"

namespace passerby::sim {
namespace {

using namespace script::parameter;

Outcome spawn_item(Run& run, Call& call) {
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
  GroundItem* item =
      run.systems.items.place(definition->key, static_cast<std::uint32_t>(count), *position, expiry);
  if (item != nullptr) item->origin = std::move(origin);
  return run.announce(call, item);
}

Outcome reserve(Run& run, Call& call) {
  GroundItem* item = as<GroundItem>(&run.object(call.object(0)));
  const Player* owner = as<Player>(&run.object(call.object(1)));
  if (item == nullptr || owner == nullptr) throw Fault("expected an item on the ground, and a player");
  run.journal().assign(item->reserved_for, CharacterId{owner->record->id()});
  run.journal().assign(item->reserved_until, run.zone().after(Run::duration(call, 2)));
  return Outcome::next();
}

}  // namespace

void add_item_instructions(script::InstructionSet& set) {
  set.begin_topic("Items");
  set.add({.name = "spawn_item",
           .parameters = {output("ref"), name_of(category::item), number("count"),
                          optional(number("lifetime")), optional(number("x")), number("y")},
           .can_fail = true,
           .summary = "Lays a pile of an item on the ground, here or on a tile, until its lifetime ends.",
           .example = R"(spawn_item ref, "apple", 3, 30s)",
           .function = builtin<spawn_item>});
  set.add({.name = "reserve",
           .parameters = {reference(), reference("owner"), number("duration")},
           .summary = "For that long, only this player may pick the pile up.",
           .example = R"(spawn_item ref, "apple", 1; reserve ref, player, 10s)",
           .function = builtin<reserve>});
}

}  // namespace passerby::sim
