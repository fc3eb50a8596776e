#include "sim/features/trade/trades.hpp"

#include "base/names.hpp"
#include "sim/core/blueprint.hpp"
#include "sim/core/objects/range.hpp"
#include "sim/features/items/item_messages.hpp"

namespace passerby::sim {
namespace {

std::vector<Wanted> lines_of(const wire::Offer& offer) {
  std::vector<Wanted> lines;
  for (const wire::Selection& selection : offer.items()) lines.push_back(Wanted::from(selection));
  return lines;
}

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

void Trades::plug_into(Hooks& hooks) {
  using Message = wire::ClientMessage;
  hooks.components.add(traders_);
  hooks.phases.review.subscribe(this, &Trades::review);
  hooks.players.screen_lost.subscribe(this, &Trades::break_off);
  hooks.players.leaving.subscribe(this, &Trades::end_invitations_of);
  inventories_.changed.subscribe([this](Pocket pocket) { ++traders_[*pocket.player].holdings_version; });

  const auto add = [&](Message::BodyCase kind, Activity activity, auto obey) {
    hooks.commands.add(kind, activity, activity == Activity::trade ? Affects::others : Affects::sender,
                       [this, obey](const Command& command) {
                         constexpr std::size_t bytes_of_an_invitation = 24;
                         Player& player = command.player;
                         const std::size_t sent_before = player.send_queue.bytes;
                         obey(player, command.message);
                         // The partner is sent as much.
                         player.allowances.charge_output(
                             zone_, std::max(player.send_queue.bytes - sent_before, bytes_of_an_invitation));
                       });
  };
  add(Message::kTrade, Activity::trade,
      [this](Player& player, const Message& it) { invite(player, it.trade().target()); });
  add(Message::kOffer, Activity::trade,
      [this](Player& player, const Message& it) { offer(player, it.offer()); });
  add(Message::kLock, Activity::trade,
      [this](Player& player, const Message& it) { lock(player, it.lock().revision()); });
  add(Message::kConfirm, Activity::trade,
      [this](Player& player, const Message& it) { confirm(player, it.confirm().revision()); });
  hooks.commands.entries[Message::kOffer].stacks = [this](const Command& command) {
    return stacks_offered(command.player, command.message.offer());
  };
  hooks.commands.entries[Message::kConfirm].stacks = [this](const Command& command) {
    return trade_of(command.player).side_of(command.player).shown;
  };
  add(Message::kDecline, Activity::idle, [this](Player& player, const Message&) { decline(player); });
}

void Trades::invite(Player& player, std::uint32_t target) {
  Player* other = as<Player>(population_.find_short(target));
  if (other == nullptr || other == &player)
    throw Refusal("unknown_target", phrase("They are no longer here."));
  range::trade.require(zone_, population_, player, *other);
  if (const Impairment* impairment = inventories_.stats.forbids(Activity::trade, *other))
    throw Refusal(impairment->code, phrase("They cannot trade just now."));
  if (is_trading(player) || is_trading(*other))
    throw Refusal("already_trading", phrase("One of you is trading already."));

  if (traders_[player].invited != other->id) end_invitation(&player, player_with(traders_[player].invited));
  const auto trade = std::make_shared<Trade>(Trade{{{{&player}, {other}}}});
  if (traders_[*other].invited != player.id) {
    if (records::ignores(*other->record, name_key(player.name.view()))) return;
    traders_[player].invited = other->id;
    traders_[*other].inviter = player.id;
    send_buffer_.send(other->send_queue, message_for(*trade, 1, "invited"));
    return;
  }
  traders_[player].invited = traders_[*other].invited = ObjectId::none;
  trades_[player.id] = trades_[other->id] = trade;
  revise(*trade);
}

void Trades::offer(Player& player, const wire::Offer& offer) {
  Trade& trade = trade_of(player);
  trade.side_of(player).shown = stacks_offered(player, offer);
  trade.side_of(player).offer = lines_of(offer);
  revise(trade);
}

container::Stacks Trades::stacks_offered(Player& player, const wire::Offer& offer) const {
  if (std::cmp_greater(offer.items_size(), zone_.rules.bag_slots))
    throw Refusal("bad_count", "an offer has no more lines than a bag has slots");
  container::Stacks stacks = stacks_meant({&player}, lines_of(offer), zone_.content());
  require_unbound(stacks, zone_.content());
  return stacks;
}

void Trades::lock(Player& player, std::uint32_t revision) {
  Trade& trade = current_trade_of(player, revision);
  if (!std::exchange(trade.side_of(player).locked, true)) show(trade);
}

void Trades::confirm(Player& player, std::uint32_t revision) {
  Trade& trade = current_trade_of(player, revision);
  if (!std::ranges::all_of(trade.sides, &Side::locked))
    throw Refusal("not_locked", phrase("You must both lock your offers first."));
  if (std::exchange(trade.side_of(player).confirmed, true)) return;
  if (std::ranges::all_of(trade.sides, &Side::confirmed)) {
    execute(trade);
  } else {
    show(trade);
  }
}

void Trades::decline(Player& player) {
  if (trades_.contains(player.id) || !(end_invitation(player_with(traders_[player].inviter), &player) ||
                                       end_invitation(&player, player_with(traders_[player].invited)))) {
    cancel(trade_of(player));
  }
}

void Trades::end_invitations_of(Player& player) {
  end_invitation(player_with(traders_[player].inviter), &player);
  end_invitation(&player, player_with(traders_[player].invited));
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
      if (trade->is_held) show(*trade);
    }
  }
  for (Trade* trade : parted) cancel(*trade);
}

bool Trades::can_trade(const Player& player) const {
  return !player.leaving && inventories_.stats.forbids(Activity::trade, player) == nullptr;
}

