#include <gmock/gmock.h>
#include <sys/resource.h>

#include <csignal>

#include "store/sqlite/database.hpp"
#include "store/sqlite/sqlite_store.hpp"
#include "support/market.hpp"
#include "support/remote_player.hpp"
#include "support/server.hpp"

namespace passerby::test {
namespace {

class FailingStore : public testing::Test {
 protected:
  void SetUp() override {
    write_market(folder);
    traders.emplace_back(*store::open_sqlite(database), "Ann");
    server = std::make_unique<Server>(folder.path(), folder.path());
    ann = std::make_unique<RemotePlayer>(server->port());
    ann->log_in_by_ticket("Ann");
    ann->next_inventory();
  }

  void await_status(const std::string& status) {
    await(status, [&] {
      return server->http("GET /healthz HTTP/1.1").find("\"status\":\"" + status) != std::string::npos;
    });
  }

  /// With the store broken, the world must go on and confirm nothing. Once mended, it must catch up.
  void ride_out(const std::function<void()>& mend) {
    ann->send(command::drop("gold", 1));
    await_status("degraded");
    ann->send(command::drop("gold", 2));
    ann->send(command::move(1, 0));
    ann->see_standing("Ann", {1, 0});
    RemotePlayer latecomer(server->port());
    latecomer.send(command::sign_up("Bob", "open sesame"));
    EXPECT_EQ(latecomer.next_error(), "unavailable");
    EXPECT_FALSE(ann->has_unread(Message::kInventory));

    mend();
    while (ann->next_inventory() != "sword 1, sword 1, gold 99997") {
    }
    await_status("ok");
    EXPECT_EQ(server->stop(SIGTERM), 0) << server->err();
    EXPECT_THAT(broken_promises(*store::open_sqlite(database), traders), testing::IsEmpty());
  }

  GameFolder folder;
  std::string database = folder.path("world.db");
  std::vector<Trader> traders;
  std::unique_ptr<Server> server;
  std::unique_ptr<RemotePlayer> ann;
};

TEST_F(FailingStore, ALockedDatabase) {
  store::sqlite::Database locker(database);
  locker.execute("BEGIN IMMEDIATE");
  ride_out([&] { locker.execute("COMMIT"); });
}

TEST_F(FailingStore, ALostDatabase) {
  std::filesystem::rename(database, folder.path("elsewhere"));
  ride_out([&] { std::filesystem::rename(folder.path("elsewhere"), database); });
}

TEST_F(FailingStore, AFullDisk) {
  // The server may no longer write beyond the first 4 KiB of any file.
  const auto limit_files = [&](rlim_t bytes) {
    const rlimit limit{bytes, RLIM_INFINITY};
    ASSERT_EQ(prlimit(server->id(), RLIMIT_FSIZE, &limit, nullptr), 0);
  };
  limit_files(4096);
  ride_out([&] { limit_files(RLIM_INFINITY); });
}

TEST_F(FailingStore, AServerThatIsFencedOffStopsAndConfirmsNothing) {
  store::open_sqlite(database)->claim("zone/east");
  ann->send(command::drop("gold", 1));
  EXPECT_EQ(server->wait(), 1);
  EXPECT_THAT(server->err(), testing::HasSubstr("another server has taken over zone/east"));
  ann->until_closed();
  EXPECT_FALSE(ann->has_unread(Message::kInventory));
}

}  // namespace
}  // namespace passerby::test
