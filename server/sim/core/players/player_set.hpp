#pragma once

#include "sim/core/hooks.hpp"
#include "sim/core/objects/population.hpp"

namespace passerby::sim {

/// Players to whom something is due at the end of the tick, each once and in the order in which they were
/// added.
class PlayerSet {
 public:
  void plug_into(Hooks& hooks) { hooks.components.add(is_listed_); }

  void add(Player& player) {
    if (!std::exchange(is_listed_[player], true)) listed_.push_back(player.id);
  }

  /// Empties it, and visits those who are still in the zone.
  template <class Visitor>
  void drain(const Population& population, const Visitor& visit) {
    for (const ObjectId id : listed_) {
      Player* player = as<Player>(population.find(id));
      if (player == nullptr) continue;
      is_listed_[*player] = false;
      visit(*player);
    }
    listed_.clear();
  }

  [[nodiscard]] auto state() const { return std::tie(listed_); }

 private:
  Component<Player, bool> is_listed_;
  std::vector<ObjectId> listed_;
};

}  // namespace passerby::sim
