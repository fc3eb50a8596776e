#include <gmock/gmock.h>

#include <set>

#include "store/ledger/audit.hpp"
#include "support/local_world.hpp"
#include "support/market.hpp"

namespace passerby::test {
namespace {

using Problems = std::vector<std::string>;

std::shared_ptr<const content::Game> market_game() {
  const GameFolder folder;
  write_market(folder);
  return std::make_shared<content::Game>(folder.load());
}

class Market {
 public:
  Market(std::shared_ptr<const content::Game> game, Seed seed, std::size_t size)
      : world(std::move(game), seed), random(seed), players(size) {
    while (traders.size() < size)
      traders.emplace_back(world.store(), "trader" + std::to_string(traders.size()));
    world.on_tick = [this](const std::string&, const sim::TickInput&) { check_owners(); };
  }

  /// 0 crashes everything, 1 and 2 a map's zone, and more a room if there is one.
  void crash(std::int64_t part) {
    if (part == 0) {
      world.crash();
    } else if (part <= 2) {
      world.crash_zone(part == 1 ? "east" : "west");
    } else if (const std::vector<std::string> names = world.zone_names(); names.size() > 3) {
      world.crash_zone(names[random.between(3, std::ssize(names) - 1)]);
    }
    check_books();
  }

  void log_in_the_absent() {
    for (std::size_t index = 0; index < traders.size(); ++index) {
      if (players[index] == nullptr || !players[index]->is_connected()) log_in(index);
    }
  }

  void log_in(std::size_t index) {
    if (players[index] != nullptr) traders[index].listen(*players[index]);
    players[index] = &world.connect(traders[index].name());
  }

  void check_books() {
    for (std::size_t index = 0; index < traders.size(); ++index) {
      if (players[index] != nullptr) traders[index].listen(*players[index]);
    }
    for (const std::string& problem : broken_promises(world.store(), traders)) problems.push_back(problem);
  }

  /// In calm weather everyone must get back in, and the realm must have counted each gem once.
  Problems settle() {
    world.on_moment = nullptr;
    world.weather = {.splits_commits = world.weather.splits_commits};
    log_in_the_absent();
    world.step(120);
    if (world.zone("east").census().players + world.zone("west").census().players != traders.size())
      problems.emplace_back("someone is stuck");
    for (const std::string& name : world.zone_names()) {
      if (records::address::is_room_name(name) && !world.zone(name).is_vacant())
        problems.push_back(name + " is not vacated");
    }
    check_books();
    const records::Recovery stored = world.store().claim("onlooker");
    const std::int64_t counted = stored.world().empty() ? 0 : stored.world(0).value().integer();
    if (counted != store::audit(world.store().books()).totals["gem"])
      problems.emplace_back("world.gems is wrong");
    problems.insert(problems.end(), world.log.begin(), world.log.end());
    return problems;
  }

  LocalWorld world;
  Random random;
  std::vector<Trader> traders;
  std::vector<LocalPlayer*> players;
  Problems problems;

