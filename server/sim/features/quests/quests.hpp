#pragma once

#include <vector>

#include "sim/core/players/player_set.hpp"
#include "sim/features/clock/calendar.hpp"
#include "sim/features/quests/definitions.hpp"
#include "sim/features/stats/stats.hpp"

namespace passerby::sim {

/// Keeps count of players' objectives, and sends them their quest log. It all lives in their records, so a
/// quest's state is stored in the same commit as its rewards.
class Quests {
 public:
  enum class State : std::uint8_t { locked, available, active, ready, done };

  Quests(const ZoneContext& zone, const Population& population, const Calendar& calendar, const Stats& stats,
         PlayerSaves& saves)
      : zone_(zone), population_(population), calendar_(calendar), stats_(stats), saves_(saves) {}

  void plug_into(Hooks& hooks);

  [[nodiscard]] State state_of(const Player& player, const QuestDefinition& quest) const;

  /// Counts towards each active quest that has such an objective.
  void credit(Player& player, Objective::Kind kind, std::string_view target);
  /// Whether that changed anything.
  static bool advance(records::Quest& quest, const Objective& objective, std::int64_t by);
  /// It is added if the player has never had it.
  static records::Quest& entry_for(Player& player, const std::string& key);
  /// To be called before a run changes the player's quests or lockouts.
  void edit_within(script::Journal& journal, Player& player);

  void on_bag_changed(Player& player);

  [[nodiscard]] auto state() const { return std::tie(outdated_); }

 private:
  /// A player's command. It throws `Refusal`.
  void abandon(Player& player, const std::string& key);
  /// Has their log sent at the end of the tick, if there can be anything in it.
  void show(Player& player);
  /// In seconds since 1970. Nothing if it is over.
  [[nodiscard]] std::optional<std::chrono::seconds> end_ahead(const records::Lockout& lockout) const;
  void send_log(Player& player);
  void note_change(Player& player);
  void describe(const Player& player, wire::QuestLog& log) const;

  const ZoneContext& zone_;
  const Population& population_;
  const Calendar& calendar_;
  const Stats& stats_;
  PlayerSaves& saves_;
  PlayerSet outdated_;
};

}  // namespace passerby::sim
