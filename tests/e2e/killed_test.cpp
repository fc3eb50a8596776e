#include <gmock/gmock.h>

#include <csignal>

#include "store/sqlite/sqlite_store.hpp"
#include "support/market.hpp"
#include "support/remote_player.hpp"
#include "support/server.hpp"

namespace passerby::test {
namespace {

TEST(Killed, AtRandomMomentsTheDaemonDuplicatesNothingAndLosesNothingConfirmed) {
  const GameFolder folder;
  // Quick ticks, so that much of the time goes on commits and a kill often lands in one.
  write_market(folder, R"(, "tick_rate": 240, "commands_per_second": 10000)");
  const std::string database = folder.path("world.db");
  std::vector<Trader> traders;
  for (const auto store = store::open_sqlite(database); traders.size() < 6;)
    traders.emplace_back(*store, "trader" + std::to_string(traders.size()));

  Random random(Seed{1});
  const int kills = rounds_from("PASSERBY_KILLS", 20);
  for (int kill = 0; kill < kills; ++kill) {
    Server server(folder.path(), folder.path());
    std::deque<RemotePlayer> players;
    for (const Trader& trader : traders) players.emplace_back(server.port()).log_in_by_ticket(trader.name());
    // Some kills come while the daemon is still recovering from the last.
    std::int64_t turns = random.between(0, 4) == 0 ? random.between(1, 10) : random.between(100, 300);
    await("the traders to take their turns", [&] {
      for (std::size_t index = 0; index < traders.size(); ++index) {
        players[index].poll();
        traders[index].listen(players[index]);
        if (players[index].view.size() > 0) traders[index].act(players[index], random);
      }
      return --turns == 0;
    });
    ASSERT_EQ(server.stop(SIGKILL), 128 + SIGKILL) << server.err();
    for (std::size_t index = 0; index < traders.size(); ++index) {
      players[index].until_closed();
      traders[index].listen(players[index]);
    }
    ASSERT_THAT(broken_promises(*store::open_sqlite(database, store::Access::read_only), traders),
                testing::IsEmpty())
        << "kill " << kill;
  }

  const auto store = store::open_sqlite(database);
  std::set<std::string> zones;
  for (const records::LedgerLine& line : store->history({.item = "gold"})) zones.insert(line.owner());
  EXPECT_THAT(zones, testing::IsSupersetOf({"zone/east", "zone/west"}));
  for (const char* cause : {"trade", "drop", "pickup"}) {
    EXPECT_GT(lines_caused_by(*store, cause), 0U) << cause;
    std::cout << kills << " kills: " << lines_caused_by(*store, cause) << " moves of gold by " << cause
              << '\n';
  }
}

}  // namespace
}  // namespace passerby::test
