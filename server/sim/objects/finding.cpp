#include "sim/scripting/builtin.hpp"

namespace passerby::sim {
namespace {

using namespace script::parameter;

Outcome put_found(Call& call, const world::ObjectHead* found, const char* otherwise) {
  if (found == nullptr) return Outcome::fail(otherwise);
  call.put(0, Value(found->id));
  return Outcome::next();
}

Outcome find(Run& run, Call& call) {
  return put_found(call, run.systems.population.names().find(run.as_text(call.value(1))),
                   "nothing in this zone has that name");
}

Outcome find_next(Run& run, Call& call) {
  return put_found(call, world::NameTable::next_namesake(run.object(call.object(0))),
                   "no younger object has that name");
}

Outcome find_player(Run& run, Call& call) {
  return put_found(call, run.systems.population.player_names().find(run.as_text(call.value(1))),
                   "no player in this zone has that name");
}

Outcome nearest_player(Run& run, Call& call) {
  const Vec here = run.here();
  const Player* nearest = nullptr;
  std::int64_t least = INT64_MAX;
  const auto radius =
      static_cast<Millitiles>(std::clamp<std::int64_t>(call.integer(1), 0, furthest_tile) * one_tile);
  run.charge(run.systems.nearby.visit_players(here, radius, [&](const Player& player, Vec there) {
    const std::int64_t squared = squared_distance(here, there);
    if (squared >= least) return;
    least = squared;
    nearest = &player;
  }));
  return put_found(call, nearest, "no player is that near");
}

Outcome if_exists(Run& run, Call& call) {
  const Value& value = call.value(0);
  const bool exists =
      value.type() == Value::Type::object && run.systems.population.find(value.object()) != nullptr;
  return exists ? Outcome::jump(call.label(1)) : Outcome::next();
}

Outcome distance_to(Run& run, Call& call) {
  const Vec there = run.systems.population.position_of(run.object(call.object(1)));
  call.put(0, Value(distance(run.here(), there) / one_tile));
  return Outcome::next();
}

}  // namespace

void add_finding_instructions(script::InstructionSet& set) {
  set.add({.name = "find",
           .parameters = {output("ref"), input("name")},
           .can_fail = true,
           .summary = "Finds this zone's oldest NPC or item with exactly that name.",
           .function = builtin<find>});
  set.add({.name = "find_next",
           .parameters = {update("ref")},
           .can_fail = true,
           .summary = "Moves on to the next oldest object with the same name.",
           .function = builtin<find_next>});
  set.add({.name = "find_player",
           .parameters = {output("ref"), input("name")},
           .can_fail = true,
           .summary = "Finds the player in this zone with exactly that name.",
           .function = builtin<find_player>});
  set.add({.name = "nearest_player",
           .parameters = {output("ref"), input("radius")},
           .can_fail = true,
           .summary = "Finds the nearest player within so many tiles.",
           .function = builtin<nearest_player>});
  set.add({.name = "ifexists",
           .parameters = {input("ref"), label()},
           .summary = "Jumps if the value refers to an object that is still in this zone.",
           .function = builtin<if_exists>});
  set.add({.name = "distance",
           .parameters = {output("tiles"), input("ref")},
           .summary = "How far away the object is, in whole tiles, rounded down.",
           .function = builtin<distance_to>});
}

}  // namespace passerby::sim
