#pragma once

#include "script/assembler/parser.hpp"
#include "script/instruction_set.hpp"

namespace passerby::script {

/// What belongs at that place among a statement's operands, whether or not it is there, and whatever else is
/// wrong with the statement.
Parameter role_of(const Statement& statement, std::size_t operand, const InstructionSet& set);

}  // namespace passerby::script
