#include "sim/combat/backlog.hpp"

#include "base/refusal.hpp"

namespace passerby::sim {
namespace {

constexpr std::chrono::milliseconds longest_hold{750};
constexpr std::uint32_t most_held_for_a_player = 32;

}  // namespace

bool Backlog::hold(Player& player, const wire::ClientMessage& command) {
  const Tick ready = ready_at(player, command);
  if (ready <= zone_.now) return false;
  const Tick deadline = zone_.after(longest_hold);
  if (ready > deadline || player.held_commands == most_held_for_a_player) throw Refusal(not_ready, too_soon);
  ++player.held_commands;
  held_.push_back({player.id, deadline, command});
  held_.back().command.DiscardUnknownFields();
  return true;
}

Tick Backlog::ready_at(const Player& player, const wire::ClientMessage& command) const {
  const Content& content = zone_.content();
  if (const SkillDefinition* skill =
          command.has_cast() ? find_in(content.skills, command.cast().skill()) : nullptr)
    return skills_.ready_at(player, *skill);
  const world::ItemDefinition* item =
      command.has_use() ? find_in(content.items, command.use().item()) : nullptr;
  return item == nullptr ? zone_.now : cooldowns_.ready_at(player, item->cooldown.name);
}

}  // namespace passerby::sim
