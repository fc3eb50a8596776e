#include <sys/stat.h>
#include <csignal>
#include <set>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "store/sqlite/sqlite_store.hpp"
#include "support/market.hpp"
#include "support/postgres.hpp"
#include "support/server.hpp"
#include "support/stored_characters.hpp"

namespace passerby::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class DataFolders : public testing::Test {
 protected:
  DataFolders() {
    write_market(game);
    grant(*store::open_sqlite(data.path("world.db")), "Ann", {{"gold", 7}});
  }

  /// With the test's data folder.
  [[nodiscard]] Result run(std::vector<std::string> words) const {
    words.insert(words.end(), {"--data", data.path()});
    return passerby(std::move(words));
  }

  [[nodiscard]] std::string complaint_of_serve(const std::vector<std::string>& environment = {}) const try {
    const Server server(game.path(), data.path(), environment);
    return "it started";
  } catch (const std::runtime_error& error) {
    return error.what();
  }

  void name_in_settings(const std::string& url) const {
    write_market(game, R"(, "database": ")" + url + '"');
  }

  GameFolder game;
  TempDir data;
};

TEST_F(DataFolders, EveryCommandFindsTheWorldThatServeDoesOrRefuses) {
  const Postgres postgres;
  const std::string url = postgres.url() + "&password=hunter2";
  std::filesystem::copy(data.path("world.db"), game.path("backup.db"));
  EXPECT_THAT(complaint_of_serve({"PASSERBY_DATABASE=" + url}), HasSubstr("passerby migrate"));
  EXPECT_THAT(run({"migrate", "--database", url}).out, HasSubstr("into postgresql://"));
  for (const std::string& complaint :
       {complaint_of_serve(), run({"ledger", "audit"}).err, run({"restore", game.path("backup.db")}).err})
    EXPECT_THAT(complaint, testing::AllOf(HasSubstr("is in postgresql://"), Not(HasSubstr("hunter2"))));
  EXPECT_FALSE(std::filesystem::exists(data.path("world.db")));

  name_in_settings(url);
  EXPECT_THAT(run({"ledger", "audit", "--game", game.path()}).out, HasSubstr("7 gold"));
  {
    Server server(game.path(), data.path());
    server.await_log("the world is in postgresql://");
    EXPECT_THAT(server.ctl({"status"}).out, HasSubstr("world: postgresql://"));
    EXPECT_EQ(server.stop(SIGTERM), 0);
  }
  const Result audit = run({"ledger", "audit"});
  EXPECT_THAT(audit.out, HasSubstr("7 gold"));
  EXPECT_THAT(audit.err, HasSubstr("the world in postgresql://"));
  EXPECT_THAT(run({"restore", game.path("backup.db")}).err, HasSubstr("has a world already"));
  EXPECT_THAT(read_file(data.path("whereabouts")), Not(HasSubstr("hunter2")));

  name_in_settings(postgres.add_database("empty"));
  EXPECT_THAT(complaint_of_serve(), HasSubstr("has no world"));
  EXPECT_THAT(run({"ledger", "audit"}).err, HasSubstr("say which with --database"));
  game.settings(R"({"database": ")" + url + R"(",})");
  EXPECT_THAT(run({"ledger", "audit"}).err, HasSubstr("it is not certain where the world is"));

  game.settings("{}");
  EXPECT_THAT(run({"restore", game.path("backup.db"), "--database", ""}).out,
              HasSubstr("into " + data.path("world.db")));
  EXPECT_THAT(run({"ledger", "audit"}).out, HasSubstr("7 gold"));
}

TEST_F(DataFolders, OneThatLostItsWorldBeforeThereWereSignpostsIsNotTakenForANewOne) {
  std::filesystem::create_directory(data.path("replaced-20300131-090500.250"));
  std::filesystem::rename(data.path("world.db"), data.path("replaced-20300131-090500.250/world.db"));
  data.write("admin.token", "");
  EXPECT_THAT(complaint_of_serve(), HasSubstr("was set aside"));
  const std::string backup = data.path("replaced-20300131-090500.250/world.db");
  EXPECT_THAT(run({"restore", backup}).err, HasSubstr("name the game with --game"));
  EXPECT_THAT(run({"restore", backup, "--game", game.path()}).out,
              HasSubstr("into " + data.path("world.db")));
}

TEST_F(DataFolders, NothingThatTheServerWritesIsForOtherUsersWhateverItFinds) {
  namespace fs = std::filesystem;
  data.write("admin.token", std::string(64, 'a'));
  fs::permissions(data.path(), fs::perms::all);
  for (const char* name : {"world.db", "admin.token"}) fs::permissions(data.path(name), fs::perms::all);
  const mode_t usual = umask(0);
  const Server server(game.path(), data.path(), {"PASSERBY_RECORD=" + data.path("recordings")});
  // As a program that rotates logs would leave it.
  data.write("audit.log", "");
  umask(usual);
  EXPECT_EQ(server.ctl({"backup"}).err, "");

  std::set<std::string> seen;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(data.path())) {
    EXPECT_EQ(entry.status().permissions() & ~fs::perms::owner_all, fs::perms::none) << entry.path();
    seen.insert(entry.path().extension());
  }
  EXPECT_THAT(seen, testing::IsSupersetOf({".db", ".db-wal", ".db-shm", ".log", ".token", ".recording"}));
}

TEST_F(DataFolders, CtlAsksTheServerOfTheFolderThatItIsGivenAndNoProxy) {
  const Server server(game.path(), data.path());
  // The players' port would refuse whatever came to it.
  const std::string astray = "http://127.0.0.1:" + std::to_string(server.http_port());
  Process ctl({built_program("passerby"), "ctl", "ready", "--data", data.path()},
              {"http_proxy=" + astray, "ALL_PROXY=" + astray,
               "no_proxy=", "NO_PROXY=", "PASSERBY_ADMIN_URL=" + astray});
  EXPECT_EQ(ctl.wait(), 0) << ctl.err();
  EXPECT_THAT(server.ctl({"ready", "--token", "a\r\nb: c"}).err, HasSubstr("line break"));
}

TEST_F(DataFolders, APasswordOnTheCommandLineIsNotEchoedOrLeftForOthersToRead) {
  EXPECT_THAT(run({"migrate", "--databse", "postgresql://ann:hunter2@/none"}).err,
              testing::AllOf(HasSubstr("not expected"), Not(HasSubstr("hunter2"))));
  const Postgres postgres;
  Process server({built_program("passerby"), "serve", game.path(), "--data", game.path("data"), "--port", "0",
                  "--http-port", "0", "--database", postgres.url() + "&password=hunter2"});
  announced_port(server, "tcp");
  EXPECT_THAT(read_file("/proc/" + std::to_string(server.id()) + "/cmdline"),
              testing::AllOf(HasSubstr("--database"), Not(HasSubstr("hunter2"))));
}

}  // namespace
}  // namespace passerby::test
