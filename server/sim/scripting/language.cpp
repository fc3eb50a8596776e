#include "sim/scripting/language.hpp"

#include "sim/scripting/features.hpp"

namespace passerby::sim {
namespace {

script::InstructionSet make_language() {
  script::InstructionSet set;
  add_basic_instructions(set);
  add_dialogue_instructions(set);
  add_chat_instructions(set);
  add_notice_instructions(set);
  add_custom_messages(set);
  add_finding_instructions(set);
  add_nearby_instructions(set);
  add_spawning_instructions(set);

  add_movement_instructions(set);
  add_obstacle_instructions(set);
  add_signal_instructions(set);
  add_timer_instructions(set);
  add_calendar(set);
  add_presence_events(set);
  add_item_instructions(set);
  add_bag_instructions(set);
  add_single_item_instructions(set);
  add_item_events(set);
  add_counter_instructions(set);
  add_saved_variables(set);
  add_properties(set);
  add_stat_properties(set);
  add_status_instructions(set);
  add_damage_instructions(set);
  add_death_instructions(set);
  add_skill_instructions(set);
  add_projectile_instructions(set);
  add_threat_instructions(set);
  add_pursuit_instructions(set);
  add_breath_instructions(set);
  add_sense_events(set);
  add_quest_instructions(set);
  add_lockout_instructions(set);
  add_society_instructions(set);
  add_post_instructions(set);
  add_instance_instructions(set);
  return set;
}

}  // namespace

const script::InstructionSet& language() {
  static const script::InstructionSet set = make_language();
  return set;
}

}  // namespace passerby::sim
