#pragma once

#include "sim/core/checkpoint/archive.hpp"
#include "sim/features/combat/deaths.hpp"
#include "sim/features/projectiles/projectiles.hpp"

namespace passerby::sim {

/// Fires volleys on an interval, with no fiber behind them.
class Barrages {
 public:
  Barrages(ZoneContext& zone, const Population& population, ScriptBinder& binder, const Stats& stats,
           Deaths& deaths, Projectiles& projectiles)
      : zone_(zone),
        population_(population),
        stats_(stats),
        projectiles_(projectiles),
        barrages_(zone.arena, {.most = SIZE_MAX}, "barrages") {
    for (Event<Character&>* end : {&binder.script_changed, &deaths.died})
      end->subscribe([this](Character& owner) { of(owner).clear_and_dispose(memory::Release()); });
  }

  void plug_into(Hooks& hooks) {
    hooks.components.add(owned_);
    hooks.phases.projectiles.subscribe(this, &Barrages::fire_due);
    hooks.planning_sleep.subscribe([this](Tick& due) {
      wheel_.limit(due);
      if (!due_.empty()) due = zone_.now;
    });
  }

  [[nodiscard]] OwnedList<Barrage>& of(Character& owner) const { return owned_[owner]; }

  /// Its first volley comes in the next tick. Null on a refusal. It ends when it is released, or with its
  /// owner or its target.
  Barrage* start(Character& owner);

  void checkpoint(Archive& archive) { archive(wheel_, due_); }

 private:
  /// Barrages and all that is in the air have half as much as the scripts' budget. Volleys for which that
  /// leaves nothing are late, and go first in the next tick.
  void fire_due();
  /// Returns its weight.
  std::size_t fire(Barrage& barrage);

  ZoneContext& zone_;
  const Population& population_;
  const Stats& stats_;
  Projectiles& projectiles_;
  Component<Character, OwnedList<Barrage>> owned_;
  /// A character has one at most for each kind of projectile.
  memory::Slab<Barrage> barrages_;
  TimerWheel<Barrage> wheel_;
  Queue<Barrage> due_;
};

}  // namespace passerby::sim
