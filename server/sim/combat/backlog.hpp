#pragma once

#include <string>
#include <vector>

#include "sim/combat/skills.hpp"

namespace passerby::sim {

/// Commands that came a little before their cooldown was over. After a hiccup of the network an honest
/// client's come in a bunch, and none is lost. One who sends faster still acts only as often as the cooldown
/// allows.
class Backlog {
 public:
  Backlog(ZoneContext& zone, const Population& population, Mail& mail, const Cooldowns& cooldowns,
          const Skills& skills)
      : zone_(zone), population_(population), mail_(mail), cooldowns_(cooldowns), skills_(skills) {}

  /// False if the command need not wait. Throws `Refusal` if it would wait too long.
  bool hold(Player& player, const wire::ClientMessage& command);

  /// Hands each whose time has come to `obey(player, command)`, in the order that they came.
  template <class Obey>
  void release(const Obey& obey) {
    std::erase_if(held_, [&](const Held& held) {
      Player* player = as<Player>(population_.find(held.player));
      if (player == nullptr) return true;
      const Tick ready = ready_at(*player, held.command);
      if (zone_.now < ready && ready <= held.deadline) return false;
      --player->held_commands;
      ready <= zone_.now ? obey(*player, held.command)
                         : mail_.send_error(player->mailbox, not_ready, too_soon);
      return true;
    });
  }

  void add_to(StateHash& hash) const {
    for (const Held& held : held_) hash.add(held.player, held.deadline, held.command.SerializeAsString());
  }

 private:
  struct Held {
    ObjectId player;
    Tick deadline;
    wire::ClientMessage command;
  };

  static constexpr const char* not_ready = "not_ready";
  static constexpr const char* too_soon = "its cooldown is not over";

  [[nodiscard]] Tick ready_at(const Player& player, const wire::ClientMessage& command) const;

  ZoneContext& zone_;
  const Population& population_;
  Mail& mail_;
  const Cooldowns& cooldowns_;
  const Skills& skills_;
  std::vector<Held> held_;
};

}  // namespace passerby::sim
