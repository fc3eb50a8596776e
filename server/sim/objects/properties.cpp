#include "sim/scripting/builtin.hpp"

namespace passerby::sim {
namespace {

using world::ObjectHead;

template <Value (*Get)(Run&, ObjectHead&)>
Value getter(script::Host& host, ObjectId which) {
  auto& run = static_cast<Run&>(host);
  // An NPC that is dead or has despawned itself can still say who it was.
  return Get(run, which == run.self_id() ? *run.task->owner : run.object(which));
}

template <void (*Set)(Run&, ObjectHead&, const Value&)>
void setter(script::Host& host, ObjectId which, const Value& value) {
  auto& run = static_cast<Run&>(host);
  Set(run, run.object(which), value);
}

template <class Object>
Object& with_property(ObjectHead& object, const char* property) {
  Object* typed = as<Object>(&object);
  if (typed == nullptr) throw Fault("this {} has no '{}'", world::name_of(object.kind), property);
  return *typed;
}

Value name(Run& /*run*/, ObjectHead& object) {
  return Value(object.name);
}

void rename(Run& run, ObjectHead& object, const Value& value) {
  if (object.kind == world::Kind::player) throw Fault("a player cannot be renamed");
  Population& population = run.systems.population;
  const Population::Renaming done = population.rename(object, run.as_name(value));
  run.journal().on_undo(
      [&population, &object, done] { population.rename(object, done.old_name, done.old_neighbour); });
  run.charge(done.namesakes_passed / 4);
}

Value hp(Run& run, ObjectHead& object) {
  return Value(run.systems.population.columns().hp[object.row]);
}

void set_hp(Run& run, ObjectHead& object, const Value& value) {
  run.set_hp(object, value.integer());
}

Value speed(Run& /*run*/, ObjectHead& object) {
  return Value(with_property<Character>(object, "speed").motion.speed.percent);
}

void set_speed(Run& run, ObjectHead& object, const Value& value) {
  if (value.integer() < 1 || value.integer() > world::Speed::most_percent) {
    throw Fault("speed is a percentage from 1 to {}, and got {}", world::Speed::most_percent,
                value.integer());
  }
  run.set_speed(with_property<Character>(object, "speed"), {static_cast<std::int32_t>(value.integer())});
}

Value x(Run& run, ObjectHead& object) {
  return Value(tile_of(run.systems.population.position_of(object)).x);
}

Value y(Run& run, ObjectHead& object) {
  return Value(tile_of(run.systems.population.position_of(object)).y);
}

Value kind(Run& run, ObjectHead& object) {
  const Npc* npc = as<Npc>(&object);
  if (npc != nullptr && npc->role != Role::npc)
    return Value(run.make_text(npc->role == Role::area ? "area" : "zone"));
  return Value(run.make_text(world::name_of(object.kind)));
}

Value map(Run& run, ObjectHead& /*object*/) {
  return Value(run.make_text(run.zone().name));
}

Value id(Run& /*run*/, ObjectHead& object) {
  return Value(std::int64_t{world::HandleTable::short_id(object.id)});
}

Value hidden(Run& run, ObjectHead& object) {
  return Value(std::int64_t{run.systems.population.columns().marks[object.row].hidden});
}

Value item(Run& /*run*/, ObjectHead& object) {
  return Value(with_property<GroundItem>(object, "item").item);
}

Value personality(Run& /*run*/, ObjectHead& object) {
  return Value(with_property<Npc>(object, "personality").personality);
}

Value count(Run& /*run*/, ObjectHead& object) {
  return Value(with_property<GroundItem>(object, "count").count);
}

}  // namespace

void add_properties(script::InstructionSet& set) {
  set.add_property({"name", "What it is called and found by. A player's cannot be changed.", getter<name>,
                    setter<rename>});
  set.add_property({"hp", "Its health: 100 at first. A player's is saved.", getter<hp>, setter<set_hp>});
  set.add_property(
      {"speed", "Its walking speed, as a percentage of the game's.", getter<speed>, setter<set_speed>});
  set.add_property({"x", "The column of the tile that it is on.", getter<x>});
  set.add_property({"y", "The row of the tile that it is on.", getter<y>});
  set.add_property({"kind", R"("player", "npc", "item", "area" or "zone".)", getter<kind>});
  set.add_property({"map", "The name of the zone that it is in.", getter<map>});
  set.add_property({"id", "The number by which clients know it.", getter<id>});
  set.add_property({"hidden", "1 if players cannot see it, or else 0.", getter<hidden>});
  set.add_property(
      {"personality", R"(An NPC's personality, or "" before it has chosen one.)", getter<personality>});
  set.add_property({"item", "Which item lies there.", getter<item>});
  set.add_property({"count", "How many of an item lie there.", getter<count>});
}

}  // namespace passerby::sim
