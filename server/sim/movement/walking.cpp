#include "sim/movement/walking.hpp"

#include "sim/scripting/builtin.hpp"

namespace passerby::sim {
namespace {

/// One who keeps asking for what has no path is answered ever later, so that a horde at a locked door costs
/// little.
Ticks back_off(Motion& motion, TickRate rate) {
  constexpr int prompt_answers = 4;
  constexpr int most_counted = 16;
  motion.refusals = static_cast<std::uint8_t>(std::min(motion.refusals + 1, most_counted));
  return std::min(Ticks{1 << std::max(motion.refusals - prompt_answers, 0)},
                  rate.covering(std::chrono::seconds(2)));
}

}  // namespace

Outcome start_walk(Run& run, Tile goal) {
  run.weigh(Run::heavy);
  run.journal().on_commit([&run, &npc = run.self(), goal] {
    const bool under_way = run.systems.movement.walk_to(npc, goal);
    run.task->fulfilled = false;
    if (!under_way)
      return run.systems.scheduler.wake_at(*run.task,
                                           run.zone().now + back_off(npc.motion, run.zone().rules.rate));
    npc.motion.refusals = 0;
    npc.motion.walkers.push_back(*run.task);
  });
  return Outcome::await();
}

}  // namespace passerby::sim
