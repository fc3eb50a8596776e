#include "sim/features/stats/cooldowns.hpp"

namespace passerby::sim {

Tick Cooldowns::ready_at(const Character& character, std::string_view name) const {
  for (const Cooldown& cooldown : stats_.of(character).cooldowns) {
    if (cooldown.name.view() == name) return cooldown.due;
  }
  return zone_.now;
}

bool Cooldowns::start(Character& character, const world::CooldownRule& rule, script::Journal& journal) {
  Cooldown* cooldown =
      add(character, rule.name, std::chrono::milliseconds(stats_.value(character, rule.duration)));
  if (cooldown == nullptr) return false;
  journal.on_undo([cooldown] { memory::Release()(cooldown); });
  if (auto* player = as<Player>(&character))
    journal.on_commit([this, player] { stats_.changed.raise(*player); });
  return true;
}

void Cooldowns::shorten_to_rules(Character& character) {
  for (Cooldown& cooldown : stats_.of(character).cooldowns) {
    const auto longest = zone_.content().longest_cooldown(cooldown.name.view());
    if (!longest || cooldown.due <= zone_.after(*longest)) continue;
    leave_list<Waiter>(cooldown);
    wheel_.schedule(cooldown, zone_.after(*longest));
  }
}

Cooldown* Cooldowns::add(Character& character, std::string_view name, std::chrono::milliseconds duration) {
  memory::Owned<Cooldown> cooldown = cooldowns_.create();
  std::optional<memory::Text> text = memory::Text::make(zone_.arena, name);
  if (!cooldown || !text) {
    zone_.refuse_for_memory();
    return nullptr;
  }
  cooldown->name = std::move(*text);
  stats_.of(character).cooldowns.push_back(*cooldown);
  wheel_.schedule(*cooldown, zone_.after(duration));
  return cooldown.release();
}

}  // namespace passerby::sim
