#pragma once

#include "sim/core/checkpoint/archive.hpp"
#include "sim/core/interest/dispatcher.hpp"
#include "sim/features/dialogue/conversation.hpp"
#include "sim/features/stats/interruptions.hpp"

namespace passerby::sim {

/// Conversations. However one ends, the player gets a `farewell`.
class Dialogue {
 public:
  Dialogue(ZoneContext& zone, const Population& population, Scheduler& scheduler, SendBuffer& send_buffer,
           Dispatcher& dispatcher, Interruptions& interruptions)
      : zone_(zone),
        population_(population),
        scheduler_(scheduler),
        send_buffer_(send_buffer),
        dispatcher_(dispatcher),
        interruptions_(interruptions) {}

  void plug_into(Hooks& hooks);

  [[nodiscard]] Conversation& with(Player& player) const { return conversations_[player]; }

  /// An empty page to fill in, for the next `show_page`.
  wire::Dialogue& new_page();
  /// The player must be in no other task's conversation.
  void show_page(Player& player, Task& speaker);

  [[nodiscard]] auto state() const { return std::tie(last_prompt_, held_); }
  void checkpoint(Archive& archive) { archive(state(), open_); }

  /// A player has begun a conversation with an NPC.
  Event<Player&, const Npc&> talked;

 private:
  /// A player's commands.
  void talk(Player& player, std::uint32_t target);
  void answer(const Command& command);
  void break_off(Player& player);

  /// Takes up the `talk`s that came while their player's fiber had an answer, or its start, still to act on.
  void resume_held_talks();

  /// Ends the conversations of those who walked away, or do not answer.
  void abandon_strays();
  /// Ends that of a player who is leaving the zone or has lost their screen, and runs what that sets off at
  /// once.
  void let_go(Player& player);
  /// Ends the fibers that still mean to speak to them.
  void silence(Player& player) const;
  void close_finished();

  void begin(Player& player, Task& speaker);
  void abandon(Player& player, Task& task);
  void close(Player& player);

  ZoneContext& zone_;
  const Population& population_;
  Scheduler& scheduler_;
  SendBuffer& send_buffer_;
  Dispatcher& dispatcher_;
  Interruptions& interruptions_;
  Component<Player, Conversation> conversations_;
  List<Conversation, Conversation> open_;
  /// Counted for the whole zone, so that no late answer can fit a later page.
  std::uint32_t last_prompt_ = 0;
  wire::ServerMessage page_;
  /// Each player at most once.
  std::vector<ObjectId> held_;
};

}  // namespace passerby::sim
