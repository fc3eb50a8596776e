#pragma once

#include <vector>

#include "sim/clock/calendar.hpp"
#include "sim/commits/commits.hpp"
#include "sim/stats/stats.hpp"

namespace passerby::sim {

/// Keeps count of players' objectives, and sends them their quest log. It all lives in their records, so a
/// quest's state is stored in the same commit as its rewards.
class Quests {
 public:
  enum class State : std::uint8_t { locked, available, active, ready, done };

  Quests(const ZoneContext& zone, const Population& population, const Calendar& calendar, const Stats& stats,
         Commits& commits)
      : zone_(zone), population_(population), calendar_(calendar), stats_(stats), commits_(commits) {}

  [[nodiscard]] State state_of(const Player& player, const QuestDefinition& quest) const;

  /// Counts towards each active quest that has such an objective.
  void credit(Player& player, Objective::Kind kind, std::string_view target);
  /// Whether that changed anything.
  static bool advance(records::Quest& quest, const Objective& objective, std::int64_t by);
  /// It is added if the player has never had it.
  static records::Quest& entry_for(Player& player, const std::string& key);
  /// To be called before a run changes the player's quests or lockouts.
  void edit_within(script::Journal& journal, Player& player);

  /// A player's command. It throws `Refusal`.
  void abandon(Player& player, const std::string& key);

  void on_bag_changed(Player& player);
  /// Has their log sent at the end of the tick, if there can be anything in it.
  void show(Player& player);
  void send_logs();

 private:
  void note_change(Player& player);
  void describe(const Player& player, wire::QuestLog& log) const;

  const ZoneContext& zone_;
  const Population& population_;
  const Calendar& calendar_;
  const Stats& stats_;
  Commits& commits_;
  /// Each player at most once.
  std::vector<ObjectId> to_show_;
};

}  // namespace passerby::sim
