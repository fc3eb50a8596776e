#include "sim/features/skills/auto_attacks.hpp"

#include "base/refusal.hpp"

namespace passerby::sim {

void AutoAttacks::plug_into(Hooks& hooks) {
  hooks.components.add(engagements_);
  hooks.phases.upkeep.subscribe(this, &AutoAttacks::press_on_all);
  hooks.players.control_lost.subscribe([this](Player& player) { engagements_[player].foe = ObjectId::none; });
  deaths_.died.subscribe([this](Character& dead) {
    if (auto* player = as<Player>(&dead)) engagements_[*player].foe = ObjectId::none;
  });
  movement_.redirected.subscribe([this](Player& player) { engagements_[player].chases = false; });

  // Anyone may call an attack off.
  hooks.commands.add(wire::ClientMessage::kAttack, Activity::idle, Affects::sender,
                     [this](const Command& command) { attack(command.player, command.message.attack()); });
  hooks.commands.add(wire::ClientMessage::kCast, Activity::fight, Affects::sender,
                     [this](const Command& command) { cast(command.player, command.message.cast()); });
}

void AutoAttacks::attack(Player& player, const wire::Attack& order) {
  Engagement& engagement = engagements_[player];
  if (order.target() == 0) {
    if (engagement.chases && engagement.foe != ObjectId::none) movement_.halt(player);
    engagement.foe = ObjectId::none;
    return;
  }
  stats_.require(player, Activity::fight);
  const SkillDefinition* skill = skills_.attack_of(player);
  if (skill == nullptr) throw Refusal("unknown_skill", phrase("You cannot attack."));
  const Character* foe = in_view_of(player, order.target());
  if (foe == nullptr) throw Refusal("unknown_target", phrase("They are no longer here."));
  if (!teams_.is_enemy(player, *foe))
    throw Refusal("protected", phrase("They cannot be harmed, or not here."));
  if (const std::optional<Hindrance> hindrance = skills_.hindrance(player, *skill, {foe->id});
      hindrance && !(hindrance->is_distance && order.chase()))
    throw Refusal(hindrance->code, hindrance->message);
  engagement.foe = foe->id;
  engagement.chases = order.chase();
  if (!std::exchange(engagement.is_listed, true)) attackers_.push_back(player.id);
}

void AutoAttacks::cast(Player& player, const wire::Cast& order) {
  const SkillDefinition* skill = find_in(zone_.content().skills, order.skill());
  if (skill == nullptr || !skill->is_for_players)
    throw Refusal("unknown_skill", phrase("You have no such skill."));
  Aim aim{.tile = clamped_tile(order.x(), order.y())};
  if (const Character* target = in_view_of(player, order.target()))
    aim = {target->id, zone_.tile_of(population_.position_of(*target))};
  if (order.target() == 0 && skill->target == SkillDefinition::Target::ally) aim.target = player.id;
  if (order.target() != 0 && aim.target == ObjectId::none)
    throw Refusal("unknown_target", phrase("They are no longer here."));
  if (const std::optional<Hindrance> hindrance = skills_.hindrance(player, *skill, aim))
    throw Refusal(hindrance->code, hindrance->message);
  if (!skills_.perform(player, *skill, aim)) throw Refusal::busy();
}

void AutoAttacks::press_on_all() {
  std::erase_if(attackers_, [this](ObjectId id) {
    Player* player = as<Player>(population_.find(id));
    if (player != nullptr && press_on(*player)) return false;
    if (player != nullptr) engagements_[*player] = {};
    return true;
  });
}

const Character* AutoAttacks::in_view_of(const Player& player, std::uint32_t id) const {
  const Character* found = as<Character>(population_.find_short(id));
  const bool is_seen =
      found != nullptr && population_.marks_of(*found).is_visible() &&
      within(population_.position_of(player), population_.position_of(*found), zone_.rules.view_radius);
  return is_seen ? found : nullptr;
}

bool AutoAttacks::press_on(Player& player) {
  const Character* foe = population_.character(engagements_[player].foe);
  const SkillDefinition* skill = skills_.attack_of(player);
  if (foe == nullptr || skill == nullptr || !teams_.is_enemy(player, *foe)) return false;
  const Vec there = population_.position_of(*foe);
  if (!within(population_.position_of(player), there, zone_.rules.view_radius)) return false;

  const std::optional<Hindrance> hindrance =
      skills_.hindrance(player, *skill, {foe->id, zone_.tile_of(there)});
  if (engagements_[player].chases) {
    if (hindrance && hindrance->is_distance) return movement_.follow(player, zone_.tile_of(there));
    movement_.halt(player);
  }
  if (!hindrance && skills_.is_ready(player, *skill))
    skills_.perform(player, *skill, {foe->id, zone_.tile_of(there)});
  return true;
}

}  // namespace passerby::sim
