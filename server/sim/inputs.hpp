#pragma once

#include "sim/tick.hpp"

namespace passerby::sim {

struct Systems;

/// Hands each of a tick's envelopes and commands to the system that it is for.
void apply_input(Systems& systems, const TickInput& input);

}  // namespace passerby::sim
