#include <gmock/gmock.h>
#include <csignal>
#include <future>

#include "store/postgres/postgres_store.hpp"
#include "store/sql/sql_store.hpp"
#include "support/market.hpp"
#include "support/postgres.hpp"
#include "support/remote_player.hpp"
#include "support/server.hpp"
#include "support/stored_characters.hpp"

namespace passerby::test {
namespace {

/// A primary with a synchronous standby, and a URL that names both.
class Failover : public testing::Test {
 protected:
  [[nodiscard]] std::unique_ptr<store::Store> open(std::chrono::seconds patience) const {
    std::unique_ptr<store::postgres::Database> database = store::connect_to_postgres({url});
    database->set_patience(patience);
    return store::sql::store_on(std::move(database));
  }

  static records::Commit gift_of_a_sword(store::Store& store, CharacterId character) {
    records::Commit commit;
    commit.set_owner("zone/east");
    commit.set_epoch(store.claim(commit.owner()).epoch());
    commit.set_number(1);
    records::Character& record = *commit.add_characters() = store.load(character);
    record.mutable_bag()->add_stacks()->set_item("sword");
    return commit;
  }

  /// Has `what` done to the sessions that wait for the standby, once there is one.
  void to_those_waiting(const std::string& what) const {
    await("a commit to wait for the standby", [&] {
      return !primary.psql("SELECT " + what + " FROM pg_stat_activity WHERE wait_event = 'SyncRep'").empty();
    });
  }

  static auto fails_with(const char* cause) {
    return testing::ThrowsMessage<store::StoreError>(testing::HasSubstr(cause));
  }

  Postgres primary;
  Postgres standby{Postgres::StandbyOf{primary}};
  std::string url = "postgresql://passerby@/postgres?host=" + standby.host() + ',' + primary.host();
};

TEST_F(Failover, WhatTheStandbyLacksIsNotConfirmedByARetryOrByAnythingThatReadsIt) {
  const auto store = open(patience);
  const CharacterId ann = ensure_character(*store, "ann").character;
  const records::Commit gift = gift_of_a_sword(*store, ann);
  const std::vector<std::function<void(store::Store&)>> ways_to_learn_of_it{
      [&](store::Store& each) { std::ignore = each.commit(gift); },
      [&](store::Store& each) { each.load(ann); }, [&](store::Store& each) { each.find_by_subject("ann"); },
      [&](store::Store& each) { each.create_account({{"ann", "ann"}, "", "ann"}); }};
  std::vector<std::unique_ptr<store::Store>> impatient;
  while (impatient.size() < ways_to_learn_of_it.size()) impatient.push_back(open(std::chrono::seconds(1)));

  standby.crash();
  auto first_try = std::async(std::launch::async, [&] { return store->commit(gift); });
  to_those_waiting("pid");
  primary.crash();
  EXPECT_THROW(first_try.get(), store::StoreError);
  primary.start();
  ASSERT_EQ(store::open_postgres({url}, store::Access::read_only)->load(ann).bag().stacks_size(), 1);
  for (std::size_t way = 0; way < impatient.size(); ++way)
    EXPECT_THAT([&] { ways_to_learn_of_it[way](*impatient[way]); }, fails_with("has not answered")) << way;

  primary.crash();
  standby.start();
  standby.psql("SELECT pg_promote()");
  EXPECT_EQ(store->load(ann).bag().stacks_size(), 0);
  EXPECT_EQ(store->commit(gift), store::CommitResult::stored);
  EXPECT_EQ(store->load(ann).bag().stacks_size(), 1);
}

TEST_F(Failover, NeitherALaxSettingNorACancelledWaitConfirmsACommit) {
  primary.psql("ALTER ROLE passerby SET synchronous_commit = local");
  const auto store = open(patience);
  const CharacterId ann = ensure_character(*store, "ann").character;
  const records::Commit gift = gift_of_a_sword(*store, ann);

  standby.crash();
  auto first_try = std::async(std::launch::async, [&] { return store->commit(gift); });
  to_those_waiting("pg_cancel_backend(pid)");
  EXPECT_THAT([&] { first_try.get(); }, fails_with("standby was cancelled"));

  standby.start();
  EXPECT_EQ(store->commit(gift), store::CommitResult::stored);
  primary.crash();
  standby.psql("SELECT pg_promote()");
  EXPECT_EQ(store->load(ann).bag().stacks_size(), 1);
}

TEST_F(Failover, AHangIsReportedLikeAnErrorAndDoesNotHoldUpAStop) {
  const GameFolder folder;
  write_market(folder);
  Server server(folder.path(), folder.path(), {"PASSERBY_DATABASE=" + url});
  RemotePlayer ann(server.port());
  ann.log_in_by_ticket("Ann");
  ann.next_inventory();

  standby.crash();
  ann.talk_to("Minter");
  RemotePlayer latecomer(server.port());
  latecomer.log_in_by_ticket("Bob");
  EXPECT_EQ(latecomer.next_error(), "unavailable");
  server.await_log("cannot save");
  server.await_log("synchronous standby");
  EXPECT_THAT(server.http("GET /readyz HTTP/1.1"), testing::HasSubstr(" 503 "));
  ann.poll();
  EXPECT_FALSE(ann.has_unread(Message::kInventory));

  // By now it has left a session behind that holds its locks.
  standby.start();
  EXPECT_EQ(ann.next_inventory(), "gem 1");
  server.await_log("saving works again");

  standby.crash();
  EXPECT_EQ(server.stop(SIGTERM), 1);
  EXPECT_THAT(server.err(), testing::HasSubstr("could not save"));
}

}  // namespace
}  // namespace passerby::test
