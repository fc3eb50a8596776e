#include "sim/features/combat/teams.hpp"

#include <algorithm>
#include <stdexcept>

namespace passerby::sim {

bool Teams::may_harm(const Character* attacker, const Character& victim) const {
  const world::Marks marks = population_.marks_of(victim);
  if (attacker == &victim) return !marks.retired && !marks.dead;
  if (!marks.is_in_play()) return false;
  // A companion may do, and suffer, what its master may.
  const Character& defender = population_.principal_of(victim);
  const bool on_player = defender.kind == world::Kind::player;
  if (attacker == nullptr) return !on_player || !is_safe(victim);
  const Character& aggressor = population_.principal_of(*attacker);
  const bool by_player = aggressor.kind == world::Kind::player;
  const bool is_duel = on_player && by_player;
  if (is_duel && (&aggressor == &defender || !zone_.map().allows_pvp || share_a_party(aggressor, defender)))
    return false;
  // Players who were given no team of their own are each for themselves.
  if (share_a_team(aggressor, defender) && !(is_duel && stats_.of(defender).team.view() == players_team))
    return false;
  return !(on_player || by_player) ||
         !(is_safe(victim) || (population_.marks_of(*attacker).has_team && is_safe(*attacker)));
}

bool Teams::share_a_party(const Character& one, const Character& other) const {
  const std::uint64_t party = groups_.party_of(static_cast<const Player&>(one));
  return party != 0 && party == groups_.party_of(static_cast<const Player&>(other));
}

bool Teams::is_safe(const Character& character) const {
  const Vec position = population_.position_of(character);
  return std::ranges::any_of(zone_.map().safe_areas,
                             [&](const Outline& area) { return area.contains(position); });
}

}  // namespace passerby::sim
