#include "sim/trade/trades.hpp"

#include "base/names.hpp"
#include "sim/conditions/conditions.hpp"
#include "sim/items/item_messages.hpp"
#include "sim/movement/reach.hpp"

namespace passerby::sim {
namespace {

/// What the offer would take from the bag; nothing if the bag does not hold it all.
std::optional<container::Stacks> stacks_for(const std::vector<Wanted>& offer, const Player& player) {
  records::Container bag = player.record->bag();
  container::Stacks all;
  for (const Wanted& wanted : offer) {
    const std::optional<container::Stacks> part =
        container::take(bag, wanted.item, wanted.count, wanted.slot);
    if (!part) return std::nullopt;
    all.insert(all.end(), part->begin(), part->end());
  }
  return all;
}

}  // namespace

void Trades::invite(Player& player, std::uint32_t target) {
  Player* other = as<Player>(population_.find_short(target));
  if (other == nullptr || other == &player) throw Refusal("unknown_target", "no other player has that id");
  reach::trade.require(holdings_.zone, population_, player, *other);
  if (const Impairment* impairment = forbids(Activity::trade, *other, population_.marks_of(*other)))
    throw Refusal(impairment->code, "they cannot trade just now");
  if (is_trading(player) || is_trading(*other)) throw Refusal("already_trading", "one of you is in a trade");

  const auto trade = std::make_shared<Trade>(Trade{{{{&player}, {other}}}});
  if (other->invited != player.id) {
    if (other->ignores(name_key(player.name.view()))) return;
    player.invited = other->id;
    other->inviter = player.id;
    mail_.send(other->mailbox, message_for(*trade, 1, "invited"));
    return;
  }
  player.invited = other->invited = ObjectId::none;
  trades_[player.id] = trades_[other->id] = trade;
  revise(*trade);
}

void Trades::offer(Player& player, const wire::Offer& offer) {
  Trade& trade = trade_of(player);
  if (std::cmp_greater(offer.items_size(), holdings_.zone.rules.bag_slots))
    throw Refusal("bad_count", "an offer has no more lines than a bag has slots");
  std::vector<Wanted> wanted;
  for (const wire::Selection& selection : offer.items()) {
    if (selection.count() == 0) throw Refusal("bad_count", "a count must be 1 or more");
    wanted.push_back(Wanted::from(selection));
  }
  if (!stacks_for(wanted, player)) throw Refusal("not_enough", "your bag does not hold all that");
  trade.side_of(player).offer = std::move(wanted);
  revise(trade);
}

void Trades::lock(Player& player, std::uint32_t revision) {
  Trade& trade = current_trade_of(player, revision);
  if (!std::exchange(trade.side_of(player).locked, true)) show(trade, "open");
}

void Trades::confirm(Player& player, std::uint32_t revision) {
  Trade& trade = current_trade_of(player, revision);
  if (!std::ranges::all_of(trade.sides, &Side::locked))
    throw Refusal("not_locked", "both must lock before either confirms");
  if (std::exchange(trade.side_of(player).confirmed, true)) return;
  if (std::ranges::all_of(trade.sides, &Side::confirmed)) {
    execute(trade);
  } else {
    show(trade, "open");
  }
}

void Trades::decline(Player& player) {
  const auto player_with = [this](ObjectId id) { return as<Player>(population_.find(id)); };
  if (trades_.contains(player.id) || !(end_invitation(player_with(player.inviter), &player) ||
                                       end_invitation(&player, player_with(player.invited)))) {
    cancel(trade_of(player));
  }
}

void Trades::break_off(const Player& player) {
  if (trades_.contains(player.id)) cancel(trade_of(player));
}

void Trades::review() {
  std::vector<Trade*> parted;
  for (const auto& [id, trade] : trades_) {
    if (id != trade->sides[0].player->id) continue;
    if (!can_go_on(*trade)) {
      parted.push_back(trade.get());
    } else {
      revise_if_bags_changed(*trade);
    }
  }
  for (Trade* trade : parted) cancel(*trade);
}

void Trades::add_to(StateHash& hash) const {
  hash.add(last_revision_);
  for (const auto& [id, trade] : trades_) {
    hash.add(id, trade->revision);
    for (const Side& side : trade->sides) {
      hash.add(side.player->id, side.holdings_version, side.locked, side.confirmed);
      for (const Wanted& wanted : side.offer) hash.add(wanted.item, wanted.count, wanted.slot);
    }
  }
}

bool Trades::can_trade(const Player& player) const {
  return !player.leaving && forbids(Activity::trade, player, population_.marks_of(player)) == nullptr;
}

bool Trades::can_go_on(const Trade& trade) const {
  const Player& first = *trade.sides[0].player;
  const Player& second = *trade.sides[1].player;
  return can_trade(first) && can_trade(second) &&
         reach::trade.joins(holdings_.zone, population_, first, second);
}

bool Trades::is_trading(const Player& player) const {
  return trades_.contains(player.id) || commits_.has_yet_to_tell(player, wire::ServerMessage::kTrade);
}

bool Trades::end_invitation(Player* inviter, Player* invited) {
  if (inviter == nullptr || invited == nullptr || inviter->invited != invited->id) return false;
  inviter->invited = ObjectId::none;
  const Trade never_opened{{{{inviter}, {invited}}}};
  for (const std::size_t side : {0, 1}) {
    Player& player = *never_opened.sides[side].player;
    if (!is_trading(player)) mail_.send(player.mailbox, message_for(never_opened, side, "cancelled"));
  }
  return true;
}

Trades::Trade& Trades::trade_of(const Player& player) {
  const auto found = trades_.find(player.id);
  if (found == trades_.end()) throw Refusal("no_trade", "you are not in a trade");
  return *found->second;
}

Trades::Trade& Trades::current_trade_of(const Player& player, std::uint32_t revision) {
  // The partner may have died earlier in this very tick.
  if (!can_go_on(trade_of(player))) cancel(trade_of(player));
  Trade& trade = trade_of(player);
  revise_if_bags_changed(trade);
  if (revision != trade.revision) throw Refusal("stale_revision", "the trade has changed; look at it again");
  return trade;
}

void Trades::revise(Trade& trade) {
  trade.revision = ++last_revision_;
  for (Side& side : trade.sides) {
    std::optional<container::Stacks> stacks = stacks_for(side.offer, *side.player);
    if (!stacks) side.offer.clear();
    side.shown = std::move(stacks).value_or(container::Stacks());
    side.holdings_version = side.player->holdings_version;
    side.locked = side.confirmed = false;
  }
  show(trade, "open");
}

void Trades::revise_if_bags_changed(Trade& trade) {
  const auto changed = [](const Side& side) {
    return side.holdings_version != side.player->holdings_version;
  };
  if (std::ranges::any_of(trade.sides, changed)) revise(trade);
}

void Trades::execute(Trade& trade) {
  try {
    Deal deal(holdings_, "trade");
    // All comes out before anything goes in, so a swap between two full bags works.
    std::vector<std::pair<Player*, Goods>> parcels;
    for (const std::size_t side : {0, 1}) {
      for (const Wanted& wanted : trade.sides[side].offer) {
        parcels.emplace_back(trade.sides[1 - side].player, deal.take({trade.sides[side].player}, wanted));
      }
    }
    for (const auto& [receiver, goods] : parcels) deal.put({receiver}, goods);
    deal.close();
  } catch (const Refusal& refusal) {
    for (const Side& side : trade.sides)
      mail_.send_error(side.player->mailbox, refusal.code(), refusal.what());
    revise(trade);
    return;
  }
  for (const std::size_t side : {0, 1})
    commits_.tell_once_stored(*trade.sides[side].player, message_for(trade, side, "done"));
  forget(trade);
}

void Trades::cancel(Trade& trade) {
  show(trade, "cancelled");
  forget(trade);
}

void Trades::forget(const Trade& trade) {
  for (const ObjectId id : {trade.sides[0].player->id, trade.sides[1].player->id}) trades_.erase(id);
}

void Trades::show(const Trade& trade, const char* state) {
  for (const std::size_t side : {0, 1})
    mail_.send(trade.sides[side].player->mailbox, message_for(trade, side, state));
}

wire::ServerMessage Trades::message_for(const Trade& trade, std::size_t side, const char* state) {
  const auto fill = [](wire::TradeSide& out, const Side& from) {
    for (const records::Stack& stack : from.shown) *out.add_items() = describe(stack);
    out.set_locked(from.locked);
    out.set_confirmed(from.confirmed);
  };
  wire::ServerMessage message;
  wire::Trade& out = *message.mutable_trade();
  out.set_state(state);
  out.set_partner(world::HandleTable::short_id(trade.sides[1 - side].player->id));
  out.set_revision(trade.revision);
  fill(*out.mutable_mine(), trade.sides[side]);
  fill(*out.mutable_theirs(), trade.sides[1 - side]);
  return message;
}

}  // namespace passerby::sim
