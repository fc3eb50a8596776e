#include "sim/core/blueprint.hpp"
#include "sim/features/messages/notices.hpp"

namespace passerby::sim {

void add_notice_instructions(Blueprint& blueprint);
void add_custom_messages(Blueprint& blueprint);

void add_messages(Blueprint& blueprint) {
  blueprint.add_zone_system<Notices>();
  add_notice_instructions(blueprint);
  add_custom_messages(blueprint);
}

}  // namespace passerby::sim
