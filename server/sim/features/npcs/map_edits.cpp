#include "sim/core/blueprint.hpp"
#include "sim/core/players/travel.hpp"
#include "sim/features/npcs/pairing.hpp"
#include "sim/features/npcs/placements.hpp"
#include "sim/features/npcs/spawn_areas.hpp"

namespace passerby::sim {
namespace {

/// Brings the NPCs into line with a reloaded map, and with reloaded scripts and kinds.
struct MapEdits {
  ZoneContext& zone;
  Population& population;
  ScriptBinder& binder;
  Travel& travel;
  Movement& movement;
  Spawner& spawner;
  Placements& placements;
  SpawnAreas& spawn_areas;

  void plug_into(Hooks& hooks) const { hooks.reload.adapting.subscribe(this, &MapEdits::apply); }

  void apply(const Replaced& old) const {
    // By row, since the map's new objects are added meanwhile, and need nothing.
    const world::Row rows = population.columns().size();
    update_placements(old);
    spawn_areas.adapt(old.map.spawn_areas);
    for (world::Row row = 0; row < rows; ++row) {
      Npc* npc = as<Npc>(population.columns().object[row]);
      if (npc != nullptr && !npc->retired && !spawner.origin_of(*npc).placement) update_spawned(*npc);
    }
  }

  void update_placements(const Replaced& old) const {
    const std::vector<Placement>& before = old.map.placements;
    const std::vector<Placement>& after = zone.map().placements;
    const std::vector<std::optional<std::size_t>> earlier = pair_up(before, after);
    const std::vector<ObjectId> objects = placements.start_afresh();
    std::vector<bool> stays(before.size());
    for (std::size_t index = 0; index < after.size(); ++index) {
      if (!earlier[index]) continue;
      stays[*earlier[index]] = true;
      placements.assign(index, objects[*earlier[index]]);
    }
    // First, so that there is room for the new ones.
    for (std::size_t index = 0; index < before.size(); ++index) {
      if (stays[index]) continue;
      Npc* object = as<Npc>(population.find(objects[index]));
      if (before[index].role == Role::area)
        placements.area_changed.raise(before[index].name, object, before[index].outline, {});
      if (object != nullptr && !object->retired) population.retire(*object);
    }
    for (std::size_t index = 0; index < after.size(); ++index) {
      const bool was_placed = earlier[index] && objects[*earlier[index]] != ObjectId::none;
      if (was_placed) {
        update_placed(index, before[*earlier[index]], old.content);
      } else {
        placements.place(index);
      }
    }

    for (const std::size_t index : placements.areas()) {
      const Outline was = earlier[index] ? before[*earlier[index]].outline : Outline{};
      if (was != after[index].outline)
        placements.area_changed.raise(after[index].name, placements.object_of(index), was,
                                      after[index].outline);
    }
  }

  void update_placed(std::size_t index, const Placement& before, const Content& old) const {
    const Placement& after = zone.map().placements[index];
    const bool moved = after.position != before.position;
    if (Npc* npc = placements.object_of(index)) {
      if (moved) {
        travel.teleport(*npc, after.position);
        spawner.origin_of(*npc).home = zone.tile_of(after.position);
      }

      // A move cuts its walk short, which its main fiber may not expect.
      reattach(*npc, after.behaviour,
               moved || after.properties != before.properties ? ScriptBinder::Restart::always
                                                              : ScriptBinder::Restart::if_changed);
    } else if ((moved || differs(before.behaviour, after.behaviour, old)) && !has_successor(after.name)) {
      // One that was despawned or killed stays gone, until its author has another go at it.
      placements.place(index);
    }
  }

  /// Whether a script has spawned one in its place, or a `death` handler still may.
  [[nodiscard]] bool has_successor(std::string_view name) const {
    bool found = false;
    population.for_each_retired(
        [&](const world::ObjectHead& body) { found = found || body.name.view() == name; });
    for (world::ObjectHead* each = population.names().find(name); each != nullptr && !found;
         each = world::NameTable::next_namesake(*each))
      found = as<Npc>(each) != nullptr && !spawner.origin_of(*as<Npc>(each)).placement;
    return found;
  }

  [[nodiscard]] bool differs(const Behaviour& before, const Behaviour& after, const Content& old) const {
    const auto fingerprint = [](const Content& content, ProgramId id) {
      return id == ProgramId::none ? 0 : content.program(id).fingerprint;
    };
    return before.parameters != after.parameters ||
           fingerprint(old, before.program) != fingerprint(zone.content(), after.program);
  }

  /// It goes if what it was made from is gone.
  void update_spawned(Npc& npc) const {
    const Content& content = zone.content();

    std::optional<Behaviour> behaviour;
    if (const std::optional<std::uint32_t> area = spawner.origin_of(npc).spawn_area) {
      behaviour = zone.map().spawn_areas[*area].behaviour;
    } else if (npc.breed != nullptr) {
      behaviour = npc.breed->behaviour;
    } else if (!npc.image) {
      behaviour.emplace();
    } else if (const ProgramId* program = find_in(content.scripts, npc.image->program().name)) {
      behaviour = {*program};
    }
    spawner.choosing_behaviour.raise(npc, behaviour);
    if (behaviour && !zone.is_closed()) {
      reattach(npc, *behaviour);
    } else {
      population.retire(npc);
    }
  }

  void reattach(Npc& npc, const Behaviour& behaviour,
                ScriptBinder::Restart restart = ScriptBinder::Restart::if_changed) const {
    // A move that only the old main fiber wanted ends with it.
    if (binder.reattach(npc, behaviour, restart) && movement.of(npc).walkers.empty()) movement.halt(npc);
  }
};

}  // namespace

void add_map_edits(Blueprint& blueprint) {
  blueprint.add_zone_system<MapEdits>();
}

}  // namespace passerby::sim
