#pragma once

#include "sim/objects/population.hpp"
#include "sim/scripting/scheduler.hpp"

namespace passerby::sim {

/// For one who has just died or been stunned. A skill that waits ends. An item's script or a talk that sleeps
/// may be paid for, and is only held up. The running fiber is spared, so a skill can stun its own caster.
void interrupt(Character& character, const Population& population, Scheduler& scheduler);

/// Lets what was held up go on, if it now may.
void resume_held_up(Player& player, const Population& population, Scheduler& scheduler, Tick now);

}  // namespace passerby::sim