bool Trades::can_go_on(const Trade& trade) const {
  const Player& first = *trade.sides[0].player;
  const Player& second = *trade.sides[1].player;
  return can_trade(first) && can_trade(second) && range::trade.joins(zone_, population_, first, second);
}

bool Trades::is_trading(const Player& player) const {
  return trades_.contains(player.id) || saves_.has_yet_to_tell(player, wire::ServerMessage::kTrade);
}

bool Trades::end_invitation(Player* inviter, Player* invited) {
  if (inviter == nullptr || invited == nullptr || traders_[*inviter].invited != invited->id) return false;
  traders_[*inviter].invited = ObjectId::none;
  const Trade never_opened{{{{inviter}, {invited}}}};
  for (const std::size_t side : {0, 1}) {
    Player& player = *never_opened.sides[side].player;
    if (!is_trading(player))
      send_buffer_.send(player.send_queue, message_for(never_opened, side, "cancelled"));
  }
  return true;
}

Trades::Trade& Trades::trade_of(const Player& player) {
  const auto found = trades_.find(player.id);
  if (found == trades_.end()) throw Refusal("no_trade", phrase("You are not trading."));
  return *found->second;
}

Trades::Trade& Trades::current_trade_of(const Player& player, std::uint32_t revision) {
  // The partner may have died earlier in this very tick.
  if (!can_go_on(trade_of(player))) cancel(trade_of(player));
  Trade& trade = trade_of(player);
  revise_if_bags_changed(trade);
  if (revision != trade.revision)
    throw Refusal("stale_revision", phrase("The trade has changed. Look at it again."));
  return trade;
}

void Trades::revise(Trade& trade) {
  trade.revision = ++last_revision_;
  for (Side& side : trade.sides) {
    std::optional<container::Stacks> stacks = stacks_for(side.offer, *side.player);
    // An offer names slots, so it may have come to mean a single item that was never offered, or is bound
    // now.
    const auto was_offered = [&](const records::Stack& stack) {
      return stack.bound_to() == 0 && std::ranges::count(side.shown, stack.id(), &records::Stack::id) > 0;
    };
    if (stacks && !std::ranges::all_of(*stacks, was_offered)) stacks.reset();
    if (!stacks) side.offer.clear();
    side.shown = std::move(stacks).value_or(container::Stacks());
    side.holdings_version = traders_[*side.player].holdings_version;
    side.locked = side.confirmed = false;
  }
  show(trade);
}

void Trades::revise_if_bags_changed(Trade& trade) {
  const auto changed = [this](const Side& side) {
    return side.holdings_version != traders_[*side.player].holdings_version;
  };
  if (std::ranges::any_of(trade.sides, changed)) revise(trade);
}

void Trades::execute(Trade& trade) {
  try {
    Deal deal(inventories_, "trade");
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
    for (const Side& side : trade.sides) send_buffer_.refuse(*side.player, refusal);
    revise(trade);
    return;
  }
  for (const std::size_t side : {0, 1})
    saves_.tell_once_stored(*trade.sides[side].player, message_for(trade, side, "done"),
                            PlayerSaves::Subject::outcome);
  const std::array<Side, 2> sides = trade.sides;
  forget(trade);
  tell_script(sides[0], sides[1]);
  tell_script(sides[1], sides[0]);
}

/// At once, so that a tax finds the goods in the bag.
void Trades::tell_script(const Side& own, const Side& other) const {
  if (Scheduler::handler_of(own.player, "traded") == nullptr) return;
  std::vector<script::Value> arguments{script::Value(other.player->id)};
  for (const Side* giver : {&own, &other}) {
    script::Literal::Elements stacks;
    for (const records::Stack& stack : giver->shown) stacks.emplace_back(fields_of(stack, zone_.content()));
    std::optional<script::Value> list = script::Value::from(stacks, zone_.arena);
    if (!list) return zone_.refuse_for_memory();
    arguments.push_back(std::move(*list));
  }
  scheduler_.raise_at_once(own.player, {"traded", own.player->id, arguments});
}

void Trades::cancel(Trade& trade) {
  for (Side& side : trade.sides) {
    if (is_unconfirmed(side)) side.shown.clear();
  }
  tell_both(trade, "cancelled");
  forget(trade);
}

void Trades::forget(const Trade& trade) {
  for (const ObjectId id : {trade.sides[0].player->id, trade.sides[1].player->id}) trades_.erase(id);
}

void Trades::show(Trade& trade) {
  trade.is_held = std::ranges::any_of(trade.sides, [this](const Side& side) { return is_unconfirmed(side); });
  if (!trade.is_held) tell_both(trade, "open");
}

bool Trades::is_unconfirmed(const Side& side) const {
  return !side.shown.empty() && saves_.is_unconfirmed(*side.player);
}

void Trades::tell_both(const Trade& trade, const char* state) {
  for (const std::size_t side : {0, 1})
    send_buffer_.send(trade.sides[side].player->send_queue, message_for(trade, side, state));
}

wire::ServerMessage Trades::message_for(const Trade& trade, std::size_t side, const char* state) const {
  const auto fill = [&](wire::TradeSide& out, const Side& from) {
    for (const records::Stack& stack : from.shown)
      *out.add_items() = describe(stack, zone_.content(), trade.sides[side].player->language);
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

void add_trade(Blueprint& blueprint) {
  blueprint.add_zone_system<Trades>().add_event(
      {.name = "traded",
       .arguments = "partner, given, received",
       .has_player = true,
       .summary = "On each player's script: a trade is done. The last two are lists of stacks.",
       .gives_records = true});
}

}  // namespace passerby::sim
