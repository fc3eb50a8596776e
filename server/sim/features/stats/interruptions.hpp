#pragma once

#include "sim/features/stats/stats.hpp"

namespace passerby::sim {

/// What death and a stun do to scripts that are under way. A skill that waits ends. An item's script that
/// sleeps may be paid for, and is only held up. The running fiber is spared, so a skill can stun its own
/// caster.
class Interruptions {
 public:
  Interruptions(const ZoneContext& zone, Scheduler& scheduler, Stats& stats)
      : zone_(zone), scheduler_(scheduler), stats_(stats) {}

  void plug_into(Hooks& hooks);

  /// For one who has just died or been stunned.
  void interrupt(Character& character);
  /// If the task sleeps, it does so until the player is free again.
  void hold_up(Player& player, Task& task);

  /// Another feature may `hold_up` a task of its own.
  Event<Player&> holding_up;

 private:
  void resume(Player& player);

  const ZoneContext& zone_;
  Scheduler& scheduler_;
  Stats& stats_;
  Component<Player, Queue<Task>> held_up_;
};

}  // namespace passerby::sim
