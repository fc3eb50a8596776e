#include "sim/core/blueprint.hpp"
#include "sim/core/objects/population.hpp"
#include "sim/core/scripting/builtin.hpp"

namespace passerby::sim {
namespace {

using namespace script::parameter;

Outcome put_found(Call& call, const world::ObjectHead* found, const char* otherwise) {
  if (found == nullptr) return Outcome::fail(otherwise);
  call.put(0, Value(found->id));
  return Outcome::next();
}

Outcome find_next(Run& run, Call& call) {
  return put_found(call, world::NameTable::next_namesake(run.object(call.object(0))),
                   "no younger object has that name");
}

struct Finding {
  Population& population;

  Outcome find(Run& run, Call& call) const {
    return put_found(call, population.names().find(run.as_text(call.value(1))), Run::no_such_name);
  }

  Outcome find_player(Run& run, Call& call) const {
    return put_found(call, population.player_names().find(run.as_text(call.value(1))),
                     "no player in this zone has that name");
  }

  Outcome if_exists(Run& /*run*/, Call& call) const {
    const Value& value = call.value(0);
    const bool exists = value.type() == Value::Type::object && population.find(value.object()) != nullptr;
    return exists ? Outcome::jump(call.label(1)) : Outcome::next();
  }
};

}  // namespace

void add_finding_instructions(Blueprint& blueprint) {
  script::InstructionSet& set = blueprint.add_zone_system<Finding>();
  set.begin_topic("Finding");
  set.add({.name = "find",
           .parameters = {output("ref"), input("name")},
           .can_fail = true,
           .unwatched = Unwatched::is_harmless,
           .summary = "Finds this zone's oldest NPC, item or area with exactly that name.",
           .example = R"(find ref, "Bran"; print ref.hp)",
           .function = builtin<&Finding::find>});
  set.add({.name = "find_next",
           .parameters = {update("ref")},
           .can_fail = true,
           .unwatched = Unwatched::is_harmless,
           .summary = "Moves on to the next oldest object with the same name.",
           .example = R"(spawn ref, "Bran"; find ref, "Bran"; find_next ref)",
           .function = builtin<find_next>,
           .weight = weight::slight});
  set.add({.name = "find_player",
           .parameters = {output("ref"), input("name")},
           .can_fail = true,
           .unwatched = Unwatched::fails,
           .summary = "Finds the player in this zone with exactly that name.",
           .example = R"(find_player ref, "Tester"; print ref.name)",
           .function = builtin<&Finding::find_player>});
  set.add({.name = "ifexists",
           .parameters = {input("ref"), label()},
           .unwatched = Unwatched::is_harmless,
           .summary = "Jumps if the value refers to an object that is still in this zone.",
           .example = "ifexists player, yes",
           .function = builtin<&Finding::if_exists>,
           .weight = weight::slight});
}

}  // namespace passerby::sim
