#include <cstdlib>

#include "sim/scripting/builtin.hpp"

namespace passerby::sim {
namespace {

using namespace script::parameter;

/// By squared distance.
using Finds = std::vector<std::pair<std::int64_t, ObjectId>>;

Outcome put_nearest_first(Run& run, const Call& call, Finds finds) {
  run.charge(finds.size());
  std::ranges::sort(finds);
  script::List list = run.make_list(finds.size());
  for (const auto& [squared, id] : finds) list.push(Value(id));
  call.put(0, Value(std::move(list)));
  return Outcome::next();
}

template <world::Kind Wanted>
Outcome near(Run& run, Call& call) {
  const Vec here = run.here();
  Finds finds;
  const auto keep = [&](const world::ObjectHead& object, Vec there) {
    if (object.kind == Wanted && object.id != run.self_id())
      finds.emplace_back(squared_distance(here, there), object.id);
  };
  Nearby& nearby = run.systems.nearby;
  run.charge(Wanted == world::Kind::player ? nearby.visit_players(here, Run::radius(call, 1), keep)
                                           : nearby.visit_things(here, Run::radius(call, 1), keep));
  return put_nearest_first(run, call, std::move(finds));
}

Outcome players_in(Run& run, Call& call) {
  Systems& systems = run.systems;
  std::vector<const Outline*> bounds;
  if (call.size() > 1) {
    run.charge(systems.placements.areas().size() / 4);
    for (const std::size_t index : systems.placements.areas()) {
      const Placement& area = run.zone().map().placements[index];
      if (area.name == call.text(1).view()) bounds.push_back(&area.outline);
    }
    if (bounds.empty()) return Outcome::fail("this map has no area of that name");
  }
  run.charge(systems.population.player_count() * (1 + bounds.size()) / 8);
  Finds finds;
  for (const Player* player : systems.nearby.all_players()) {
    const Vec there = systems.population.position_of(*player);
    if (bounds.empty() ||
        std::ranges::any_of(bounds, [&](const Outline* each) { return each->contains(there); }))
      finds.emplace_back(squared_distance(run.here(), there), player->id);
  }
  return put_nearest_first(run, call, std::move(finds));
}

Outcome nearest_player(Run& run, Call& call) {
  const Vec here = run.here();
  const Player* nearest = nullptr;
  std::int64_t least = INT64_MAX;
  run.charge(
      run.systems.nearby.visit_players(here, Run::radius(call, 1), [&](const Player& player, Vec there) {
        const std::int64_t squared = squared_distance(here, there);
        if (squared >= least || player.id == run.self_id()) return;
        least = squared;
        nearest = &player;
      }));
  if (nearest == nullptr) return Outcome::fail("no player is that near");
  call.put(0, Value(nearest->id));
  return Outcome::next();
}

/// From within a wall both its sides can be seen, so a blast that is aimed at one spreads from the tile
/// before it, on the side of `source`. Nothing if that side is wall too.
std::optional<Vec> origin_of_blast(const world::Terrain& terrain, Vec centre, Vec source) {
  const Tile aimed = tile_of(centre);
  if (terrain.is_clear(aimed) || aimed == tile_of(source)) return centre;
  const Tile diagonal = step_towards(aimed, tile_of(source));
  Tile facing{diagonal.x, aimed.y};
  Tile flanking{aimed.x, diagonal.y};
  if (std::abs(source.y - centre.y) > std::abs(source.x - centre.x)) std::swap(facing, flanking);
  for (const Tile tile : {facing, flanking, diagonal}) {
    if (terrain.is_clear(tile)) return centre_of(tile);
  }
  return std::nullopt;
}

/// Visits the enemies within the radius, and charges for the search.
template <class Visitor>
void visit_enemies(Run& run, Vec centre, Millitiles radius, const Visitor& visit) {
  const world::Terrain& terrain = run.zone().terrain();
  const std::optional<Vec> origin = origin_of_blast(terrain, centre, run.here());
  if (!origin) return;
  const auto visit_if_enemy = [&](world::ObjectHead& object, Vec there) {
    Character* other = as<Character>(&object);
    if (other == nullptr || !run.systems.sides.is_enemy(*run.task->owner, *other)) return;
    run.charge(1 + static_cast<std::size_t>(distance(centre, there) / one_tile / 4));
    if (terrain.has_sight(*origin, there)) visit(other->id, squared_distance(centre, there));
  };
  run.charge(run.systems.nearby.visit_players(centre, radius, visit_if_enemy));
  run.charge(run.systems.nearby.visit_things(centre, radius, visit_if_enemy));
}

Outcome nearest_enemy(Run& run, Call& call) {
  std::pair nearest(INT64_MAX, ObjectId::none);
  visit_enemies(run, run.here(), Run::radius(call, 1), [&](ObjectId id, std::int64_t squared) {
    nearest = std::min(nearest, {squared, id});
  });
  if (nearest.second == ObjectId::none) return Outcome::fail("no enemy is in sight");
  call.put(0, Value(nearest.second));
  return Outcome::next();
}

Outcome enemies_near(Run& run, Call& call) {
  Finds finds;
  visit_enemies(run, call.size() > 2 ? centre_of(Run::tile(call, 2)) : run.here(), Run::radius(call, 1),
                [&](ObjectId id, std::int64_t squared) { finds.emplace_back(squared, id); });
  return put_nearest_first(run, call, std::move(finds));
}

Outcome distance_to(Run& run, Call& call) {
  const Vec there = run.systems.population.position_of(run.object(call.object(1)));
  call.put(0, Value(distance(run.here(), there) / one_tile));
  return Outcome::next();
}

}  // namespace

void add_nearby_instructions(script::InstructionSet& set) {
  set.add({.name = "nearest_player",
           .parameters = {output("ref"), number("radius")},
           .can_fail = true,
           .summary = "Finds the nearest other player within so many tiles.",
           .example = "nearest_player ref, 5; print ref.name",
           .function = builtin<nearest_player>});
  set.add({.name = "players_near",
           .parameters = {output("list"), number("radius")},
           .summary = "Lists the other players within so many tiles, nearest first.",
           .example = "players_near l, 5; length n, l; print n",
           .function = builtin<near<world::Kind::player>>});
  set.add({.name = "npcs_near",
           .parameters = {output("list"), number("radius")},
           .summary = "The same for the NPCs that are not hidden.",
           .example = R"(spawn ref, "Rat"; npcs_near l, 5; get ref, l, 0; print ref.name)",
           .function = builtin<near<world::Kind::npc>>});
  set.add({.name = "items_near",
           .parameters = {output("list"), number("radius")},
           .summary = "The same for items on the ground.",
           .example = "items_near l, 5; print l",
           .function = builtin<near<world::Kind::item>>});
  set.add({.name = "nearest_enemy",
           .parameters = {output("ref"), number("radius")},
           .can_fail = true,
           .summary = "Finds the nearest character that this object may harm, and that no wall hides.",
           .example = "nearest_enemy ref, sight; print ref.name",
           .function = builtin<nearest_enemy>});
  set.add({.name = "enemies_near",
           .parameters = {output("list"), number("radius"), optional(number("x")), number("y")},
           .summary = "Lists all such, here or around a tile, nearest first.",
           .example = "enemies_near l, 1, 3, 3; length n, l; print n",
           .function = builtin<enemies_near>});
  set.add({.name = "players_in",
           .parameters = {output("list"), optional(string("area"))},
           .can_fail = true,
           .summary = "Lists the players in this zone, or in its areas of that name, nearest first.",
           .example = R"(players_in l, "yard"; length n, l; print n)",
           .function = builtin<players_in>});
  set.add({.name = "distance",
           .parameters = {output("tiles"), reference()},
           .summary = "How far away the object is, in whole tiles, rounded down.",
           .example = "distance n, player; print n",
           .function = builtin<distance_to>,
           .weight = weight::light});
}

}  // namespace passerby::sim
