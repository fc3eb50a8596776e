#pragma once

namespace passerby::script {

class InstructionSet;

/// Describes the instructions that the machine carries out itself.
void add_core_instructions(InstructionSet& set);

}  // namespace passerby::script
