#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "store/sqlite/database.hpp"
#include "store/sqlite/sqlite_store.hpp"
#include "support/market.hpp"
#include "support/remote_player.hpp"
#include "support/server.hpp"
#include "support/stored_characters.hpp"

namespace passerby::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Listings : public testing::Test {
 protected:
  Listings() { write_market(folder); }

  Server& start() { return server.emplace(folder.path(), folder.path()); }

  nlohmann::json ask(std::vector<std::string> words) {
    words.emplace_back("--json");
    const Result result = server->ctl(words);
    EXPECT_EQ(result.err, "");
    return nlohmann::json::parse(result.out);
  }

  /// Asks for two at a time.
  std::vector<std::string> names_in(const std::string& command, const std::string& listing) {
    std::vector<std::string> names;
    for (nlohmann::json page = ask({command, "--limit", "2"});;
         page = ask({command, "--limit", "2", "--after", page["next"]})) {
      EXPECT_LE(page[listing].size(), 2U);
      for (const nlohmann::json& row : page[listing]) names.push_back(row["name"]);
      if (!page.contains("next")) return names;
    }
  }

  GameFolder folder;
  std::optional<Server> server;
};

TEST_F(Listings, TheLedgerComesInPagesWhichTheCommandsPutTogether) {
  constexpr std::size_t lines = 1100;
  grant(*store::open_sqlite(folder.path("world.db")), "Ann", Gifts(lines, {"gold", 1}));
  start();
  const std::string token = read_file(folder.path("admin.token")).substr(0, 64);
  const auto post = [&](const std::string& body) {
    return server->admin_http("POST /v1/ledger HTTP/1.1\r\nAuthorization: Bearer " + token, body);
  };
  EXPECT_THAT(post(R"({"of":"item","subject":"gold"})"), testing::EndsWith("],\"next\":\"1000\"}\n"));
  EXPECT_THAT(post(R"({"of":"item","subject":"gold","limit":10001})"), HasSubstr("from 1 to 10000"));
  EXPECT_THAT(post(R"({"of":"item","subject":"gold","after":-1})"), HasSubstr(" 400 "));

  EXPECT_EQ(ask({"ledger", "character", "Ann"})["lines"].size(), lines);
  const nlohmann::json exported = nlohmann::json::parse(server->ctl({"export", "Ann"}).out);
  EXPECT_EQ(exported["ledger"].size(), lines);
  EXPECT_EQ(exported["characters"][0]["name"], "Ann");
  EXPECT_FALSE(exported.contains("next"));
  EXPECT_EQ(std::ranges::count(passerby({"ledger", "item", "gold", "--data", folder.path()}).out, '\n'),
            lines);
  EXPECT_EQ(server->ctl({"status", "--limit", "1"}).status, 2);
}

TEST_F(Listings, SoDoPlayersClearancesAndTheAuditLog) {
  start();
  std::deque<RemotePlayer> players;
  for (const char* name : {"Cy", "Ann", "Bob"}) {
    players.emplace_back(server->port()).log_in_by_ticket(name);
    players.back().next_inventory();
    ask({"mute", name});
  }
  EXPECT_THAT(names_in("who", "players"), ElementsAre("Ann", "Bob", "Cy"));
  EXPECT_THAT(names_in("clearances", "accounts"), ElementsAre("Cy", "Ann", "Bob"));

  const nlohmann::json latest = ask({"audit", "2"});
  EXPECT_EQ(latest["entries"][0]["arguments"]["name"], "Ann");
  EXPECT_EQ(latest["entries"][1]["arguments"]["name"], "Bob");
  const nlohmann::json earlier = ask({"audit", "2", latest["earlier"].dump()});
  EXPECT_EQ(earlier["entries"].size(), 1U);
  EXPECT_EQ(earlier["entries"][0]["arguments"]["name"], "Cy");
  EXPECT_FALSE(earlier.contains("earlier"));
}

TEST_F(Listings, OneWhoIsBetweenZonesIsListedAndHearsAnAnnouncement) {
  RemotePlayer ann(start().port());
  ann.sign_up("Ann");
  store::sqlite::Database locker(folder.path("world.db"));
  locker.execute("PRAGMA busy_timeout = 60000; BEGIN IMMEDIATE");
  ann.send(command::move(2, 0));
  await("her to be between zones", [&] { return ask({"who"})["players"].at(0)["zone"].is_null(); });
  EXPECT_EQ(ask({"who"})["players"][0]["address"], "127.0.0.1");
  EXPECT_EQ(ask({"inspect", "Ann"})["objects"][0]["online"], true);
  ask({"announce", "bear with us"});
  while (ann.next(Message::kNotice).notice().text() != "bear with us") continue;
}

TEST_F(Listings, APlayerIsFoundAmongManyNamesakes) {
  std::vector<MapObject> objects(12, {"npc", "Ann", {1, 0}, {{"script", "minter"}}});
  objects.push_back({"start", "start", {0, 0}});
  folder.map("east", {"..."}, objects);
  RemotePlayer ann(start().port());
  ann.sign_up("Ann");
  const nlohmann::json found = ask({"inspect", "Ann"})["objects"];
  EXPECT_EQ(found.size(), 11U);
  EXPECT_EQ(found.back()["kind"], "player");
}

TEST_F(Listings, OneThatCannotBeWrittenFails) {
  grant(*store::open_sqlite(folder.path("world.db")), "Ann", {{"gold", 1}});
  const Result result = run_program({"sh", "-c", R"(exec "$@" >/dev/full)", "-", built_program("passerby"),
                                     "ledger", "item", "gold", "--data", folder.path()});
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, HasSubstr("cannot write the output: No space left"));
}

}  // namespace
}  // namespace passerby::test
