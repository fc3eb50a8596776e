#include "sim/features/projectiles/barrages.hpp"

namespace passerby::sim {

Barrage* Barrages::start(Character& owner) {
  memory::Owned<Barrage> barrage = barrages_.create();
  if (!barrage) {
    zone_.refuse_for_memory();
    return nullptr;
  }
  barrage->owner = &owner;
  of(owner).push_back(*barrage);
  wheel_.schedule(*barrage, zone_.now + Ticks{1});
  return barrage.release();
}

void Barrages::fire_due() {
  wheel_.expire_into(zone_.now, due_);
  const auto allowed = static_cast<std::size_t>(zone_.rules.instructions_per_tick / 2);
  std::size_t spent = 0;
  while (!due_.empty() && projectiles_.flight_weight() + spent < allowed) spent += fire(due_.front());
  projectiles_.owe(spent);
}

std::size_t Barrages::fire(Barrage& barrage) {
  Pattern& pattern = barrage.pattern;
  const bool lost_target = pattern.target != ObjectId::none && population_.find(pattern.target) == nullptr;
  if (barrage.owner->retired || lost_target ||
      !zone_.content().projectiles.contains(barrage.projectile.view())) {
    memory::Release()(&barrage);
    return 1;
  }
  std::size_t weight = 1;
  if (!stats_.of(*barrage.owner).is_stunned()) {
    weight = projectiles_.weight_of(*barrage.owner, barrage.projectile, pattern);
    // A volley for which there is no room is left out. The log is told.
    std::ignore = projectiles_.fire(*barrage.owner, barrage.projectile, pattern);
  }
  pattern.angle = pattern.angle + barrage.turn;
  leave_list<Waiter>(barrage);
  wheel_.schedule(barrage, zone_.now + barrage.interval);
  return weight;
}

}  // namespace passerby::sim
