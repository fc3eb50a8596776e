#include "sim/core/blueprint.hpp"
#include "sim/features/npcs/placements.hpp"
#include "sim/features/npcs/spawn_areas.hpp"

namespace passerby::sim {

void add_map_edits(Blueprint& blueprint);
void add_map_properties(Blueprint& blueprint);
void add_spawning_instructions(Blueprint& blueprint);

void add_npcs(Blueprint& blueprint) {
  blueprint.add_zone_system<Spawner>();
  blueprint.add_zone_system<Placements>();
  blueprint.add_zone_system<SpawnAreas>();
  add_map_edits(blueprint);
  add_map_properties(blueprint);
  add_spawning_instructions(blueprint);
}

}  // namespace passerby::sim
