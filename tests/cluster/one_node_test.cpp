#include <gmock/gmock.h>
#include <csignal>

#include "support/cluster.hpp"
#include "support/remote_player.hpp"

namespace passerby::test {

namespace {

using testing::HasSubstr;

TEST(OnPostgres, AWorldMovesInIsServedByOneAloneAndIsBackedUpAndRestored) {
  Postgres postgres;
  const TempDir data;
  const std::vector settings{"PASSERBY_DATABASE=" + postgres.url()};
  {
    Server on_sqlite(source_dir(), data.path());
    RemotePlayer ann(on_sqlite.port());
    ann.sign_up("Ann");
    EXPECT_EQ(on_sqlite.ctl({"give", "Ann", "gold", "7"}).status, 0);
    EXPECT_THAT(passerby({"migrate", "--data", data.path(), "--database", postgres.url()}).err,
                HasSubstr("another server is using the data folder"));
    EXPECT_EQ(on_sqlite.stop(SIGTERM), 0);
  }
  const std::string books = passerby({"ledger", "item", "gold", "--data", data.path()}).out;
  EXPECT_EQ(passerby({"migrate", "--data", data.path(), "--database", postgres.url()}).err, "");
  EXPECT_FALSE(std::filesystem::exists(data.path("world.db")));
  EXPECT_EQ(passerby({"ledger", "item", "gold", "--database", postgres.url()}).out, books);

  Server server(source_dir(), data.path(), settings);
  EXPECT_THAT([&] { Server(source_dir(), data.path("second"), settings); },
              testing::ThrowsMessage<std::runtime_error>(HasSubstr("another server is using it")));
  RemotePlayer ann(server.port());
  ann.log_in("Ann");
  postgres.crash();
  postgres.start();
  await("a gift", [&] { return server.ctl({"give", "Ann", "sword"}).status == 0; });
  while (ann.next_inventory().find("sword") == std::string::npos) {
  }

  EXPECT_EQ(server.ctl({"backup"}).err, "");
  const std::string backup = std::filesystem::directory_iterator(data.path("backups"))->path();
  const std::string fresh = postgres.add_database("fresh");
  const std::vector<std::string> restore{"restore",          backup,       "--data",
                                         data.path("third"), "--database", fresh};
  EXPECT_EQ(passerby(restore).err, "");
  EXPECT_THAT(passerby({"ledger", "audit", "--database", fresh}).out, HasSubstr("1 sword\nok"));
  EXPECT_THAT(passerby(restore).err, HasSubstr("has a world already"));
  EXPECT_EQ(server.stop(SIGTERM), 0) << server.err();
}

TEST(OnPostgres, AStartThatCannotWorkSaysWhyAndShowsNoPassword) {
  const Postgres postgres;
  Nats nats;
  nats.crash();
  const TempDir data;
  const auto complaint = [&](const std::vector<std::string>& flags) {
    std::vector<std::string> words{"serve",  source_dir(), "--data",      data.path(),
                                   "--port", "0",          "--http-port", "0"};
    words.insert(words.end(), flags.begin(), flags.end());
    const Result result = passerby(words);
    EXPECT_NE(result.status, 0);
    return result.err;
  };
  EXPECT_THAT(complaint({"--database", "world.db"}), HasSubstr("begins with postgresql://"));
  EXPECT_THAT(complaint({"--nats", nats.url()}), HasSubstr("needs --database"));
  EXPECT_THAT(complaint({"--database", postgres.url(), "--nats", nats.url()}),
              HasSubstr("cannot reach NATS"));
  EXPECT_THAT(complaint({"--database", postgres.url("absent") + "&password=hunter2"}),
              testing::AllOf(HasSubstr(R"("absent" does not exist)"), testing::Not(HasSubstr("hunter2"))));
}

}  // namespace

}  // namespace passerby::test
