#pragma once

#include <map>
#include <utility>
#include <vector>

#include "sim/commits/committer.hpp"
#include "sim/interest/mail.hpp"
#include "sim/objects/population.hpp"

namespace passerby::sim {

/// The players' part of a zone's commits: whose records go in, and what they are told once it is stored.
class Commits {
 public:
  Commits(ZoneContext& zone, const Population& population, Committer& committer, Mail& mail)
      : zone_(zone), population_(population), committer_(committer), mail_(mail) {}

  [[nodiscard]] records::Character record_of(const Player& player) const;

  /// The player's record goes into the next commit, as it is when that is cut.
  void mark_unsaved(Player& player);

  /// Replaces a message of the same kind that waits for the same commit, unless it is a `MailSent`.
  void tell_once_stored(const Player& player, wire::ServerMessage message);

  /// Whether something that the player has gained or lost has yet to be stored.
  [[nodiscard]] bool is_unconfirmed(const Player& player) const {
    return !committer_.is_stored(player.awaited_commit);
  }

  /// For a message that says how the player stands. It goes at once, unless they are unconfirmed.
  void tell_state(Player& player, const wire::ServerMessage& message);

  [[nodiscard]] bool has_yet_to_tell(const Player& player, wire::ServerMessage::BodyCase kind) const;

  void acknowledge(std::uint64_t number);

  /// `closing` saves every player's position, and not only those that are due.
  void cut(bool closing);

  void add_to(StateHash& hash) const {
    for (const Confirmations* all : {&for_last_commit_, &for_next_commit_}) {
      for (const auto& [key, confirmation] : *all) hash.add(key.first, key.second);
    }
    hash.add(next_round_);
  }

 private:
  struct Confirmation {
    ConnectionId connection;
    wire::ServerMessage message;
  };

  using Confirmations = std::multimap<std::pair<ObjectId, wire::ServerMessage::BodyCase>, Confirmation>;

  void include(Player& player);
  void include_those_who_moved(bool everyone);

  ZoneContext& zone_;
  const Population& population_;
  Committer& committer_;
  Mail& mail_;
  std::vector<ObjectId> unsaved_;
  Confirmations for_next_commit_;
  Confirmations for_last_commit_;
  Tick next_round_;
};

}  // namespace passerby::sim
