#include "support/market.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "store/ledger/audit.hpp"
#include "support/remote_player.hpp"
#include "support/stored_characters.hpp"

namespace passerby::test {
namespace {

constexpr std::uint32_t gold_each = 100'000;
constexpr int swords_each = 2;

/// Whether the character's ledger passes through every confirmed inventory, in order.
bool history_holds(store::Store& store, const Trader& trader) {
  const std::string holder =
      records::holder::character(raw(ensure_character(store, trader.name()).character));
  Trader::Holdings holdings;
  auto next = trader.confirmed().begin();
  for (const records::LedgerLine& line : store.history({.holders = {holder}})) {
    holdings[line.item()] += line.to() == holder ? line.count() : -std::int64_t{line.count()};
    std::erase_if(holdings, [](const auto& entry) { return entry.second == 0; });
    while (next != trader.confirmed().end() && *next == holdings) ++next;
  }
  return next == trader.confirmed().end();
}

}  // namespace

void write_market(const GameFolder& folder, const std::string& more_settings) {
  folder.script("minter", R"(.var player.gems; .var world.gems; .on talk, mint
                             mint: add player.gems, 1; add world.gems, 1; give "gem", 1; iffail full; return
                             full: abort)");
  folder.script("systems/stall", R"(.table lots; .table totals; .var lot
      .receive offer, offer, key; .receive buy, buy, key
      offer: require_no_row "lots", key; put_row "lots", key, {seller: character_id}; expire_row "lots", key, 4s
             escrow "lots", key, "sword", 1; iffail done; return
      buy:   get_row lot, "lots", key; iffail done; wait 500ms
             require_row "lots", key, lot.version; post_letter lot.seller, "Stall", "Sold", ""
             enclose "gold", 77; iffail done
             release "lots", key; delete_row "lots", key; add_to_row "totals", "stall", "sales", 1
             confirm; iffail late; return
      late:  send "late"
      done:  return)");
  folder.script("player", R"(.receive quest, quest; .receive vault, vault
                             quest: switch_quest "once", first, again, again; jump again
                             first: start_quest "once"; finish_quest "once"; iffail full
                             again: start_quest "often"; iffail paid
                             paid:  finish_quest "often"; iffail full; return
                             full:  abort
                             vault: enter_instance ["vault", "west"], "start", 3s, 500ms; iffail full)");
  folder.write(
      "config/quests.json",
      R"({"once": {"rewards": {"items": {"medal": 1}}}, "often": {"repeat": 0, "rewards": {"items": {"token": 1}}}})");
  folder.map("vault", {"..."},
             {{"", "start", {0, 0}},
              {"npc", "Minter", {0, 0}, {{"script", "minter"}}},
              {"portal", "", {2, 0}, {{"map", "west"}, {"to", "start"}}}});
  folder.write(
      "config/items.json",
      R"({"gold": {"stack": 1000000000}, "gem": {"stack": 1000000}, "sword": {}, "medal": {}, "token": {"stack": 1000000}})");
  folder.settings(
      R"({"item_lifetime_s": 86400, "walk_speed": 10, "bag_slots": 8, "max_players": 8, "player_script": "player", "zone_memory_mb": 4, "ticket_secret": ")" +
      std::string(ticket_secret) + '"' + more_settings + "}");
  for (const auto& [name, other] : {std::pair{"east", "west"}, {"west", "east"}}) {
    folder.map(name, {"..."},
               {{"start", "start", {0, 0}},
                {"npc", "Minter", {0, 0}, {{"script", "minter"}}},
                {"portal", "", {2, 0}, {{"map", other}, {"to", "start"}}}});
  }
}

int rounds_from(const char* variable, int otherwise) {
  const char* value = std::getenv(variable);
  return value == nullptr ? otherwise : std::stoi(value);
}

Trader::Trader(store::Store& store, std::string name) : name_(std::move(name)) {
  Gifts gifts(swords_each, {"sword", 0});
  gifts.emplace_back("gold", gold_each);
  grant(store, name_, gifts);
}

void Trader::listen(Player& player) {
  for (const Message& message : std::exchange(player.unread, {})) {
    if (message.has_welcome() || message.error().code() == "no_trade") trade_.Clear();
    if (message.has_trade()) trade_ = message.trade();
    if (message.has_mailbox()) mailbox_ = message.mailbox();
    races_lost += message.custom().kind() == "late" ? 1 : 0;
    if (!message.has_inventory()) continue;
    Holdings& holdings = confirmed_.emplace_back();
    for (const wire::Stack& stack : message.inventory().items()) holdings[stack.item()] += stack.count();
  }
}

