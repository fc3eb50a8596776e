#include "sim/features/skills/skills.hpp"

#include <algorithm>
#include <array>

#include "sim/features/stats/modifiers.hpp"

namespace passerby::sim {

using Target = SkillDefinition::Target;
using script::Value;

namespace {

/// Whether it costs something that does not come back by itself.
bool is_precious(const SkillDefinition& skill, const Content& content) {
  return std::ranges::any_of(skill.cost, [&](const auto& each) { return content.is_precious(each.first); });
}

}  // namespace

const SkillDefinition* Skills::attack_of(const Character& character) const {
  const Content& content = zone_.content();
  std::string_view key = default_attack;
  if (const auto* player = as<Player>(&character)) {
    for (const records::Stack& worn : player->record->equipment().stacks()) {
      const world::ItemDefinition* item = in_effect(worn, content);
      if (item != nullptr && !item->attack.empty()) key = item->attack;
    }
  } else if (const NpcKind* kind = static_cast<const Npc&>(character).breed) {
    key = kind->attack;
  }
  return find_in(content.skills, key);
}

bool Skills::has_mastered(const Character& character, const SkillDefinition& skill) const {
  return std::ranges::all_of(skill.requirements, [&](const auto& each) {
    return stats_.value(character, each.first) >= each.second;
  });
}

std::optional<Hindrance> Skills::hindrance(const Character& caster, const SkillDefinition& skill,
                                           Aim aim) const {
  if (const Impairment* impairment = stats_.forbids(Activity::fight, caster))
    return Hindrance{impairment->code, impairment->message};
  if (!has_mastered(caster, skill))
    return Hindrance{"not_mastered", phrase("You have yet to master that skill.")};
  for (const auto& [stat, amount] : skill.cost) {
    if (stats_.value(caster, stat) < amount)
      return Hindrance{"not_enough", phrase("You lack what that skill costs.")};
  }
  return hindrance_of_aim(caster, skill, aim);
}

std::optional<Hindrance> Skills::hindrance_of_aim(const Character& caster, const SkillDefinition& skill,
                                                  Aim aim) const {
  if (skill.target == Target::self) return std::nullopt;
  Vec there = zone_.centre_of(aim.tile);
  if (skill.target != Target::tile) {
    const Character* target = population_.character(aim.target);
    if (target == nullptr || population_.marks_of(*target).hidden)
      return Hindrance{"unknown_target", phrase("They are no longer here.")};
    if (skill.target == Target::enemy && !teams_.is_enemy(caster, *target))
      return Hindrance{"protected", phrase("They cannot be harmed, or not here.")};
    if (skill.target == Target::ally && !teams_.share_a_team(caster, *target))
      return Hindrance{"not_ally", phrase("They are not on your side.")};
    there = population_.position_of(*target);
  }
  const Vec here = population_.position_of(caster);
  if (zone_.terrain().reaches(here, there, skill.range)) return std::nullopt;
  return within(here, there, skill.range) ? Hindrance{"no_sight", phrase("A wall is in the way."), true}
                                          : Hindrance{"too_far", phrase("That is too far away."), true};
}

Tick Skills::ready_at(const Character& caster, const SkillDefinition& skill) const {
  const Tick own = cooldowns_.ready_at(caster, skill.cooldown.name);
  return &skill == attack_of(caster) ? std::max(own, cooldowns_.ready_at(caster, attack_cooldown)) : own;
}

bool Skills::perform(Character& caster, const SkillDefinition& skill, Aim aim) {
  if (!scheduler_.has_budget()) return false;
  if (skill.target == Target::self) aim.target = caster.id;
  if (skill.target == Target::tile) aim.target = ObjectId::none;
  Character* target = population_.character(aim.target);
  if (target != nullptr) aim.tile = zone_.tile_of(population_.position_of(*target));

  const std::array arguments{target == nullptr ? Value() : Value(aim.target), Value(std::int64_t{aim.tile.x}),
                             Value(std::int64_t{aim.tile.y})};
  memory::Owned<Task> task(binder_.create_guest(caster, skill.guest, {"cast", ObjectId::none, arguments}));
  script::Journal& journal = scheduler_.journal();
  if ((!task && !skill.guest.empty()) || !charge(caster, skill, journal)) {
    journal.undo();
    return false;
  }
  journal.on_commit([this, &caster, &skill, aim] { show(caster, skill, aim); });
  // What a script writes is stored with its run, and so must what paid for it be.
  if (auto* player = as<Player>(&caster); player != nullptr && is_precious(skill, zone_.content()))
    journal.on_commit([this, player] { saves_.mark_unsaved(*player); });
  if (skill.target == Target::enemy) {
    journal.on_commit([this, &caster, target] {
      stats_.draw_into_fight(caster);
      stats_.draw_into_fight(*target);
    });
  }
  task ? scheduler_.run(*task.release()) : journal.commit();
  return true;
}

void Skills::carry_out_orders() {
  std::size_t done = 0;
  // By index, since a skill's script may give orders too.
  for (const std::size_t given = orders_.size(); done < given && scheduler_.has_budget(); ++done) {
    const Order order = orders_[done];
    Character* caster = population_.character(order.caster);
    const SkillDefinition* skill = find_in(zone_.content().skills, order.skill.view());
    if (caster != nullptr && skill != nullptr && is_ready(*caster, *skill) &&
        !hindrance(*caster, *skill, order.aim))
      perform(*caster, *skill, order.aim);
  }
  orders_.erase(orders_.begin(), orders_.begin() + static_cast<std::ptrdiff_t>(done));
}

bool Skills::charge(Character& caster, const SkillDefinition& skill, script::Journal& journal) {
  const auto pay = [&](const auto& cost) {
    return stats_.put(caster, cost.first, stats_.value(caster, cost.first) - cost.second, journal);
  };
  const bool is_attack = &skill == attack_of(caster) && skill.cooldown.name != attack_cooldown;
  return std::ranges::all_of(skill.cost, pay) && cooldowns_.start(caster, skill.cooldown, journal) &&
         (!is_attack ||
          cooldowns_.start(caster, {std::string(attack_cooldown), skill.cooldown.duration}, journal));
}

void Skills::list_mastered(const Player& player, wire::Sheet& sheet) const {
  for (const auto& [key, skill] : zone_.content().skills) {
    if (skill.is_for_players && has_mastered(player, skill)) sheet.add_skills(key);
  }
}

void Skills::show(const Character& caster, const SkillDefinition& skill, Aim aim) {
  if (population_.marks_of(caster).hidden) return;
  wire::ServerMessage message;
  wire::Cast& cast = *message.mutable_cast();
  cast.set_skill(skill.key);
  cast.set_caster(world::HandleTable::short_id(caster.id));
  cast.set_target(world::HandleTable::short_id(aim.target));
  cast.set_x(aim.tile.x);
  cast.set_y(aim.tile.y);
  audience_.send_in_view_of(population_.position_of(caster), message);
}

}  // namespace passerby::sim
