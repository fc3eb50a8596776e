#pragma once

#include <map>
#include <utility>
#include <vector>

#include "sim/core/checkpoint/archive.hpp"
#include "sim/core/commits/committer.hpp"
#include "sim/core/hooks.hpp"
#include "sim/core/objects/population.hpp"

namespace passerby::sim {

/// The players' part of a zone's commits: whose records go in, and what they are told once it is stored.
class PlayerSaves {
 public:
  PlayerSaves(ZoneContext& zone, const Hooks& hooks, const Population& population, Committer& committer,
              SendBuffer& send_buffer)
      : zone_(zone),
        hooks_(hooks),
        population_(population),
        committer_(committer),
        send_buffer_(send_buffer) {}

  [[nodiscard]] records::Character record_of(Player& player) const;

  /// The player's record goes into the next commit, as it is when that is cut.
  void mark_unsaved(Player& player);
  /// For a gain or a loss that is not in their record.
  void await_next_commit(Player& player) { player.saving.awaited_commit = committer_.next_number(); }
  /// For a change that is stored only now and then, like a position.
  static void mark_drifted(Player& player) { player.saving.position.reset(); }

  /// What a message is about, which decides what becomes of it while it waits.
  enum class Subject : bool {
    /// How the player stands. A later one of its kind replaces it, and if they leave, the next zone tells
    /// them.
    state,
    /// What became of a command, which only this zone knows.
    outcome,
  };
  void tell_once_stored(const Player& player, wire::ServerMessage message, Subject subject = Subject::state);

  /// Whether something that the player has gained or lost has yet to be stored.
  [[nodiscard]] bool is_unconfirmed(const Player& player) const {
    return !committer_.is_stored(player.saving.awaited_commit);
  }

  /// For a message that says how the player stands. It goes at once, unless they are unconfirmed.
  void tell_state(Player& player, const wire::ServerMessage& message);

  [[nodiscard]] bool has_yet_to_tell(const Player& player, wire::ServerMessage::BodyCase kind) const;

  void acknowledge(std::uint64_t number);

  /// `closing` saves every player's position, and not only those that are due.
  void cut(bool closing);

  [[nodiscard]] auto state() const { return std::tie(for_last_commit_, for_next_commit_, next_round_); }
  void checkpoint(Archive& archive) { archive(state(), unsaved_); }

 private:
  struct Confirmation {
    ConnectionId connection;
    wire::ServerMessage message;
    Subject subject = Subject::state;
  };

  using Confirmations = std::multimap<std::pair<ObjectId, wire::ServerMessage::BodyCase>, Confirmation>;

  void include(Player& player);
  void include_those_who_moved(bool everyone);

  ZoneContext& zone_;
  const Hooks& hooks_;
  const Population& population_;
  Committer& committer_;
  SendBuffer& send_buffer_;
  std::vector<ObjectId> unsaved_;
  Confirmations for_next_commit_;
  Confirmations for_last_commit_;
  Tick next_round_;
};

}  // namespace passerby::sim
