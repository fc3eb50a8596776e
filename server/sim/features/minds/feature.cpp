#include "sim/core/blueprint.hpp"
#include "sim/features/minds/threats.hpp"

namespace passerby::sim {

void add_threat_instructions(Blueprint& blueprint);
void add_pursuit_instructions(Blueprint& blueprint);
void add_routine_instructions(Blueprint& blueprint);
void add_senses(Blueprint& blueprint);

void add_minds(Blueprint& blueprint) {
  blueprint.add_zone_system<Threats>();
  add_threat_instructions(blueprint);
  add_pursuit_instructions(blueprint);
  add_routine_instructions(blueprint);
  add_senses(blueprint);
}

}  // namespace passerby::sim
