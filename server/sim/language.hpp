#pragma once

#include "script/instruction_set.hpp"

namespace passerby::sim {

/// The machine's instructions, the core's and every feature's.
const script::InstructionSet& language();

}  // namespace passerby::sim
