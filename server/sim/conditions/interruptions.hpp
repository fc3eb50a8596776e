#pragma once

#include "sim/objects/population.hpp"
#include "sim/scripting/scheduler.hpp"

namespace passerby::sim {

/// For one who has just died or been stunned. A skill that waits ends. An item's script, which is paid for,
/// sleeps on until the stun is over. The running fiber is spared, so a skill can stun its own caster.
void interrupt(Character& character, const Population& population, Scheduler& scheduler);

}  // namespace passerby::sim
