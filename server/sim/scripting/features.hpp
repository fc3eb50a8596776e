#pragma once

namespace passerby::script {
class InstructionSet;
}

/// Each feature's share of the language. They are defined in the features' folders.
namespace passerby::sim {

void add_basic_instructions(script::InstructionSet& set);
void add_dialogue_instructions(script::InstructionSet& set);
void add_chat_instructions(script::InstructionSet& set);
void add_notice_instructions(script::InstructionSet& set);
void add_custom_messages(script::InstructionSet& set);
void add_finding_instructions(script::InstructionSet& set);
void add_nearby_instructions(script::InstructionSet& set);
void add_spawning_instructions(script::InstructionSet& set);

void add_movement_instructions(script::InstructionSet& set);
void add_obstacle_instructions(script::InstructionSet& set);
void add_signal_instructions(script::InstructionSet& set);
void add_timer_instructions(script::InstructionSet& set);
void add_calendar(script::InstructionSet& set);
void add_presence_events(script::InstructionSet& set);
void add_item_instructions(script::InstructionSet& set);
void add_bag_instructions(script::InstructionSet& set);
void add_single_item_instructions(script::InstructionSet& set);
void add_item_events(script::InstructionSet& set);
void add_counter_instructions(script::InstructionSet& set);
void add_saved_variables(script::InstructionSet& set);
void add_properties(script::InstructionSet& set);
void add_stat_properties(script::InstructionSet& set);
void add_status_instructions(script::InstructionSet& set);
void add_damage_instructions(script::InstructionSet& set);
void add_death_instructions(script::InstructionSet& set);
void add_skill_instructions(script::InstructionSet& set);
void add_projectile_instructions(script::InstructionSet& set);
void add_threat_instructions(script::InstructionSet& set);
void add_pursuit_instructions(script::InstructionSet& set);
void add_breath_instructions(script::InstructionSet& set);
void add_sense_events(script::InstructionSet& set);
void add_quest_instructions(script::InstructionSet& set);
void add_lockout_instructions(script::InstructionSet& set);
void add_society_instructions(script::InstructionSet& set);
void add_post_instructions(script::InstructionSet& set);
void add_instance_instructions(script::InstructionSet& set);

}  // namespace passerby::sim
