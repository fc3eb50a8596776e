#pragma once

#include "sim/interest/mail.hpp"
#include "sim/notices/dispatcher.hpp"
#include "sim/objects/population.hpp"
#include "sim/quests/quests.hpp"
#include "sim/scripting/scheduler.hpp"

namespace passerby::sim {

/// Conversations. However one ends, the player gets a `farewell`.
class Dialogue {
 public:
  Dialogue(ZoneContext& zone, const Population& population, Scheduler& scheduler, Mail& mail,
           Dispatcher& dispatcher, Quests& quests)
      : zone_(zone),
        population_(population),
        scheduler_(scheduler),
        mail_(mail),
        dispatcher_(dispatcher),
        quests_(quests) {}

  /// A player's commands.
  void talk(Player& player, std::uint32_t target);
  void answer(Player& player, const wire::Answer& answer);
  void break_off(Player& player);

  /// An empty page to fill in, for the next `show_page`.
  wire::Dialogue& new_page();
  /// The player must be in no other task's conversation.
  void show_page(Player& player, Task& speaker);

  /// Takes up the `talk`s that came while their player's fiber had an answer, or its start, still to act on.
  void resume_held_talks();

  /// Ends the conversations of those who walked away, or do not answer.
  void abandon_strays();
  /// Ends that of a player who is leaving the zone, and runs what that sets off at once.
  void let_go(Player& player);
  /// Ends the fibers that still mean to speak to them.
  static void silence(Player& player);
  void close_finished();

  void add_to(StateHash& hash) const { hash.add(last_prompt_, held_.size()); }

 private:
  void begin(Player& player, Task& speaker);
  void abandon(Player& player, Task& task);
  void close(Player& player);

  ZoneContext& zone_;
  const Population& population_;
  Scheduler& scheduler_;
  Mail& mail_;
  Dispatcher& dispatcher_;
  Quests& quests_;
  List<Player, Talking> talking_;
  /// Counted for the whole zone, so that no late answer can fit a later page.
  std::uint32_t last_prompt_ = 0;
  wire::ServerMessage page_;
  /// Each player at most once.
  std::vector<ObjectId> held_;
};

}  // namespace passerby::sim
