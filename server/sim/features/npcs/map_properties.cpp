// What a script can read of the map's object that it runs for.
#include "sim/core/blueprint.hpp"
#include "sim/core/scripting/builtin.hpp"
#include "sim/features/npcs/placements.hpp"

namespace passerby::sim {
namespace {

struct MapProperties {
  const Placements& placements;

  [[nodiscard]] const Placement* source_of(const world::ObjectHead& object) const {
    const Npc* npc = as<Npc>(&object);
    return npc == nullptr ? nullptr : placements.source_of(*npc);
  }

  Value properties(Run& run, world::ObjectHead& object) const {
    const Placement* source = source_of(object);
    run.weigh(Run::heavy * (1 + (source == nullptr ? 0 : source->properties.size() / 4)));
    return run.make_value(source == nullptr ? script::Literal::Fields() : source->properties,
                          script::Author::game);
  }

  Value object_class(Run& run, world::ObjectHead& object) const {
    const Placement* source = source_of(object);
    return Value(source == nullptr ? memory::Text() : run.make_text(source->class_name));
  }

  Value bounds(Run& run, world::ObjectHead& object) const {
    const Placement* source = source_of(object);
    const TileArea tiles =
        source == nullptr ? TileArea() : run.zone().terrain().tiling().tiles_of(source->outline.bounds);
    run.weigh(Run::heavy);
    return run.make_value(script::Literal::Fields{
        {"x", tiles.origin.x}, {"y", tiles.origin.y}, {"width", tiles.width}, {"height", tiles.height}});
  }
};

}  // namespace

void add_map_properties(Blueprint& blueprint) {
  script::InstructionSet& set = blueprint.add_zone_system<MapProperties>();
  set.add_property({.name = "properties",
                    .summary = "[All the properties](maps.md#classes-of-your-own) of its object in the map, "
                               "as a record. A zone has the map's own.",
                    .get = getter<&MapProperties::properties>,
                    .gives_records = true});
  set.add_property(
      {"object_class", "That object's class, in small letters.", getter<&MapProperties::object_class>});
  set.add_property({.name = "bounds",
                    .summary = "The tiles that it covers: `x`, `y`, `width` and `height`.",
                    .get = getter<&MapProperties::bounds>,
                    .gives_records = true});
}

}  // namespace passerby::sim
