#pragma once

#include "sim/objects/population.hpp"

namespace passerby::sim {

/// Who may harm whom.
class Sides {
 public:
  /// Throws `std::length_error` if the zone has no memory at all.
  Sides(ZoneContext& zone, const Population& population);

  /// The name of the team that players start on.
  [[nodiscard]] const memory::Text& players() const { return players_; }

  /// The attacker needs no team, and may be dead or gone. A trap or a poison has none at all.
  [[nodiscard]] bool may_harm(const Character* attacker, const Character& victim) const;
  [[nodiscard]] bool is_enemy(const Character& of, const Character& other) const {
    return &of != &other && may_harm(&of, other);
  }
  [[nodiscard]] static bool share_a_team(const Character& one, const Character& other) {
    return one.standing.team.view() == other.standing.team.view();
  }

 private:
  [[nodiscard]] bool is_safe(const Character& character) const;

  const ZoneContext& zone_;
  const Population& population_;
  memory::Text players_;
};

}  // namespace passerby::sim
