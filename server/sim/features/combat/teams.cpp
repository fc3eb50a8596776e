#include "sim/features/combat/teams.hpp"

#include <algorithm>
#include <stdexcept>

namespace passerby::sim {

bool Teams::may_harm(const Character* attacker, const Character& victim) const {
  const world::Marks marks = population_.marks_of(victim);
  if (attacker == &victim) return !marks.retired && !marks.dead;
  if (!marks.is_in_play()) return false;
  const bool on_player = victim.kind == world::Kind::player;
  if (attacker == nullptr) return !on_player || !is_safe(victim);

  const bool by_player = attacker->kind == world::Kind::player;
  const bool is_duel = on_player && by_player;
  if (is_duel && (!zone_.map().allows_pvp || share_a_party(*attacker, victim))) return false;
  // Players who were given no team of their own are each for themselves.
  if (share_a_team(*attacker, victim) && !(is_duel && stats_.of(victim).team.view() == players_team))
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
