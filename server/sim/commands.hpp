#pragma once

#include "sim/tick.hpp"

namespace passerby::sim {

struct Systems;

/// Hands each of a tick's commands to the system that it is for, or tells its sender why not.
void apply_commands(Systems& systems, const TickInput& input);

}  // namespace passerby::sim
