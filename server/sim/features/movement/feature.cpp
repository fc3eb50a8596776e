#include "sim/core/blueprint.hpp"
#include "sim/features/movement/movement.hpp"

namespace passerby::sim {

void add_movement_instructions(Blueprint& blueprint);
void add_obstacle_instructions(Blueprint& blueprint);
void add_body_instructions(Blueprint& blueprint);
void add_tile_news(Blueprint& blueprint);

void add_movement(Blueprint& blueprint) {
  blueprint.add_zone_system<Movement>();
  add_movement_instructions(blueprint);
  add_obstacle_instructions(blueprint);
  add_body_instructions(blueprint);
  add_tile_news(blueprint);
}

}  // namespace passerby::sim
