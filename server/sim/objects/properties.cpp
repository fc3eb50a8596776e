#include "sim/scripting/builtin.hpp"

namespace passerby::sim {
namespace {

using world::ObjectHead;

template <Value (*Get)(Run&, ObjectHead&)>
Value getter(script::Host& host, ObjectId which) {
  auto& run = static_cast<Run&>(host);
  return Get(run, run.remains(which));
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
  run.weigh(Run::heavy / 4);
  Population& population = run.systems.population;
  const Population::Renaming done = population.rename(object, run.as_name(value));
  run.journal().on_undo(
      [&population, &object, done] { population.rename(object, done.old_name, done.old_neighbour); });
  run.charge(done.namesakes_passed / 4);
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

Value personality(Run& run, ObjectHead& object) {
  const Personality* chosen = with_property<Npc>(object, "personality").personality;
  return Value(chosen == nullptr ? memory::Text() : run.make_text(chosen->name));
}

Value npc_kind(Run& run, ObjectHead& object) {
  const Npc* npc = as<Npc>(&object);
  return Value(npc == nullptr || npc->breed == nullptr ? memory::Text() : run.make_text(npc->breed->key));
}

template <std::int32_t Tile::* Axis>
Value home(Run& /*run*/, ObjectHead& object) {
  return Value(std::int64_t{with_property<Npc>(object, "home").mind.home.*Axis});
}

template <std::int32_t Tile::* Axis>
void set_home(Run& run, ObjectHead& object, const Value& value) {
  run.journal().assign(with_property<Npc>(object, "home").mind.home.*Axis,
                       clamped_tile(value.integer(), 0).x);
}

Value team(Run& /*run*/, ObjectHead& object) {
  return Value(with_property<Character>(object, "team").standing.team);
}

void set_team(Run& run, ObjectHead& object, const Value& value) {
  auto& character = with_property<Character>(object, "team");
  run.weigh(Run::heavy / 8);
  run.journal().assign(character.standing.team, run.as_name(value));
  std::vector<world::Marks>& marks = run.systems.population.columns().marks;
  run.journal().on_undo(
      [&marks, row = object.row, had = bool{marks[object.row].has_team}] { marks[row].has_team = had; });
  marks[object.row].has_team = !character.standing.team.view().empty();
  run.systems.stats.settle_after(run.journal(), character);
}

Value dead(Run& run, ObjectHead& object) {
  return Value(std::int64_t{run.systems.population.marks_of(object).dead});
}

Value fighting(Run& run, ObjectHead& object) {
  return Value(std::int64_t{run.systems.stats.is_fighting(with_property<Character>(object, "fighting"))});
}

Value count(Run& /*run*/, ObjectHead& object) {
  return Value(with_property<GroundItem>(object, "count").count);
}

}  // namespace

void add_properties(script::InstructionSet& set) {
  set.add_property({"name", "What it is called and found by. A player's cannot be changed.", getter<name>,
                    setter<rename>});
  set.add_property({"x", "The column of the tile that it is on.", getter<x>});
  set.add_property({"y", "The row of the tile that it is on.", getter<y>});
  set.add_property({"kind", R"("player", "npc", "item", "area" or "zone".)", getter<kind>});
  set.add_property({"map", "The name of the zone that it is in.", getter<map>});
  set.add_property({"id", "The number by which clients know it.", getter<id>});
  set.add_property({"hidden", "1 if players cannot see it, or else 0.", getter<hidden>});
  set.add_property(
      {"personality", R"(An NPC's personality, or "" before it has chosen one.)", getter<personality>});
  set.add_property({"npc_kind", R"(The key of an NPC's kind, or "".)", getter<npc_kind>});
  set.add_property({"home_x",
                    "The column that an NPC wanders around and is leashed to. At first, where it appeared.",
                    getter<home<&Tile::x>>, setter<set_home<&Tile::x>>});
  set.add_property({"home_y", "The row.", getter<home<&Tile::y>>, setter<set_home<&Tile::y>>});
  set.add_property(
      {"team",
       R"(The side that it is on. With "", it cannot be fought. A player's is "players" again in each zone.)",
       getter<team>, setter<set_team>});
  set.add_property({"dead", "1 if it has been killed, or else 0.", getter<dead>});
  set.add_property({"fighting", "1 if it is in a fight, or else 0.", getter<fighting>});
  set.add_property({"item", "Which item lies there.", getter<item>});
  set.add_property({"count", "How many of an item lie there.", getter<count>});
}

}  // namespace passerby::sim
