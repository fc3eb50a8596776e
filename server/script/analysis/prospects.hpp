#pragma once

#include <vector>

#include "script/instruction_set.hpp"
#include "script/vm/fiber.hpp"

namespace passerby::script {

/// By address.
std::vector<Prospect> find_prospects(const Program& program, const InstructionSet& language);

/// Whether the fiber only whiles the time away, for as long as no player is there. One that will end has an
/// errand, which must be done on time.
bool is_idling(const Fiber& fiber);

}  // namespace passerby::script
