#include "sim/combat/assaults.hpp"

#include "base/refusal.hpp"

namespace passerby::sim {

void Assaults::attack(Player& player, const wire::Attack& order) {
  Player::Assault& assault = player.assault;
  if (order.target() == 0) {
    if (assault.chases && assault.foe != ObjectId::none) movement_.halt(player);
    assault.foe = ObjectId::none;
    return;
  }
  const SkillDefinition* skill = skills_.attack_of(player);
  if (skill == nullptr) throw Refusal("unknown_skill", "this game has no attack");
  const Character* foe = in_view_of(player, order.target());
  if (foe == nullptr) throw Refusal("unknown_target", "no character in view has that id");
  if (!sides_.is_enemy(player, *foe)) throw Refusal("protected", "that one cannot be harmed, or not here");
  if (const std::optional<Hindrance> hindrance = skills_.hindrance(player, *skill, {foe->id});
      hindrance && !(hindrance->is_distance && order.chase()))
    throw Refusal(hindrance->code, hindrance->message);
  assault.foe = foe->id;
  assault.chases = order.chase();
  if (!std::exchange(assault.is_listed, true)) attackers_.push_back(player.id);
}

void Assaults::cast(Player& player, const wire::Cast& order) {
  const SkillDefinition* skill = find_in(zone_.content().skills, order.skill());
  if (skill == nullptr || !skill->is_for_players)
    throw Refusal("unknown_skill", "the game has no such skill for players");
  Aim aim{.tile = clamped_tile(order.x(), order.y())};
  if (const Character* target = in_view_of(player, order.target()))
    aim = {target->id, tile_of(population_.position_of(*target))};
  if (order.target() == 0 && skill->target == SkillDefinition::Target::ally) aim.target = player.id;
  if (order.target() != 0 && aim.target == ObjectId::none)
    throw Refusal("unknown_target", "no character in view has that id");
  if (const std::optional<Hindrance> hindrance = skills_.hindrance(player, *skill, aim))
    throw Refusal(hindrance->code, hindrance->message);
  if (!skills_.perform(player, *skill, aim)) throw Refusal("busy", "the zone is too busy; try again");
}

void Assaults::press_on() {
  std::erase_if(attackers_, [this](ObjectId id) {
    Player* player = as<Player>(population_.find(id));
    if (player != nullptr && press_on(*player)) return false;
    if (player != nullptr) player->assault = {};
    return true;
  });
}

const Character* Assaults::in_view_of(const Player& player, std::uint32_t id) const {
  const Character* found = as<Character>(population_.find_short(id));
  const bool is_seen =
      found != nullptr && population_.marks_of(*found).is_visible() &&
      within(population_.position_of(player), population_.position_of(*found), zone_.rules.view_radius);
  return is_seen ? found : nullptr;
}

bool Assaults::press_on(Player& player) {
  const Character* foe = population_.character(player.assault.foe);
  const SkillDefinition* skill = skills_.attack_of(player);
  if (foe == nullptr || skill == nullptr || !sides_.is_enemy(player, *foe)) return false;
  const Vec there = population_.position_of(*foe);
  if (!within(population_.position_of(player), there, zone_.rules.view_radius)) return false;

  const std::optional<Hindrance> hindrance = skills_.hindrance(player, *skill, {foe->id, tile_of(there)});
  if (player.assault.chases) {
    if (hindrance && hindrance->is_distance) return movement_.follow(player, tile_of(there));
    movement_.halt(player);
  }
  if (!hindrance && skills_.is_ready(player, *skill))
    skills_.perform(player, *skill, {foe->id, tile_of(there)});
  return true;
}

}  // namespace passerby::sim
