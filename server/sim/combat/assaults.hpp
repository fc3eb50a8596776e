#pragma once

#include <vector>

#include "sim/combat/skills.hpp"

namespace passerby::sim {

/// What players ask for in a fight. An attack goes on by itself, so how often a client asks makes no
/// difference.
class Assaults {
 public:
  Assaults(ZoneContext& zone, const Population& population, Movement& movement, const Sides& sides,
           Skills& skills)
      : zone_(zone), population_(population), movement_(movement), sides_(sides), skills_(skills) {}

  /// A player's commands. They throw `Refusal`. For `cast`, the cooldown must be over.
  void attack(Player& player, const wire::Attack& order);
  void cast(Player& player, const wire::Cast& order);

  /// Strikes for those who can, and walks those who chase.
  void press_on();

 private:
  /// Null if the player's client has no reason to know of them.
  [[nodiscard]] const Character* in_view_of(const Player& player, std::uint32_t id) const;
  /// False when the attack is over.
  bool press_on(Player& player);

  ZoneContext& zone_;
  const Population& population_;
  Movement& movement_;
  const Sides& sides_;
  Skills& skills_;
  /// Each player at most once.
  std::vector<ObjectId> attackers_;
};

}  // namespace passerby::sim
