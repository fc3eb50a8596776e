#include "sim/core/blueprint.hpp"
#include "sim/core/objects/finds.hpp"
#include "sim/features/combat/teams.hpp"

namespace passerby::sim {
namespace {

using namespace script::parameter;

/// From within a wall both its sides can be seen, so a blast that is aimed at one spreads from the tile
/// before it, on the side of `source`. Nothing if that side is wall too.
std::optional<Vec> origin_of_blast(const world::Terrain& terrain, Vec centre, Vec source) {
  const Tile aimed = terrain.tile_of(centre);
  if (terrain.is_clear(aimed) || aimed == terrain.tile_of(source)) return centre;
  const Tile diagonal = terrain.tiling().step_towards(aimed, terrain.tile_of(source));
  if (!terrain.tiling().has_squares())
    return terrain.is_clear(diagonal) ? std::optional(terrain.centre_of(diagonal)) : std::nullopt;
  Tile facing{diagonal.x, aimed.y};
  Tile flanking{aimed.x, diagonal.y};
  if (std::abs(source.y - centre.y) > std::abs(source.x - centre.x)) std::swap(facing, flanking);
  for (const Tile tile : {facing, flanking, diagonal}) {
    if (terrain.is_clear(tile)) return terrain.centre_of(tile);
  }
  return std::nullopt;
}

struct EnemySearches {
  struct Watch {
    /// The farthest that it has looked for its nearest enemy.
    Millitiles radius = 0;
  };

  const ZoneContext& zone;
  const Population& population;
  Nearby& nearby;
  Teams& teams;
  Component<Character, Watch> watches{};

  void plug_into(Hooks& hooks) {
    hooks.components.add(watches);
    // A fiber that waits for an enemy counts as idling, which is right only while there is none to find.
    hooks.planning_sleep.subscribe([this](Tick& due) {
      population.for_each_character([&](const Character& each) {
        if (due > zone.now && has_an_enemy_in_sight(each)) due = zone.now;
      });
    });
  }

  [[nodiscard]] bool has_an_enemy_in_sight(const Character& watcher) const {
    if (watches[watcher].radius == 0) return false;
    const Vec here = population.position_of(watcher);
    bool has = false;
    nearby.visit_things(here, watches[watcher].radius, [&](world::ObjectHead& object, Vec there) {
      const Character* other = as<Character>(&object);
      has = has ||
            (other != nullptr && teams.is_enemy(watcher, *other) && zone.terrain().has_sight(here, there));
    });
    return has;
  }

  /// Visits the enemies within the radius, and charges for the search.
  template <class Visitor>
  void visit_enemies(Run& run, Vec centre, Millitiles radius, const Visitor& visit) const {
    const world::Terrain& terrain = run.zone().terrain();
    const std::optional<Vec> origin = origin_of_blast(terrain, centre, run.here());
    if (!origin) return;
    const auto visit_if_enemy = [&](world::ObjectHead& object, Vec there) {
      Character* other = as<Character>(&object);
      if (other == nullptr || !teams.is_enemy(*run.task->owner, *other)) return;
      run.charge(1 + static_cast<std::size_t>(distance(centre, there) / one_tile / 4));
      if (terrain.has_sight(*origin, there)) visit(other->id, squared_distance(centre, there));
    };
    run.charge(nearby.visit_players(centre, radius, visit_if_enemy));
    run.charge(nearby.visit_things(centre, radius, visit_if_enemy));
  }

  Outcome nearest_enemy(Run& run, Call& call) const {
    std::pair nearest(INT64_MAX, ObjectId::none);
    const Millitiles radius = Run::radius(call, 1);
    Millitiles& watched = watches[*run.task->owner].radius;
    watched = std::max(watched, radius);
    visit_enemies(run, run.here(), radius,
                  [&](ObjectId id, std::int64_t squared) { nearest = std::min(nearest, {squared, id}); });
    if (nearest.second == ObjectId::none) return Outcome::fail("no enemy is in sight");
    call.put(0, Value(nearest.second));
    return Outcome::next();
  }

  Outcome enemies_near(Run& run, Call& call) const {
    Finds finds;
    visit_enemies(run, call.size() > 2 ? run.zone().centre_of(Run::tile(call, 2)) : run.here(),
                  Run::radius(call, 1),
                  [&](ObjectId id, std::int64_t squared) { finds.emplace_back(squared, id); });
    return put_nearest_first(run, call, std::move(finds));
  }
};

}  // namespace

void add_enemy_searches(Blueprint& blueprint) {
  script::InstructionSet& set = blueprint.add_zone_system<EnemySearches>();
  set.begin_topic("Finding");
  set.add({.name = "nearest_enemy",
           .parameters = {output("ref"), number("radius")},
           .can_fail = true,
           .unwatched = Unwatched::fails,
           .summary = "Finds the nearest character that this object may harm, and that no wall hides.",
           .example = "nearest_enemy ref, sight; print ref.name",
           .function = builtin<&EnemySearches::nearest_enemy>});
  set.add({.name = "enemies_near",
           .parameters = {output("list"), number("radius"), optional(number("x")), number("y")},
           .unwatched = Unwatched::is_harmless,
           .summary = "Lists all such, here or around a tile, nearest first.",
           .example = "enemies_near l, 1, 3, 3; length n, l; print n",
           .function = builtin<&EnemySearches::enemies_near>});
}

}  // namespace passerby::sim
