#include "sim/core/blueprint.hpp"
#include "sim/core/objects/population.hpp"
#include "sim/core/scripting/builtin.hpp"

namespace passerby::sim {
namespace {

using world::ObjectHead;

Value name(Run& /*run*/, ObjectHead& object) {
  return Value(object.name);
}

void set_name(Run& run, ObjectHead& object, const Value& value) {
  if (object.kind == world::Kind::player) throw Fault("a player cannot be renamed");
  run.rename(object, run.as_name(value));
}

Value kind(Run& run, ObjectHead& object) {
  const Npc* npc = as<Npc>(&object);
  if (npc != nullptr && npc->role != Role::npc)
    return Value(
        run.make_text(npc->role == Role::area ? "area" : (npc->role == Role::zone ? "zone" : "system")));
  return Value(run.make_text(world::name_of(object.kind)));
}

Value map(Run& run, ObjectHead& /*object*/) {
  return Value(run.make_text(run.zone().id.map));
}

Value id(Run& /*run*/, ObjectHead& object) {
  return Value(std::int64_t{world::HandleTable::short_id(object.id)});
}

Value personality(Run& run, ObjectHead& object) {
  const Personality* chosen = with_property<Npc>(object, "personality").personality;
  return Value(chosen == nullptr ? memory::Text() : run.make_text(chosen->name));
}

Value npc_kind(Run& run, ObjectHead& object) {
  const Npc* npc = as<Npc>(&object);
  return Value(npc == nullptr || npc->breed == nullptr ? memory::Text() : run.make_text(npc->breed->key));
}

struct ObjectProperties {
  Population& population;

  Value x(Run& run, ObjectHead& object) const {
    return Value(run.zone().tile_of(population.position_of(object)).x);
  }

  Value y(Run& run, ObjectHead& object) const {
    return Value(run.zone().tile_of(population.position_of(object)).y);
  }

  Value hidden(Run& /*run*/, ObjectHead& object) const {
    return Value(std::int64_t{population.columns().marks[object.row].hidden});
  }
};

}  // namespace

void add_properties(Blueprint& blueprint) {
  script::InstructionSet& set = blueprint.add_zone_system<ObjectProperties>();
  set.add_property({"name", "What it is called and found by. A player's cannot be changed.", getter<name>,
                    setter<set_name>});
  set.add_property({"x", "The column of the tile that it is on.", getter<&ObjectProperties::x>});
  set.add_property({"y", "The row of the tile that it is on.", getter<&ObjectProperties::y>});
  set.add_property({"kind", R"("player", "npc", "item", "area", "zone" or "system".)", getter<kind>});
  set.add_property({"map", "The name of the zone that it is in.", getter<map>});
  set.add_property({"id", "The number by which clients know it.", getter<id>});
  set.add_property({"hidden", "1 if players cannot see it, or else 0.", getter<&ObjectProperties::hidden>});
  set.add_property(
      {"personality", R"(An NPC's personality, or "" before it has chosen one.)", getter<personality>});
  set.add_property({"npc_kind", R"(The key of an NPC's kind, or "".)", getter<npc_kind>});
}

}  // namespace passerby::sim
