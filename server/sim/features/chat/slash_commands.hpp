#pragma once

#include <string>
#include <string_view>

#include "sim/core/scripting/scheduler.hpp"
#include "sim/features/npcs/placements.hpp"

namespace passerby::sim {

/// The game's own commands, which players type into the chat: `/roll 20`. A line that starts with a slash and
/// any other word is only speech.
class SlashCommands {
 public:
  SlashCommands(ZoneContext& zone, Scheduler& scheduler, const Placements& placements)
      : zone_(zone), scheduler_(scheduler), placements_(placements) {}

  /// What is wrong with a command's name, or nothing.
  static std::string objection_to(std::string_view name);

  [[nodiscard]] bool is_one(const wire::Say& said) const;
  /// False if it is none. Throws `Refusal`.
  bool obey(Player& player, wire::Say& said);

 private:
  ZoneContext& zone_;
  Scheduler& scheduler_;
  const Placements& placements_;
};

}  // namespace passerby::sim