 private:
  void check_owners() {
    std::set<std::string> names;
    for (const std::string& zone : world.zone_names()) {
      for (const sim::ObjectReport& object : world.zone(zone).objects()) {
        if (object.kind == world::Kind::player && !names.insert(object.name).second)
          problems.push_back(object.name + " has two owners");
      }
    }
  }
};

struct Tally {
  std::size_t trades = 0;
  std::size_t pickups = 0;
  std::size_t crashes = 0;
  std::size_t letters = 0;
  std::size_t rewards = 0;
  std::size_t visits = 0;
  std::size_t sales = 0;
  std::size_t races = 0;
};

Problems simulate(const std::shared_ptr<const content::Game>& game, Seed seed, Tally& tally,
                  bool splits_commits = false) {
  Market market(game, seed, 4);
  const auto any = [&](int low, int high) { return static_cast<int>(market.random.between(low, high)); };
  market.world.lets_zones_sleep = true;
  market.world.weather = {any(0, 25), any(0, 25), any(0, 6), any(0, 60), splits_commits};
  market.world.on_moment = [&] {
    if (any(0, 600) != 0) return;
    market.crash(any(0, 3));
    ++tally.crashes;
  };
  for (int tick = 0; tick < 300; ++tick) {
    market.log_in_the_absent();
    for (std::size_t index = 0; index < market.traders.size(); ++index) {
      LocalPlayer& player = *market.players[index];
      tally.visits +=
          std::ranges::count_if(player.unread, [](const Message& each) { return each.welcome().instance(); });
      market.traders[index].listen(player);
      if (const int roll = any(0, 300); roll < 2) {
        if (roll == 0) {
          player.disconnect();
        } else {
          market.log_in(index);
        }
      } else if (!player.zone().empty()) {
        market.traders[index].act(player, market.random);
      }
    }
    if (const std::vector<std::string> zones = market.world.zone_names(); any(0, 30) == 0)
      market.world.move_zone(zones[any(0, static_cast<int>(zones.size()) - 1)]);
    market.world.step();
  }
  tally.trades += lines_caused_by(market.world.store(), "trade");
  tally.pickups += lines_caused_by(market.world.store(), "pickup");
  tally.letters += lines_caused_by(market.world.store(), "mail");
  tally.rewards += market.world.store().history({.item = "token"}).size();
  tally.sales += lots_sold(market.world.store());
  for (const Trader& trader : market.traders) tally.races += trader.races_lost;
  return market.settle();
}

TEST(Simulation, NoWeatherOrCrashDuplicatesOrLosesAnything) {
  const auto game = market_game();
  const auto seeds = static_cast<std::uint64_t>(rounds_from("PASSERBY_SEEDS", 40));
  Tally tally;
  for (std::uint64_t seed = 1; seed <= seeds; ++seed)
    ASSERT_THAT(simulate(game, Seed{seed}, tally), testing::IsEmpty()) << "seed " << seed;
  EXPECT_GT(std::min({tally.trades, tally.pickups, tally.crashes, tally.letters, tally.rewards, tally.visits,
                      tally.sales, tally.races}),
            2 * seeds);
  std::cout << seeds << " seeds: " << tally.crashes << " crashes, " << tally.trades << " payments by trade, "
            << tally.pickups << " pickups, " << tally.letters << " moves of gold by mail, " << tally.rewards
            << " quest rewards, " << tally.visits << " arrivals in instances, " << tally.sales
            << " lots sold, " << tally.races << " races for one lost\n";
}

TEST(Simulation, NoticesACommitThatIsSplitInTwo) {
  const auto game = market_game();
  Tally tally;
  Problems problems;
  for (std::uint64_t seed = 1; seed <= 200 && problems.empty(); ++seed)
    problems = simulate(game, Seed{seed}, tally, true);
  EXPECT_THAT(problems, testing::Contains(testing::HasSubstr("the ledger says")));
}

/// Two players trade and then part ways: one through the portal, and one out of the world.
/// Returns how many moments it took.
int trade_and_part(Market& market, int crash_at, int part) {
  LocalWorld& world = market.world;
  market.log_in_the_absent();
  LocalPlayer& ann = *market.players[0];
  LocalPlayer& bob = *market.players[1];
  const std::uint32_t bobs_id = ann.see("trader1").id();
  ann.send(command::trade(bobs_id));
  bob.send(command::trade(ann.view.welcome().id()));
  ann.send(command::offer({{"sword", 1}}));
  bob.send(command::offer({{"gold", 77}}));
  for (LocalPlayer* player : {&ann, &bob}) player->send(command::lock(3));
  world.step();

  int moments = 0;
  world.on_moment = [&] {
    if (moments++ == crash_at) market.crash(part);
  };
  for (LocalPlayer* player : {&ann, &bob}) player->send(command::confirm(3));
  ann.send(command::move(2, 0));
  bob.send(command::drop("gold", 5));
  bob.disconnect();
  world.step(12);
  world.on_moment = nullptr;
  return moments;
}

/// Two players in two zones pay in the same tick for a third's lot. Returns how many moments it took.
int race_for_a_lot(Market& market, int crash_at, int part) {
  LocalWorld& world = market.world;
  const auto order = [&](std::size_t trader, const char* kind) {
    wire::ClientMessage message = command::custom(kind);
    message.mutable_custom()->add_values()->set_number_value(1);
    market.players[trader]->send(message);
  };
  market.log_in_the_absent();
  world.step(10);
  order(0, "offer");
  market.players[2]->send(command::move(2, 0));
  world.until("the west", [&] { return market.players[2]->zone() == "west"; });
  for (const std::size_t buyer : {1, 2}) order(buyer, "buy");
  world.step(10);

  int moments = 0;
  world.on_moment = [&] {
    if (moments++ == crash_at) market.crash(part);
  };
  world.step(7);
  world.on_moment = nullptr;
  return moments;
}

TEST(Simulation, OfTwoBuyersInTwoZonesOneHasTheLotAndOnlyThatOnePaysWheneverACrashComes) {
  const auto game = market_game();
  Market calm(game, Seed{1}, 3);
  const int moments = race_for_a_lot(calm, -1, 0);
  using Bag = std::pair<std::int64_t, std::int64_t>;
  std::set<std::vector<Bag>> outcomes;
  for (int part = 0; part <= 2; ++part) {
    for (int moment = 0; moment < moments; ++moment) {
      Market market(game, Seed{1}, 3);
      race_for_a_lot(market, moment, part);
      ASSERT_THAT(market.settle(), testing::IsEmpty()) << "part " << part << ", moment " << moment;
      std::vector<Bag> bags;
      for (const std::size_t buyer : {1, 2}) {
        Trader::Holdings holdings = market.traders[buyer].confirmed().back();
        bags.emplace_back(holdings["sword"], holdings["gold"]);
      }
      outcomes.insert(bags);
    }
  }
  const Bag without{2, 100'000};
  const Bag with{3, 100'000 - 77};
  EXPECT_EQ(outcomes, (std::set<std::vector<Bag>>{{without, without}, {with, without}, {without, with}}));
}

TEST(Simulation, ACrashAtEveryMomentOfATradeAndAHandOffLeavesEachWholeOrAbsent) {
  const auto game = market_game();
  Market calm(game, Seed{1}, 2);
  const int moments = trade_and_part(calm, -1, 0);
  ASSERT_EQ(calm.players[0]->zone(), "west");
  std::set<std::pair<std::size_t, std::string>> outcomes;
  for (int part = 0; part <= 2; ++part) {
    for (int moment = 0; moment < moments; ++moment) {
      Market market(game, Seed{1}, 2);
      trade_and_part(market, moment, part);
      ASSERT_THAT(market.settle(), testing::IsEmpty()) << "part " << part << ", moment " << moment;
      outcomes.emplace(lines_caused_by(market.world.store(), "trade"), market.players[0]->zone());
    }
  }
  EXPECT_THAT(outcomes, testing::ElementsAre(testing::Pair(0, "east"), testing::Pair(1, "east"),
                                             testing::Pair(1, "west")));
}

}  // namespace
}  // namespace passerby::test
