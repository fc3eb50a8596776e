#pragma once

#include "sim/features/groups/groups.hpp"
#include "sim/features/stats/stats.hpp"

namespace passerby::sim {

/// Who may harm whom.
class Teams {
 public:
  Teams(const ZoneContext& zone, const Population& population, const Stats& stats, const Groups& groups)
      : zone_(zone), population_(population), stats_(stats), groups_(groups) {}

  /// The attacker needs no team, and may be dead or gone. A trap or a poison has none at all.
  [[nodiscard]] bool may_harm(const Character* attacker, const Character& victim) const;
  [[nodiscard]] bool is_enemy(const Character& of, const Character& other) const {
    return &of != &other && may_harm(&of, other);
  }
  [[nodiscard]] bool share_a_team(const Character& one, const Character& other) const {
    return stats_.of(one).team.view() == stats_.of(other).team.view();
  }
  /// Equal for NPCs of one team, so that a sweep passes over allies quickly. 0 for a player.
  [[nodiscard]] std::uint64_t side_of(const Character& character) const { return stats_.of(character).side; }

 private:
  [[nodiscard]] bool share_a_party(const Character& one, const Character& other) const;
  [[nodiscard]] bool is_safe(const Character& character) const;

  const ZoneContext& zone_;
  const Population& population_;
  const Stats& stats_;
  const Groups& groups_;
};

}  // namespace passerby::sim
