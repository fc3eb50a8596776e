#include "sim/features/skills/cooldown_queue.hpp"

#include "base/refusal.hpp"

namespace passerby::sim {
namespace {

constexpr std::chrono::milliseconds longest_hold{750};
constexpr std::uint32_t most_held_for_a_player = 32;

}  // namespace

void CooldownQueue::plug_into(Hooks& hooks) {
  hooks.components.add(counts_);
  hooks.commands.holding.subscribe([this](const Command& command, bool& is_held) {
    is_held = is_held || hold(command.player, command.message);
  });
  hooks.phases.held_commands.subscribe(this, &CooldownQueue::release);
}

bool CooldownQueue::hold(Player& player, const wire::ClientMessage& command) {
  const Tick ready = ready_at(player, command);
  if (ready <= zone_.now) return false;
  const Tick deadline = zone_.after(longest_hold);
  if (ready > deadline || counts_[player] == most_held_for_a_player) throw Refusal(not_ready, too_soon);
  ++counts_[player];
  held_.push_back({player.id, deadline, command});
  held_.back().command.DiscardUnknownFields();
  return true;
}

void CooldownQueue::release() {
  for (Held& held : std::exchange(held_, {})) {
    Player* player = as<Player>(population_.find(held.player));
    if (player == nullptr) continue;
    const Tick ready = ready_at(*player, held.command);
    if (zone_.now < ready && ready <= held.deadline) {
      held_.push_back(std::move(held));
      continue;
    }
    --counts_[*player];
    // It has no text, so a mute makes no difference.
    ready <= zone_.now ? commands_.obey({*player, held.command, false})
                       : send_buffer_.refuse(*player, {not_ready, too_soon});
  }
}

Tick CooldownQueue::ready_at(const Player& player, const wire::ClientMessage& command) const {
  const Content& content = zone_.content();
  if (const SkillDefinition* skill =
          command.has_cast() ? find_in(content.skills, command.cast().skill()) : nullptr)
    return skills_.ready_at(player, *skill);
  const world::ItemDefinition* item =
      command.has_use() ? find_in(content.items, command.use().item()) : nullptr;
  return item == nullptr ? zone_.now : cooldowns_.ready_at(player, item->cooldown.name);
}

}  // namespace passerby::sim
