#include <gmock/gmock.h>

#include <csignal>

#include "store/sqlite/sqlite_store.hpp"
#include "support/market.hpp"
#include "support/remote_player.hpp"
#include "support/server.hpp"

namespace passerby::test {
namespace {

void kill_again_and_again(int kills, Random& random, std::map<std::string, std::size_t>& moves) {
  const GameFolder folder;
  // Quick ticks, so that much of the time goes on commits and a kill often lands in one.
  write_market(folder, R"(, "tick_rate": 240, "commands_per_second": 10000)");
  const std::string database = folder.path("world.db");
  std::vector<Trader> traders;
  for (const auto store = store::open_sqlite(database); traders.size() < 6;)
    traders.emplace_back(*store, "trader" + std::to_string(traders.size()));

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
  for (const records::LedgerLine& line : store->history({.item = "gold"})) {
    const bool is_in_room = line.owner().find('#') != std::string::npos;
    if (line.cause() != "grant") ++moves[line.cause() + " in " + (is_in_room ? "an instance" : line.owner())];
  }
}

TEST(Killed, AtRandomMomentsTheDaemonDuplicatesNothingAndLosesNothingConfirmed) {
  // Each check reads the whole ledger, so a long run starts a new world now and then.
  constexpr int kills_per_world = 20;
  Random random(Seed{1});
  std::map<std::string, std::size_t> moves;
  for (int left = rounds_from("PASSERBY_KILLS", kills_per_world); left > 0; left -= kills_per_world) {
    ASSERT_NO_FATAL_FAILURE(kill_again_and_again(std::min(left, kills_per_world), random, moves));
  }
  for (const char* zone : {"east", "west"}) {
    for (const std::string kind : {"trade", "drop", "pickup", "mail"})
      EXPECT_GT(moves[kind + " in zone/" + zone], 0U) << kind << ' ' << zone;
  }
  EXPECT_GT(moves["mail in an instance"], 0U);
  for (const auto& [kind, count] : moves) std::cout << count << " moves of gold by " << kind << '\n';
}

}  // namespace
}  // namespace passerby::test
