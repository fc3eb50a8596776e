// How scripts, players and the zone set characters walking.

#include "sim/core/scripting/builtin.hpp"
#include "sim/features/movement/movement.hpp"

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

Outcome Movement::start_walk(Run& run, Tile goal) {
  run.weigh(Run::heavy);
  run.journal().on_commit([this, task = run.task, &walker = run.self(), goal] {
    const bool under_way = walk_to(walker, goal);
    Motion& motion = of(walker);
    task->fulfilled = false;
    if (!under_way) return scheduler_.wake_at(*task, zone_.now + back_off(motion, zone_.rules.rate));
    motion.refusals = 0;
    motion.walkers.push_back(*task);
  });
  return Outcome::await();
}

void Movement::plug_into(Hooks& hooks) {
  hooks.components.add(motions_);
  hooks.phases.routes.subscribe(this, &Movement::begin_tick);
  hooks.phases.movement.subscribe(this, &Movement::advance);
  hooks.teleporting.subscribe(this, &Movement::halt);
  plug_bodies_into(hooks);
  hooks.players.control_lost.subscribe(this, &Movement::halt);
  // A walk is for its fiber to speak for, but steering goes on without one.
  hooks.planning_sleep.subscribe([this](Tick& due) {
    population_.for_each_character([&](Character& each) {
      if (columns_.coasting[each.row] > 0 &&
          (of(each).mode == Motion::Mode::steering || of(each).thrust_ticks > 0))
        due = zone_.now;
    });
  });
  hooks.falling_asleep.subscribe(&router_, &Router::free_idle_lanes);
  hooks.counting.subscribe([this](Census& census) { census.path_nodes = router_.nodes_searched(); });
  hooks.reload.done.subscribe([this](const Replaced& old) {
    if (old.content.rules.walk_per_second == zone_.rules.walk_per_second) return;
    population_.for_each_character([this](Character& each) {
      if (!each.retired) keep_pace(each);
    });
  });

  hooks.commands.add(wire::ClientMessage::kMove, Activity::set_course, Affects::sender,
                     [this](const Command& command) {
                       const wire::Move& order = command.message.move();
                       if (!command.player.is_current(order.epoch())) return;
                       if (!walk_to(command.player, {order.x(), order.y()}))
                         throw Refusal("unreachable", phrase("You cannot get there."));
                       redirected.raise(command.player);
                     });
  hooks.commands.add(wire::ClientMessage::kSteer, Activity::set_course, Affects::sender,
                     [this](const Command& command) {
                       const wire::Steer& order = command.message.steer();
                       if (!command.player.is_current(order.epoch())) return;
                       steer(command.player, {order.dx(), order.dy()});
                       redirected.raise(command.player);
                     });
}

}  // namespace passerby::sim
