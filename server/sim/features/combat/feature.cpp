#include "sim/core/blueprint.hpp"
#include "sim/features/combat/deaths.hpp"
#include "sim/features/combat/teams.hpp"

namespace passerby::sim {

void add_enemy_searches(Blueprint& blueprint);
void add_damage_instructions(Blueprint& blueprint);
void add_death_instructions(Blueprint& blueprint);

void add_combat(Blueprint& blueprint) {
  blueprint.add_zone_system<Teams>();
  blueprint.add_zone_system<Deaths>();
  add_enemy_searches(blueprint);
  add_damage_instructions(blueprint);
  add_death_instructions(blueprint);
}

}  // namespace passerby::sim
