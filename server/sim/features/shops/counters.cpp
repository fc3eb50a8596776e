#include "sim/core/blueprint.hpp"
#include "sim/core/objects/range.hpp"
#include "sim/core/scripting/builtin.hpp"
#include "sim/definitions/category.hpp"
#include "sim/features/items/deal.hpp"
#include "sim/features/items/item_messages.hpp"

namespace passerby::sim {
namespace {

using world::ShopDefinition;

/// The shop or the bank that is open to a player.
struct Counter {
  /// The NPC who has opened it.
  ObjectId clerk = ObjectId::none;
  /// Null for the bank. A reload renews it.
  const ShopDefinition* shop = nullptr;
};

/// A total beyond 64 bits becomes the largest number, which nobody has and no bag holds.
std::int64_t total_price(const ShopDefinition::Prices& prices, const Wanted& wanted) {
  const auto price = prices.find(wanted.item);
  if (price == prices.end()) throw Refusal("not_traded", phrase("This shop does not deal in that."));
  std::int64_t total = 0;
  return __builtin_mul_overflow(wanted.count, price->second, &total) ? INT64_MAX : total;
}

wire::ServerMessage shop_message(const ShopDefinition& shop, const Content& content, Language language) {
  wire::ServerMessage message;
  wire::Shop& described = *message.mutable_shop();
  described.set_name(content.render(phrase(shop.name), language));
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

struct Counters {
  ZoneContext& zone;
  Population& population;
  SendBuffer& send_buffer;
  PlayerSaves& saves;
  Inventories& inventories;
  Component<Player, Counter> open{};

  void plug_into(Hooks& hooks) {
    using Message = wire::ClientMessage;
    hooks.components.add(open);
    hooks.players.welcomed_again.subscribe([this](Player& player) { open[player].clerk = ObjectId::none; });
    hooks.reload.done.subscribe([this](const Replaced&) {
      population.for_each_player([this](world::Row row) { refresh_shop(population.player_at(row)); });
    });
    hooks.commands
        .add(Message::kBuy, Activity::move_goods, Affects::sender,
             [this](const Command& command) { buy(command.player, command.message.buy()); })
        .stacks = [this](const Command& command) {
      records::Stack ware;
      ware.set_item(inventories.definition(command.message.buy().item()).key);
      ware.set_count(command.message.buy().count());
      return std::vector{ware};
    };
    hooks.commands
        .add(Message::kSell, Activity::move_goods, Affects::sender,
             [this](const Command& command) { sell(command.player, command.message.sell()); })
        .stacks = stacks_meant_by(&Message::sell, zone);
    hooks.commands
        .add(Message::kDeposit, Activity::move_goods, Affects::sender,
             [this](const Command& command) { deposit(command.player, command.message.deposit()); })
        .stacks = stacks_meant_by(&Message::deposit, zone);
    hooks.commands
        .add(Message::kWithdraw, Activity::move_goods, Affects::sender,
             [this](const Command& command) { withdraw(command.player, command.message.withdraw()); })
        .stacks = stacks_meant_by(&Message::withdraw, zone, Pocket::Kind::bank);
  }

  void require_counter(Player& player, bool of_shop) const {
    const world::ObjectHead* clerk = population.find(open[player].clerk);
    if (clerk == nullptr || of_shop != (open[player].shop != nullptr)) {
      throw of_shop ? Refusal("no_shop", phrase("You are not at a shop."))
                    : Refusal("no_bank", phrase("You are not at the bank."));
    }
    range::counter.require(zone, population, player, *clerk);
  }

  void move_between(Pocket from, Pocket to, const wire::Selection& selection) const {
    require_counter(*from.player, false);
    Deal deal(inventories, "bank");
    deal.put(to, deal.take(from, Wanted::from(selection)));
    deal.close();
  }

  void open_counter(Run& run, const ShopDefinition* shop) const {
    Player& player = run.player();
    if (run.self().kind != world::Kind::npc) throw Fault("only an NPC can open a shop or the bank");
    run.charge(Run::heavy);
    run.journal().assign(open[player].clerk, run.self_id());
    run.journal().assign(open[player].shop, shop);
    run.journal().on_commit([this, &player, shop] {
      if (shop != nullptr) {
        send_buffer.send(player.send_queue, shop_message(*shop, zone.content(), player.language));
      } else {
        saves.tell_once_stored(player, bank_message(player, zone.content()));
      }
    });
  }

  Outcome open_shop(Run& run, Call& call) const {
    const ShopDefinition* shop = find_in(run.zone().content().shops, call.text(0).view());
    if (shop == nullptr) throw Fault("the game has no shop '{}'", call.text(0).view());
    open_counter(run, shop);
    return Outcome::next();
  }

  Outcome open_bank(Run& run, Call& /*call*/) const {
    open_counter(run, nullptr);
    return Outcome::next();
  }

  void buy(Player& player, const wire::Selection& selection) const {
    require_counter(player, true);
    const Wanted wanted = Wanted::from(selection);
    const std::int64_t price = total_price(open[player].shop->sells, wanted);
    Deal deal(inventories, "shop " + open[player].shop->key);
    deal.destroy(deal.take({&player}, {open[player].shop->currency, price}));
    deal.create(player, inventories.definition(wanted.item), wanted.count);
    deal.close();
  }

  void sell(Player& player, const wire::Selection& selection) const {
    require_counter(player, true);
    const Wanted wanted = Wanted::from(selection);
    const std::int64_t price = total_price(open[player].shop->buys, wanted);
    Deal deal(inventories, "shop " + open[player].shop->key);
    deal.destroy(deal.take({&player}, wanted));
    deal.create(player, inventories.definition(open[player].shop->currency), price);
    deal.close();
  }

  void refresh_shop(Player& player) const {
    if (open[player].shop == nullptr) return;
    const ShopDefinition& old =
        *std::exchange(open[player].shop, find_in(zone.content().shops, open[player].shop->key));
    if (open[player].shop == nullptr) open[player].clerk = ObjectId::none;
    const world::ObjectHead* clerk = population.find(open[player].clerk);
    if (clerk == nullptr || *open[player].shop == old) return;
    if (range::counter.joins(zone, population, player, *clerk)) {
      send_buffer.send(player.send_queue, shop_message(*open[player].shop, zone.content(), player.language));
    } else {
      open[player].clerk = ObjectId::none;
    }
  }

  void deposit(Player& player, const wire::Selection& selection) const {
    move_between({&player}, {&player, Pocket::Kind::bank}, selection);
  }

  void withdraw(Player& player, const wire::Selection& selection) const {
    move_between({&player, Pocket::Kind::bank}, {&player}, selection);
  }
};

}  // namespace

void add_shops(Blueprint& blueprint) {
  script::InstructionSet& set = blueprint.add_zone_system<Counters>();
  set.begin_topic("Items");
  set.add({.name = "open_shop",
           .parameters = {script::parameter::name_of(category::shop)},
           .needs_player = true,
           .summary = "Shows the player a shop, where they can buy and sell while near this NPC.",
           .example = R"(open_shop "forge")",
           .function = builtin<&Counters::open_shop>});
  set.add({.name = "open_bank",
           .needs_player = true,
           .summary = "Shows the player their account's bank, which they can use while near this NPC.",
           .example = "open_bank",
           .function = builtin<&Counters::open_bank>});
}

}  // namespace passerby::sim
