#pragma once

#include <array>
#include <map>
#include <memory>
#include <vector>
#include "sim/core/scripting/scheduler.hpp"

#include "sim/features/items/deal.hpp"

namespace passerby::sim {

/// Trades between two players: each offers, each locks, and each confirms.
///
/// An offer only names items. They stay in the bag until the last confirmation, when one `Deal` swaps
/// them. Any change to an offer or to either bag starts a new revision, which nobody has locked.
class Trades {
 public:
  Trades(ZoneContext& zone, const Population& population, Inventories& inventories, PlayerSaves& saves,
         SendBuffer& send_buffer, Scheduler& scheduler)
      : zone_(zone),
        population_(population),
        inventories_(inventories),
        saves_(saves),
        send_buffer_(send_buffer),
        scheduler_(scheduler) {}

  void plug_into(Hooks& hooks);

  [[nodiscard]] auto state() const { return std::tie(trades_, last_revision_); }

 private:
  /// A player's commands. They throw `Refusal`.
  void invite(Player& player, std::uint32_t target);
  void offer(Player& player, const wire::Offer& offer);
  void lock(Player& player, std::uint32_t revision);
  void confirm(Player& player, std::uint32_t revision);
  void decline(Player& player);

  /// If they are in one.
  void break_off(const Player& player);
  void end_invitations_of(Player& player);
  [[nodiscard]] Player* player_with(ObjectId id) const { return as<Player>(population_.find(id)); }

  /// Ends the trades of those who have parted or can no longer trade, and revises those whose bags have
  /// changed.
  void review();

  struct Trader {
    /// Whom they have asked to trade, and who last asked them.
    ObjectId invited = ObjectId::none;
    ObjectId inviter = ObjectId::none;
    /// Counts changes to their items.
    std::uint32_t holdings_version = 0;
  };
  struct Side {
    Player* player = nullptr;
    std::vector<Wanted> offer;
    /// What the offer comes to, as of `holdings_version`.
    container::Stacks shown;
    std::uint32_t holdings_version = 0;
    bool locked = false;
    bool confirmed = false;
  };

  struct Trade {
    std::array<Side, 2> sides;
    std::uint32_t revision = 0;
    /// The players have yet to be shown how it stands.
    bool is_held = false;

    [[nodiscard]] auto state() const { return std::tie(sides, revision, is_held); }
    Side& side_of(const Player& player) { return sides[sides[0].player == &player ? 0 : 1]; }
  };

  /// A trade lasts until its `done` is sent.
  [[nodiscard]] bool is_trading(const Player& player) const;
  /// False if there was none.
  bool end_invitation(Player* inviter, Player* invited);
  [[nodiscard]] bool can_trade(const Player& player) const;
  [[nodiscard]] bool can_go_on(const Trade& trade) const;
  Trade& trade_of(const Player& player);
  Trade& current_trade_of(const Player& player, std::uint32_t revision);
  /// Throws `Refusal` unless the player may make it.
  [[nodiscard]] container::Stacks stacks_offered(Player& player, const wire::Offer& offer) const;
  void revise(Trade& trade);
  void revise_if_bags_changed(Trade& trade);
  void execute(Trade& trade);
  void tell_script(const Side& own, const Side& other) const;
  void cancel(Trade& trade);
  void forget(const Trade& trade);
  /// It waits while an offer may have something in it that is not stored.
  void show(Trade& trade);
  [[nodiscard]] bool is_unconfirmed(const Side& side) const;
  void tell_both(const Trade& trade, const char* state);
  [[nodiscard]] wire::ServerMessage message_for(const Trade& trade, std::size_t side,
                                                const char* state) const;

  ZoneContext& zone_;
  const Population& population_;
  Inventories& inventories_;
  PlayerSaves& saves_;
  SendBuffer& send_buffer_;
  Scheduler& scheduler_;
  Component<Player, Trader> traders_;
  /// Each is here twice, once for each player.
  std::map<ObjectId, std::shared_ptr<Trade>> trades_;
  /// Counted for the whole zone, so that no late confirmation can fit a later trade.
  std::uint32_t last_revision_ = 0;
};

}  // namespace passerby::sim
