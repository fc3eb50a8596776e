#pragma once

#include <string>
#include <vector>

#include "sim/core/players/commands.hpp"
#include "sim/features/skills/skills.hpp"

namespace passerby::sim {

/// Commands that came a little before their cooldown was over. After a hiccup of the network an honest
/// client's come in a bunch, and none is lost. One who sends faster still acts only as often as the cooldown
/// allows.
class CooldownQueue {
 public:
  CooldownQueue(ZoneContext& zone, const Population& population, SendBuffer& send_buffer, Commands& commands,
                const Cooldowns& cooldowns, const Skills& skills)
      : zone_(zone),
        population_(population),
        send_buffer_(send_buffer),
        commands_(commands),
        cooldowns_(cooldowns),
        skills_(skills) {}

  void plug_into(Hooks& hooks);

  [[nodiscard]] auto state() const { return std::tie(held_); }

 private:
  struct Held {
    ObjectId player;
    Tick deadline;
    wire::ClientMessage command;
  };

  static constexpr const char* not_ready = "not_ready";
  static constexpr PhraseView too_soon = phrase("That is not ready yet.");

  /// False if the command need not wait. Throws `Refusal` if it would wait too long.
  bool hold(Player& player, const wire::ClientMessage& command);
  /// Has each obeyed whose time has come, in the order that they came.
  void release();
  [[nodiscard]] Tick ready_at(const Player& player, const wire::ClientMessage& command) const;

  ZoneContext& zone_;
  const Population& population_;
  SendBuffer& send_buffer_;
  Commands& commands_;
  const Cooldowns& cooldowns_;
  const Skills& skills_;
  std::vector<Held> held_;
  Component<Player, std::uint32_t> counts_;
};

}  // namespace passerby::sim
