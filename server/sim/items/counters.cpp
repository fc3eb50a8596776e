#include "sim/items/counters.hpp"

#include "sim/items/item_messages.hpp"
#include "sim/movement/reach.hpp"
#include "sim/scripting/builtin.hpp"

namespace passerby::sim {
namespace {

using world::ShopDefinition;

void require_counter(const Systems& systems, const Player& player, bool of_shop) {
  const world::ObjectHead* clerk = systems.population.find(player.clerk);
  if (clerk == nullptr || of_shop != (player.shop != nullptr)) {
    throw of_shop ? Refusal("no_shop", "no shop is open to you")
                  : Refusal("no_bank", "no bank is open to you");
  }
  reach::counter.require(systems.zone, systems.population, player, *clerk);
}

/// A total beyond 64 bits becomes the largest number, which nobody has and no bag holds.
std::int64_t total_price(const ShopDefinition::Prices& prices, const Wanted& wanted) {
  const auto price = prices.find(wanted.item);
  if (price == prices.end()) throw Refusal("not_traded", "this shop does not deal in that");
  std::int64_t total = 0;
  return __builtin_mul_overflow(wanted.count, price->second, &total) ? INT64_MAX : total;
}

void move_between(Systems& systems, Pocket from, Pocket to, const wire::Selection& selection) {
  require_counter(systems, *from.player, false);
  Deal deal(systems.holdings, "bank");
  deal.put(to, deal.take(from, Wanted::from(selection)));
  deal.close();
}

wire::ServerMessage shop_message(const ShopDefinition& shop) {
  wire::ServerMessage message;
  wire::Shop& described = *message.mutable_shop();
  described.set_name(shop.name);
  described.set_currency(shop.currency);
  for (const auto& [prices, list] :
       {std::pair{&shop.sells, described.mutable_sells()}, {&shop.buys, described.mutable_buys()}}) {
    for (const auto& [item, price] : *prices) {
      wire::Price& line = *list->Add();
      line.set_item(item);
      line.set_price(price);
    }
  }
  return message;
}

void open_counter(Run& run, const ShopDefinition* shop) {
  Player& player = run.player();
  if (run.self().kind != world::Kind::npc) throw Fault("only an NPC can open a shop or the bank");
  run.charge(Run::heavy);
  run.journal().assign(player.clerk, run.self_id());
  run.journal().assign(player.shop, shop);
  run.journal().on_commit([&systems = run.systems, &player, shop] {
    if (shop != nullptr) {
      systems.mail.send(player.mailbox, shop_message(*shop));
    } else {
      systems.commits.tell_once_stored(player, bank_message(*player.record));
    }
  });
}

Outcome open_shop(Run& run, Call& call) {
  const ShopDefinition* shop = find_in(run.zone().content().shops, call.text(0).view());
  if (shop == nullptr) throw Fault("the game has no shop '{}'", call.text(0).view());
  open_counter(run, shop);
  return Outcome::next();
}

Outcome open_bank(Run& run, Call& /*call*/) {
  open_counter(run, nullptr);
  return Outcome::next();
}

}  // namespace

void buy(Systems& systems, Player& player, const wire::Selection& selection) {
  require_counter(systems, player, true);
  const Wanted wanted = Wanted::from(selection);
  const std::int64_t price = total_price(player.shop->sells, wanted);
  Deal deal(systems.holdings, "shop " + player.shop->key);
  deal.destroy(deal.take({&player}, {player.shop->currency, price}));
  deal.create(player, systems.holdings.definition(wanted.item), wanted.count);
  deal.close();
}

void sell(Systems& systems, Player& player, const wire::Selection& selection) {
  require_counter(systems, player, true);
  const Wanted wanted = Wanted::from(selection);
  const std::int64_t price = total_price(player.shop->buys, wanted);
  Deal deal(systems.holdings, "shop " + player.shop->key);
  deal.destroy(deal.take({&player}, wanted));
  deal.create(player, systems.holdings.definition(player.shop->currency), price);
  deal.close();
}

void refresh_shop(Systems& systems, Player& player) {
  if (player.shop == nullptr) return;
  const ShopDefinition& old =
      *std::exchange(player.shop, find_in(systems.zone.content().shops, player.shop->key));
  if (player.shop == nullptr) player.clerk = ObjectId::none;
  const world::ObjectHead* clerk = systems.population.find(player.clerk);
  if (clerk == nullptr || *player.shop == old) return;
  if (reach::counter.joins(systems.zone, systems.population, player, *clerk)) {
    systems.mail.send(player.mailbox, shop_message(*player.shop));
  } else {
    player.clerk = ObjectId::none;
  }
}

void deposit(Systems& systems, Player& player, const wire::Selection& selection) {
  move_between(systems, {&player}, {&player, Pocket::Kind::bank}, selection);
}

void withdraw(Systems& systems, Player& player, const wire::Selection& selection) {
  move_between(systems, {&player, Pocket::Kind::bank}, {&player}, selection);
}

void add_counter_instructions(script::InstructionSet& set) {
  set.add({.name = "open_shop",
           .parameters = {script::parameter::name_of(category::shop)},
           .needs_player = true,
           .summary = "Shows the player a shop, where they can buy and sell while near this NPC.",
           .example = R"(open_shop "forge")",
           .function = builtin<open_shop>});
  set.add({.name = "open_bank",
           .needs_player = true,
           .summary = "Shows the player their account's bank, which they can use while near this NPC.",
           .example = "open_bank",
           .function = builtin<open_bank>});
}

}  // namespace passerby::sim
