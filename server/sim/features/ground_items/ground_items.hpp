#pragma once

#include <map>
#include <string>

#include "sim/core/checkpoint/archive.hpp"
#include "sim/features/groups/groups.hpp"
#include "sim/features/items/deal.hpp"

namespace passerby::sim {

/// What an item on the ground is. As a `Waiter`, it waits to expire.
struct Pile : Waiter {
  [[nodiscard]] auto state() const {
    return std::tie(item, count, due, stored_as, dropped_by, origin, reserved_until, reserved_for,
                    reserved_party, rolled);
  }

  GroundItem* owner = nullptr;
  /// Its key in the game's items.
  memory::Text item;
  std::uint32_t count = 0;
  /// What a player dropped is stored under this id. What a script laid down has 0, and is not stored.
  std::uint64_t stored_as = 0;
  /// Who dropped it, since the zone started.
  AccountId dropped_by{};
  /// Which script line laid it down.
  memory::Text origin;
  /// For one that is not stored: the state that it will be made with, if any was rolled or set.
  std::shared_ptr<const records::Stack> rolled;
  /// Until then, only this character may pick it up.
  Tick reserved_until;
  CharacterId reserved_for{};
  /// And anyone of this party, if it is not 0.
  std::uint64_t reserved_party = 0;
};

/// Items that lie in the world until someone picks them up, or their time is up.
///
/// What a player drops is stored. What a script lays down is not, and enters the ledger when it is picked
/// up: scripts run again after a restart, and would lay it down twice.
class GroundItems {
 public:
  GroundItems(ZoneContext& zone, Population& population, Committer& committer, Inventories& inventories,
              const Groups& groups)
      : zone_(zone),
        population_(population),
        committer_(committer),
        inventories_(inventories),
        groups_(groups) {}

  void plug_into(Hooks& hooks);

  [[nodiscard]] Pile& of(GroundItem& item) const { return piles_[item]; }
  [[nodiscard]] const Pile& of(const GroundItem& item) const { return piles_[item]; }

  [[nodiscard]] bool has_stored_piles() const { return !stored_.empty(); }

  /// Null on a refusal.
  Pile* place(const records::Stack& stack, Vec position, Tick expiry);
  Pile* place(const std::string& item, std::uint32_t count, Vec position, Tick expiry);
  /// It has no id until it is picked up, unless it was dropped.
  [[nodiscard]] records::Stack stack_of(const Pile& pile) const;

  [[nodiscard]] auto state() const { return std::tie(stored_, next_clock_save_); }
  void checkpoint(Archive& archive) { archive(state(), expiries_, piles_of_); }

 private:
  void recover(const records::Recovery& stored);
  /// A player's commands. They throw `Refusal`.
  void drop(Player& player, const wire::Selection& selection);
  void pick_up(Player& player, std::uint32_t target);
  [[nodiscard]] Pile& pile_for(const Player& player, std::uint32_t target) const;

  void expire();
  /// Accounts for the stored piles that expired or were despawned in this tick.
  void write_off_removed();

  void forget(Pile& pile);
  void describe(const world::ObjectHead& object, wire::Entity& entity) const;

  ZoneContext& zone_;
  Population& population_;
  Committer& committer_;
  Inventories& inventories_;
  const Groups& groups_;
  Component<GroundItem, Pile> piles_;
  TimerWheel<Pile> expiries_;
  /// What the stored piles hold, ids and state included. By `Pile::stored_as`.
  std::map<std::uint64_t, records::Stack> stored_;
  std::map<AccountId, std::size_t> piles_of_;
  Tick next_clock_save_;
};

}  // namespace passerby::sim