void Trader::act(Player& player, Random& random) {
  const auto any_of = [&](const char* kind) {
    const std::vector<wire::Entity> seen = player.view.all(kind);
    return seen.empty() ? 0 : seen[random.between(0, std::ssize(seen) - 1)].id();
  };
  if (trade_.state() == "invited") return player.send(command::trade(std::exchange(trade_, {}).partner()));
  if (trade_.state() == "open" && random.between(0, 19) != 0) return haggle(player, random);
  switch (random.between(0, 18)) {
    case 16:
    case 17:
    case 18: {
      wire::ClientMessage order = command::custom(random.between(0, 2) == 0 ? "offer" : "buy");
      order.mutable_custom()->add_values()->set_number_value(static_cast<double>(random.between(1, 2)));
      return player.send(order);
    }
    case 0: return player.send(command::move(2, 0));
    case 1: return player.send(command::talk(any_of("npc")));
    case 2: return player.send(command::drop("sword", 1));
    case 3: return player.send(command::drop("gold", static_cast<std::uint32_t>(random.between(1, 999))));
    case 4:
    case 5:
    case 6:
    case 7: return player.send(command::pickup(any_of("item")));
    case 8: return player.send(command::custom(random.between(0, 1) == 0 ? "vault" : "quest"));
    case 9:
    case 10: return use_the_post(player, random);
    default: return player.send(command::trade(any_of("player")));
  }
}

void Trader::use_the_post(Player& player, Random& random) {
  if (mailbox_.letters().empty()) {
    // The last name is nobody's, and so that letter comes back.
    const std::int64_t whom = random.between(0, 4);
    const std::string name = whom < 4 ? "trader" + std::to_string(whom) : "nobody";
    return player.send(
        command::mail(name, "", "",
                      {random.between(0, 3) == 0 ? Gifts::value_type{"sword", 1}
                                                 : Gifts::value_type{"gold", random.between(1, 999)}}));
  }
  const wire::Letter letter = std::exchange(mailbox_, {}).letters(0);
  player.send(letter.items().empty() ? command::delete_mail(letter.id()) : command::take_mail(letter.id()));
}

void Trader::haggle(Player& player, Random& random) {
  if (trade_.mine().items().empty()) {
    Gifts items{{"gold", random.between(1, 999)}};
    if (random.between(0, 1) == 0) items.emplace_back("sword", 1);
    player.send(command::offer(items));
  } else if (!trade_.mine().locked()) {
    player.send(command::lock(trade_.revision()));
  } else if (trade_.theirs().locked()) {
    player.send(command::confirm(trade_.revision()));
  }
}

std::vector<std::string> broken_promises(store::Store& store, const std::vector<Trader>& traders) {
  store::Audit audit = store::audit(store.books());
  std::int64_t gems = 0;
  std::map<std::string, std::int64_t> times_done;
  for (const Trader& trader : traders) {
    const records::Character character = store.load(ensure_character(store, trader.name()).character);
    if (!character.variables().empty()) gems += character.variables(0).value().integer();
    for (const records::Quest& quest : character.quests()) times_done[quest.key()] += quest.times_done();
    if (character.place().zone() == "vault")
      audit.problems.push_back(trader.name() + " is stored inside an instance");
    if (!history_holds(store, trader))
      audit.problems.push_back(trader.name() + " was confirmed an inventory that is not stored");
  }
  for (const auto& [item, total] : Trader::Holdings{{"gold", gold_each * std::ssize(traders)},
                                                    {"sword", swords_each * std::ssize(traders)},
                                                    {"gem", gems},
                                                    {"medal", times_done["once"]},
                                                    {"token", times_done["often"]}}) {
    if (audit.totals[item] != total)
      audit.problems.push_back(fmt::format("there are {} {}, and not {}", audit.totals[item], item, total));
  }
  const std::vector<records::LedgerLine> swords = store.history({.item = "sword"});
  if (lots_sold(store) != std::ranges::count_if(swords, [](const records::LedgerLine& line) {
        return line.from().starts_with("row/") && line.cause().starts_with("script");
      }))
    audit.problems.emplace_back("not every sale has handed over one sword");
  if (times_done["once"] > std::ssize(traders)) audit.problems.emplace_back("a quest was done twice");
  return audit.problems;
}

std::int64_t lots_sold(store::Store& store) {
  records::Query query;
  query.mutable_rows()->set_kind(records::RowQuery::KIND_GET);
  query.mutable_rows()->set_table("totals");
  query.mutable_rows()->mutable_key()->set_text("stall");
  const records::Answer answer = store.answer(query);
  return answer.rows().rows().empty() ? 0 : answer.rows().rows(0).fields().fields(0).value().integer();
}

std::size_t lines_caused_by(store::Store& store, const std::string& cause) {
  const std::vector<records::LedgerLine> lines = store.history({.item = "gold"});
  return static_cast<std::size_t>(
      std::ranges::count_if(lines, [&](const auto& line) { return line.cause().starts_with(cause); }));
}

}  // namespace passerby::test
