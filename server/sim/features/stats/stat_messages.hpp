#pragma once

#include "sim/core/players/player_set.hpp"
#include "sim/features/stats/stats.hpp"

namespace passerby::sim {

/// For a field of 32 bits.
std::int32_t saturated(std::int64_t number);

/// What clients are shown of stats: to all in view the vitals of one who can be fought, and to each player
/// their own sheet.
class StatMessages {
 public:
  StatMessages(const ZoneContext& zone, const Population& population, PlayerSaves& saves, Stats& stats)
      : zone_(zone), population_(population), saves_(saves), stats_(stats) {}

  void plug_into(Hooks& hooks);

  /// Another feature may add to it.
  Event<const Player&, wire::Sheet&> describing_sheet;

  [[nodiscard]] auto state() const { return std::tie(outdated_); }

 private:
  void describe_vitals(const Character& character, wire::Vitals& vitals) const;
  void describe_sheet(const Player& player, wire::Sheet& sheet) const;
  void send_sheet(Player& player);

  const ZoneContext& zone_;
  const Population& population_;
  PlayerSaves& saves_;
  Stats& stats_;
  PlayerSet outdated_;
  wire::ServerMessage message_;
};

}  // namespace passerby::sim
