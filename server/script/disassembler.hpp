#pragma once

#include <string>

#include "script/instruction_set.hpp"
#include "script/program.hpp"

namespace passerby::script {

/// A listing for people: the variables, the entry points, and each instruction with its source position.
std::string disassemble(const Program& program, const InstructionSet& set);

}  // namespace passerby::script
