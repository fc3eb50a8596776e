#include <cstdlib>

#include "sim/core/blueprint.hpp"
#include "sim/core/objects/finds.hpp"
#include "sim/core/objects/nearby.hpp"

namespace passerby::sim {
namespace {

using namespace script::parameter;

struct NearbyInstructions {
  Population& population;
  Nearby& nearby;

  template <world::Kind Wanted>
  Outcome near(Run& run, Call& call) const {
    const Vec here = run.here();
    Finds finds;
    const auto keep = [&](const world::ObjectHead& object, Vec there) {
      if (object.kind == Wanted && object.id != run.self_id())
        finds.emplace_back(squared_distance(here, there), object.id);
    };
    run.charge(Wanted == world::Kind::player ? nearby.visit_players(here, Run::radius(call, 1), keep)
                                             : nearby.visit_things(here, Run::radius(call, 1), keep));
    return put_nearest_first(run, call, std::move(finds));
  }

  Outcome nearest_player(Run& run, Call& call) const {
    const Vec here = run.here();
    const Player* nearest = nullptr;
    std::int64_t least = INT64_MAX;
    run.charge(nearby.visit_players(here, Run::radius(call, 1), [&](const Player& player, Vec there) {
      const std::int64_t squared = squared_distance(here, there);
      if (squared >= least || player.id == run.self_id()) return;
      least = squared;
      nearest = &player;
    }));
    if (nearest == nullptr) return Outcome::fail("no player is that near");
    call.put(0, Value(nearest->id));
    return Outcome::next();
  }

  Outcome distance_to(Run& run, Call& call) const {
    const Vec there = population.position_of(run.object(call.object(1)));
    call.put(0, Value(run.zone().terrain().tiling().whole_tiles_in(distance(run.here(), there))));
    return Outcome::next();
  }
};

}  // namespace

void add_nearby_instructions(Blueprint& blueprint) {
  script::InstructionSet& set = blueprint.add_zone_system<NearbyInstructions>();
  set.begin_topic("Finding");
  set.add({.name = "nearest_player",
           .parameters = {output("ref"), number("radius")},
           .can_fail = true,
           .unwatched = Unwatched::fails,
           .summary = "Finds the nearest other player within so many tiles.",
           .example = "nearest_player ref, 5; print ref.name",
           .function = builtin<&NearbyInstructions::nearest_player>});
  set.add({.name = "players_near",
           .parameters = {output("list"), number("radius")},
           .unwatched = Unwatched::is_harmless,
           .summary = "Lists the other players within so many tiles, nearest first.",
           .example = "players_near l, 5; length n, l; print n",
           .function = builtin<&NearbyInstructions::near<world::Kind::player>>});
  set.add({.name = "npcs_near",
           .parameters = {output("list"), number("radius")},
           .unwatched = Unwatched::is_harmless,
           .summary = "The same for the NPCs that are not hidden.",
           .example = R"(spawn ref, "Rat"; npcs_near l, 5; get ref, l, 0; print ref.name)",
           .function = builtin<&NearbyInstructions::near<world::Kind::npc>>});
  set.add({.name = "items_near",
           .parameters = {output("list"), number("radius")},
           .unwatched = Unwatched::is_harmless,
           .summary = "The same for items on the ground.",
           .example = "items_near l, 5; print l",
           .function = builtin<&NearbyInstructions::near<world::Kind::item>>});
  set.add({.name = "distance",
           .parameters = {output("tiles"), reference()},
           .unwatched = Unwatched::is_harmless,
           .summary = "How far away the object is, in whole tiles, rounded down.",
           .example = "distance n, player; print n",
           .function = builtin<&NearbyInstructions::distance_to>,
           .weight = weight::light});
}

}  // namespace passerby::sim
