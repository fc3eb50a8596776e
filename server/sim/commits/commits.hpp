#pragma once

#include "sim/objects/population.hpp"

namespace passerby::sim {

/// Gathers what must be stored, and cuts it into commits at tick boundaries.
///
/// One commit is with the store at a time, and the next grows meanwhile. So a slow store gets fewer,
/// larger commits, and never holds up a tick. A commit has at most one departure for each player online.
class Commits {
 public:
  Commits(ZoneContext& zone, const Population& population) : zone_(zone), population_(population) {}

  [[nodiscard]] records::Character record_of(const Player& player) const;

  /// Both go into the next commit, which is stored whole or not at all.
  void save(const records::Character& character) { *next_.add_characters() = character; }
  void send_once_stored(records::Envelope envelope) { *next_.add_envelopes() = std::move(envelope); }

  void acknowledge(std::uint64_t number) { stored_ = std::max(stored_, number); }

  /// `closing` saves every player, and does not wait for the commit before.
  void cut(bool closing);

 private:
  void save_players(bool everyone);

  ZoneContext& zone_;
  const Population& population_;
  records::Commit next_;
  std::uint64_t last_cut_ = 0;
  std::uint64_t stored_ = 0;
  Tick next_round_;
};

}  // namespace passerby::sim
