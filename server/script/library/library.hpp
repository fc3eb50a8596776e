#pragma once

namespace passerby::script {

class InstructionSet;

/// The instructions that need no game.
void add_arithmetic_instructions(InstructionSet& set);
void add_flow_instructions(InstructionSet& set);
void add_list_instructions(InstructionSet& set);
void add_record_instructions(InstructionSet& set);
void add_string_instructions(InstructionSet& set);

}  // namespace passerby::script
