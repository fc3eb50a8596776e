#pragma once

#include "sim/projectiles/projectiles.hpp"

namespace passerby::sim {

/// Fires volleys on an interval, with no fiber behind them.
class Barrages {
 public:
  Barrages(ZoneContext& zone, const Population& population, Projectiles& projectiles)
      : zone_(zone),
        population_(population),
        projectiles_(projectiles),
        barrages_(zone.arena, {.most = SIZE_MAX}, "barrages") {}

  /// Its first volley comes in the next tick. Null on a refusal. It ends when it is released, or with its
  /// owner or its target.
  Barrage* start(Character& owner);

  /// Barrages and all that is in the air have half as much as the scripts' budget. Volleys for which that
  /// leaves nothing are late, and go first in the next tick.
  void fire_due();

 private:
  /// Returns its weight.
  std::size_t fire(Barrage& barrage);

  ZoneContext& zone_;
  const Population& population_;
  Projectiles& projectiles_;
  /// A character has one at most for each kind of projectile.
  memory::Slab<Barrage> barrages_;
  TimerWheel<Barrage> wheel_;
  Queue<Barrage> due_;
};

}  // namespace passerby::sim
