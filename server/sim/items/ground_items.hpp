#pragma once

#include <map>
#include <string>

#include "sim/items/deal.hpp"
#include "sim/timer_wheel.hpp"

namespace passerby::sim {

/// Items that lie in the world until someone picks them up, or their time is up.
///
/// What a player drops is stored. What a script lays down is not, and enters the ledger when it is picked
/// up: scripts run again after a restart, and would lay it down twice.
class GroundItems {
 public:
  GroundItems(ZoneContext& zone, Population& population, Committer& committer, Holdings& holdings)
      : zone_(zone), population_(population), committer_(committer), holdings_(holdings) {}

  void recover(const records::Recovery& stored);

  /// Null on a refusal.
  GroundItem* place(const std::string& item, std::uint32_t count, Vec position, Tick expiry);

  /// A player's commands. They throw `Refusal`.
  void drop(Player& player, const wire::Selection& selection);
  void pick_up(Player& player, std::uint32_t target);

  void expire();
  /// Accounts for the stored piles that expired or were despawned in this tick.
  void write_off_removed();

  void add_to(StateHash& hash) const {
    for (const auto& [pile, stack] : stored_) hash.add(pile, stack.SerializeAsString());
    hash.add(next_clock_save_);
  }

 private:
  void forget(GroundItem& item);

  ZoneContext& zone_;
  Population& population_;
  Committer& committer_;
  Holdings& holdings_;
  TimerWheel<GroundItem> expiries_;
  /// What the stored piles hold, ids and state included. By `GroundItem::pile`.
  std::map<std::uint64_t, records::Stack> stored_;
  std::map<AccountId, std::size_t> piles_of_;
  Tick next_clock_save_;
};

}  // namespace passerby::sim
