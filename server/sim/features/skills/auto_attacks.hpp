#pragma once

#include <vector>

#include "sim/features/combat/deaths.hpp"
#include "sim/features/skills/skills.hpp"

namespace passerby::sim {

/// What players ask for in a fight. An attack goes on by itself, so how often a client asks makes no
/// difference.
class AutoAttacks {
 public:
  AutoAttacks(ZoneContext& zone, const Population& population, Movement& movement, const Stats& stats,
              const Teams& teams, Deaths& deaths, Skills& skills)
      : zone_(zone),
        population_(population),
        movement_(movement),
        stats_(stats),
        teams_(teams),
        deaths_(deaths),
        skills_(skills) {}

  void plug_into(Hooks& hooks);

  /// None while they attack nobody.
  [[nodiscard]] ObjectId foe_of(const Player& player) const { return engagements_[player].foe; }

  [[nodiscard]] auto state() const { return std::tie(attackers_); }

 private:
  struct Engagement {
    ObjectId foe = ObjectId::none;
    bool chases = false;
    bool is_listed = false;
  };

  /// A player's commands. They throw `Refusal`. For `cast`, the cooldown must be over.
  void attack(Player& player, const wire::Attack& order);
  void cast(Player& player, const wire::Cast& order);

  /// Strikes for those who can, and walks those who chase.
  void press_on_all();
  /// Null if the player's client has no reason to know of them.
  [[nodiscard]] const Character* in_view_of(const Player& player, std::uint32_t id) const;
  /// False when the attack is over.
  bool press_on(Player& player);

  ZoneContext& zone_;
  const Population& population_;
  Movement& movement_;
  const Stats& stats_;
  const Teams& teams_;
  Deaths& deaths_;
  Skills& skills_;
  Component<Player, Engagement> engagements_;
  /// Each player at most once.
  std::vector<ObjectId> attackers_;
};

}  // namespace passerby::sim
