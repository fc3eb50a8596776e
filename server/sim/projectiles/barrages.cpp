#include "sim/projectiles/barrages.hpp"
#include "sim/stats/modifiers.hpp"

namespace passerby::sim {

Barrage* Barrages::start(Character& owner) {
  memory::Owned<Barrage> barrage = barrages_.create();
  if (!barrage) {
    zone_.refuse_for_memory();
    return nullptr;
  }
  barrage->owner = &owner;
  owner.barrages.push_back(*barrage);
  wheel_.schedule(*barrage, zone_.now + Ticks{1});
  return barrage.release();
}

void Barrages::fire_due() {
  wheel_.expire(zone_.now, [this](Barrage& barrage) {
    Pattern& pattern = barrage.pattern;
    const bool lost_target = pattern.target != ObjectId::none && population_.find(pattern.target) == nullptr;
    if (barrage.owner->retired || lost_target ||
        !zone_.content().projectiles.contains(barrage.projectile.view()))
      return memory::Release()(&barrage);
    // A volley for which there is no room is left out. The log is told.
    if (!is_stunned(*barrage.owner))
      std::ignore = projectiles_.fire(*barrage.owner, barrage.projectile, pattern);
    pattern.angle = pattern.angle + barrage.turn;
    wheel_.schedule(barrage, zone_.now + barrage.interval);
  });
}

}  // namespace passerby::sim
