#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <csignal>
#include <nlohmann/json.hpp>

#include "base/unicode.hpp"
#include "runtime/admin/acts.hpp"
#include "store/sqlite/sqlite_store.hpp"
#include "support/market.hpp"
#include "support/raw_socket.hpp"
#include "support/remote_player.hpp"
#include "support/server.hpp"

namespace passerby::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class Operator : public testing::Test {
 protected:
  void SetUp() override {
    write_market(folder);
    restart();
  }

  void TearDown() override {
    EXPECT_EQ(server->stop(SIGTERM), 0) << server->err();
    const Result audit = passerby({"ledger", "audit", "--data", data});
    EXPECT_EQ(audit.status, 0) << audit.err;
  }

  void restart() {
    server.reset();
    server.emplace(folder.path(), data);
  }

  RemotePlayer& join(const std::string& name) {
    RemotePlayer& player = players.emplace_back(server->port());
    player.log_in_by_ticket(name);
    player.next_inventory();
    return player;
  }

  std::string login_error(const std::string& name) {
    RemotePlayer player(server->port());
    player.log_in_by_ticket(name);
    return player.next(Message::kError).error().message();
  }

  std::string ctl(const std::vector<std::string>& words, int status = 0) {
    const Result result = server->ctl(words);
    EXPECT_EQ(result.status, status) << result.out << result.err;
    return status == 0 ? result.out : result.err;
  }

  nlohmann::json ask(std::vector<std::string> words) {
    words.emplace_back("--json");
    return nlohmann::json::parse(ctl(words));
  }

  void log_out(const std::string& name) {
    ctl({"kick", name});
    await("them to leave", [&] { return ctl({"who"}).find(name) == std::string::npos; });
  }

  [[nodiscard]] std::string request(const std::string& line, const std::string& token,
                                    const std::string& body = "") const {
    const std::string url = read_file(data + "/admin.url");
    RawSocket socket(static_cast<std::uint16_t>(std::stoi(url.substr(url.rfind(':') + 1))));
    socket.send(fmt::format("{} HTTP/1.1\r\nAuthorization: Bearer {}\r\nContent-Length: {}\r\n\r\n{}", line,
                            token, body.size(), body));
    return socket.read_to_end();
  }

  static std::string notice_for(RemotePlayer& player) {
    return player.next(Message::kNotice).notice().text();
  }

  GameFolder folder;
  std::string data = folder.path("data");
  std::optional<Server> server;
  std::deque<RemotePlayer> players;
};

TEST_F(Operator, EveryCommandNeedsTheTokenAndThePlayersPortHasNone) {
  namespace fs = std::filesystem;
  const std::string token = read_file(data + "/admin.token").substr(0, 64);
  EXPECT_THAT(read_file(data + "/admin.url"), testing::StartsWith("http://127.0.0.1:"));
  EXPECT_EQ(fs::status(data + "/admin.token").permissions(), fs::perms::owner_read | fs::perms::owner_write);
  for (const runtime::admin::Act& act : runtime::admin::all_acts()) {
    for (const std::string& wrong : {std::string(), token.substr(1), token + "0", std::string(64, '0')})
      EXPECT_THAT(request(std::string("POST /v1/") + act.name, wrong), HasSubstr(" 401 ")) << act.name;
  }
  EXPECT_THAT(request("GET /v1/status", token), HasSubstr(R"({"status":"ok")"));
  EXPECT_THAT(server->http("GET /v1/status HTTP/1.1\r\nAuthorization: Bearer " + token), HasSubstr(" 404 "));
  EXPECT_THAT(request("GET /v1/backup", token), HasSubstr(" 405 "));
  EXPECT_THAT(request("POST /v1/stauts", token), HasSubstr("did you mean 'status'"));
  EXPECT_THAT(request("POST /v1/\xff", token), HasSubstr(" 404 "));
  for (const std::string& body :
       std::vector<std::string>{"", "[]", "{", R"({"txet":"a"})", R"({"text":null})",
                                R"({"text":)" + std::string(9000, '['), "{\"text\":\"\xff\"}"})
    EXPECT_THAT(request("POST /v1/announce", token, body), HasSubstr("bad_arguments")) << body;
  EXPECT_THAT(request("POST /v1/announce", token, std::string(20'000, ' ')), HasSubstr(" 413 "));

  restart();
  EXPECT_THAT(request("GET /v1/status", token), HasSubstr(" 200 "));
}

TEST_F(Operator, SeesWhoIsOnAndWhatAnythingIs) {
  RemotePlayer& zoe = join("Zoë");
  zoe.talk_to("Minter");
  zoe.next_inventory();
  EXPECT_THAT(ctl({"who"}), testing::ContainsRegex("Zoë +1 +east +0 +0 +127.0.0.1"));
  EXPECT_EQ(ask({"inspect", "ZOË"})["objects"][0]["saved"]["player.gems"], 1);
  EXPECT_EQ(ask({"inspect", "minter"})["objects"].size(), 3);
  EXPECT_EQ(ask({"map", "east"})["objects"].size(), 2);
  EXPECT_THAT(ctl({"pool", "east"}), testing::ContainsRegex("players +[0-9]+ +[0-9]+ +1 +0 "));
  EXPECT_GT(ask({"phases", "east"})["phases"][1]["total_ms"], 0);
  EXPECT_THAT(ctl({"map", "eats"}, 1), HasSubstr("did you mean 'east'"));
  EXPECT_THAT(ctl({"inspect", "Nobody"}, 1), HasSubstr("no object or character is named 'Nobody'"));
  EXPECT_THAT(ctl({"inspect"}, 2), HasSubstr("inspect NAME..."));

  log_out("Zoë");
  await("her to be stored", [&] { return !ask({"inspect", "Zoë"})["objects"][0].value("online", true); });
  EXPECT_EQ(ask({"inspect", "Zoë"})["objects"][0]["bag"][0]["item"], "gem");
}

TEST_F(Operator, ReloadsAndFindsCostlyLinesAndFaults) {
  folder.script("minter", "jump nowhere");
  EXPECT_THAT(ctl({"reload"}, 1), HasSubstr("minter.npc:1:6: error:"));
  folder.script("minter",
                ".var n; .on talk, fail\nagain: set n, 0\nspin: add n, 1; ifless n, 500, spin\nwait 50ms; "
                "jump again\nfail: div n, 0");
  EXPECT_THAT(ctl({"reload"}), HasSubstr("reloaded: 3 scripts"));

  const nlohmann::json costliest = ask({"profile", "east"})["lines"][0];
  EXPECT_THAT(costliest["line"].get<std::string>(), testing::EndsWith("minter.npc:3"));
  EXPECT_NEAR(costliest["cost_per_tick"].get<double>(), 1000, 50);
  join("Ann").talk_to("Minter");
  await("the fault", [&] { return ctl({"faults"}).find("minter.npc:5:7: error:") != std::string::npos; });
}

TEST_F(Operator, GivesAndTeleports) {
  RemotePlayer& ann = join("Ann");
  ctl({"give", "Ann", "gold", "70"});
  EXPECT_EQ(ann.next_inventory(), "gold 70");
  EXPECT_THAT(ctl({"give", "Ann", "sword", "8"}, 1), HasSubstr("no room"));
  EXPECT_THAT(ctl({"give", "Ann", "gold", "9223372036854775807"}, 1), HasSubstr("no room"));
  EXPECT_THAT(ctl({"give", "Ann", "gold", "0"}, 2), HasSubstr("1 or more"));
  EXPECT_THAT(ctl({"ledger", "character", "Ann"}), testing::ContainsRegex("gold +70 .*operator"));

  ctl({"teleport", "Ann", "west", "1", "0"});
  ann.until("the west", [&] { return ann.view.welcome().zone() == "west"; });
  ann.see_standing("Ann", {1, 0});
  ctl({"teleport", "Ann", "west", "start"});
  ann.see_standing("Ann", {0, 0});
  EXPECT_THAT(ctl({"teleport", "Ann", "west", "9,0"}, 1), HasSubstr("outside the map"));
  ctl({"announce", "[a,b]", "test", "--", "--50%", "-x"});
  EXPECT_EQ(notice_for(ann), "[a,b] test --50% -x");
  ctl({"announce", "hi", "--jsno"}, 2);

  log_out("Ann");
  await("the realm to know", [&] {
    return server->ctl({"teleport", "Ann", "west", "start"}).err == "error: they are not online\n";
  });
  EXPECT_THAT(ctl({"give", "Ann", "sword", "2"}), HasSubstr("mail"));
  EXPECT_THAT(ctl({"give", "Ann", "sword", "9"}, 1), HasSubstr("8 stacks"));
  EXPECT_EQ(join("Ann").next(Message::kMailbox).mailbox().letters(0).items_size(), 2);
}

TEST_F(Operator, TakesBackWhatWasGivenAndReadsTheLastMovesFirst) {
  join("Ann");
  ctl({"give", "Ann", "gold", "50"});
  EXPECT_THAT(ctl({"take", "Ann", "gold", "51"}, 1), HasSubstr("their bag has 50"));
  ctl({"take", "Ann", "gold", "20"});
  const nlohmann::json last = ask({"moves", "character", "Ann", "--limit", "1"});
  EXPECT_EQ(last["lines"][0]["count"], 20);
  EXPECT_EQ(last["lines"][0]["from_name"], "Ann");
  const nlohmann::json before = ask({"moves", "character", "Ann", "--limit", "1", "--after", last["next"]});
  EXPECT_EQ(before["lines"][0]["count"], 50);
  EXPECT_FALSE(before.contains("next"));

  // The second sword lies in an earlier slot than the first.
  const auto sword_of_last_move = [&] {
    return ask({"moves", "item", "sword", "--limit", "1"})["lines"][0]["id"].get<std::uint64_t>();
  };
  ctl({"give", "Ann", "sword"});
  ctl({"take", "Ann", "gold", "30"});
  ctl({"give", "Ann", "sword"});
  const std::uint64_t gift = sword_of_last_move();
  ctl({"take", "Ann", "sword"});
  EXPECT_EQ(sword_of_last_move(), gift);
  log_out("Ann");
  EXPECT_THAT(ctl({"take", "Ann", "gold"}, 1), HasSubstr("not online"));
}

TEST_F(Operator, FindsPlayersByAPartOfTheirNameOnTheSamePortAfterARestart) {
  for (const char* name : {"Joanna", "An_n", "Bob"}) join(name);
  const std::string url = read_file(data + "/admin.url");
  restart();
  EXPECT_EQ(read_file(data + "/admin.url"), url);
  join("Ann");
  ctl({"mute", "Joanna"});
  const auto found = [&](const std::string& part) {
    std::string all;
    for (const nlohmann::json& each : nlohmann::json(ask({"players", part})["players"]))
      all += fmt::format("{}{}{} ", each["name"].get<std::string>(), each["online"] ? "+" : "",
                         each["muted"] ? "!" : "");
    return all;
  };
  await("the others to be gone", [&] { return found("ANN") == "Ann+ Joanna! "; });
  EXPECT_EQ(found("n_"), "An_n ");
  EXPECT_EQ(ask({"players", "--limit", "3"})["next"], "bob");
}

TEST_F(Operator, BansAndMutesOutlastARestart) {
  RemotePlayer& ann = join("Ann");
  RemotePlayer& bob = join("Bob");
  ctl({"kick", "ann", "be", "nice"});
  EXPECT_THAT(ann.next(Message::kError).error().message(), testing::EndsWith(": be nice"));
  ann.until_closed();
  EXPECT_THAT(ctl({"ban", "Bob", "spam"}, 2), HasSubstr("no duration"));
  ctl({"ban", "Bob", "7d", "spam"});
  EXPECT_EQ(bob.next_error(), "banned");
  ctl({"mute", "Ann"});

  restart();
  EXPECT_THAT(login_error("Bob"), testing::MatchesRegex("You are banned until .*Z. The reason: spam"));
  RemotePlayer& muted = join("Ann");
  for (const wire::ClientMessage& speech :
       {command::chat("hi"), command::chat_in("world", "hi"), command::mail("Bob", "hi", "", {})}) {
    muted.send(speech);
    EXPECT_EQ(muted.next_error(), "muted");
  }
  EXPECT_EQ(ask({"clearances"})["accounts"].size(), 2);
  ctl({"unmute", "Ann"});
  muted.send(command::chat("at last"));
  EXPECT_EQ(muted.next_chat(), "at last");

  ctl({"ban", "Bob", "1s"});
  await("the ban to end", [&] { return ask({"clearances"})["accounts"].empty(); });
  join("Bob");
  ctl({"ban", "Bob"});
  ctl({"unban", "Bob"});
  join("Bob");
}

TEST_F(Operator, GameMastersActInChatWithinTheirRoleAndAreLogged) {
  RemotePlayer& ann = join("Ann");
  RemotePlayer& bob = join("Bob the Bold");
  const auto refusal_of = [&](const std::string& line) {
    ann.send(command::chat(line));
    return ann.next_error();
  };
  EXPECT_EQ(refusal_of("/gm who"), "not_allowed");
  ctl({"role", "Ann", "moderator"});
  EXPECT_EQ(refusal_of("/gm give Ann gold"), "not_allowed");
  EXPECT_EQ(refusal_of(" /GM\u3000mtue"), "unknown_command");
  EXPECT_EQ(refusal_of("/gm mute \"Bob"), "bad_arguments");
  ann.send(command::chat("/gm mute \"Bob the Bold\" forever"));
  EXPECT_EQ(notice_for(ann), "muted for good");
  ann.send(command::chat("/gm who"));
  notice_for(ann);
  EXPECT_THAT(notice_for(ann), Not(HasSubstr("address")));

  for (int number = 0; number < 30; ++number)
    ann.send(command::chat("/gm announce " + std::to_string(number)));
  for (int number = 0; number < 30; ++number) EXPECT_EQ(notice_for(bob), std::to_string(number));

  ctl({"role", "Ann", "admin"});
  EXPECT_EQ(refusal_of("/gm role \"Bob the Bold\" admin"), "not_allowed");
  ctl({"role", "Bob the Bold", "admin"});
  EXPECT_EQ(refusal_of("/gm kick \"Bob the Bold\""), "not_allowed");
  ctl({"role", "Ann", "player"});
  EXPECT_EQ(refusal_of("/gm who"), "not_allowed");
  ann.send(command::chat("/gmail"));
  EXPECT_EQ(bob.next_chat(), "/gmail");

  const std::string log = read_file(data + "/audit.log");
  EXPECT_THAT(
      log, HasSubstr(
               R"("by":"chat: Ann","act":"mute","arguments":{"duration":"forever","name":"Bob the Bold"}})"));
  EXPECT_THAT(
      log, HasSubstr(
               R"("act":"give","arguments":{"item":"gold","name":"Ann"},"failed":"that takes the role gm")"));
  EXPECT_THAT(ctl({"audit", "1"}), testing::ContainsRegex("token: ctl .*role.*player"));
}

TEST_F(Operator, NothingIsDoneThatCannotBeLogged) {
  RemotePlayer& ann = join("Ann");
  std::filesystem::create_directory(data + "/audit.log");
  EXPECT_THAT(ctl({"give", "Ann", "gold", "1"}, 1), HasSubstr("cannot write"));
  std::filesystem::remove(data + "/audit.log");
  ctl({"give", "Ann", "gold", "2"});
  EXPECT_EQ(ann.next_inventory(), "gold 2");
}

TEST_F(Operator, ExportsAndDeletesAnAccount) {
  RemotePlayer ann(server->port());
  ann.sign_up("Ann");
  RemotePlayer& bob = join("Bob");
  ann.send(command::create_character("Mule"));
  ann.next(Message::kCharacters);
  ann.send(command::guild("create", "Owls"));
  ann.send(command::guild("invite", "Bob"));
  bob.next(Message::kInvitation);
  bob.send(command::guild("accept", "Ann"));
  bob.next(Message::kRoster);
  for (const char* name : {"Ann", "Mule", "Bob"}) ctl({"give", name, "sword"});
  bob.send(command::mail("Mule", "Yours", "", {{"sword", 1}}));
  await("the letter to wait for Mule",
        [&] { return ask({"export", "Ann"})["characters"][1]["letters"].size() == 2; });

  const nlohmann::json exported = ask({"export", "Mule"});
  EXPECT_EQ(exported["characters"][0]["guild"], "Owls");
  EXPECT_EQ(exported["ledger"][0]["cause"], "operator");
  EXPECT_THAT(exported.dump(), Not(HasSubstr("argon")));

  EXPECT_THAT(ctl({"delete", "Ann"}, 1), HasSubstr("Ann, Mule"));
  EXPECT_EQ(ctl({"delete", "Ann", "confirm"}), "deleted Ann, Mule\n");
  ann.until_closed();
  EXPECT_EQ(bob.next(Message::kMailbox).mailbox().letters(0).returned_from(), "Mule");
  while (bob.next(Message::kGuild).guild().rank() != "leader") {
  }
  EXPECT_EQ(ask({"ledger"})["totals"], nlohmann::json({{"sword", 1}}));
  ctl({"export", "Mule"}, 1);
  RemotePlayer namesake(server->port());
  namesake.sign_up("Mule");
  EXPECT_EQ(namesake.next_inventory(), "");
}

TEST_F(Operator, ALetterBetweenTwoDeletedAccountsIsDestroyed) {
  join("Cy");
  log_out("Cy");
  RemotePlayer& bob = join("Bob");
  ctl({"give", "Bob", "gold", "30"});
  bob.send(command::mail("Cy", "", "", {{"gold", 30}}));
  await("the letter to wait", [&] { return ask({"export", "Cy"})["characters"][0].contains("letters"); });
  ctl({"delete", "Bob", "confirm"});
  restart();
  ctl({"delete", "Cy", "confirm"});
  EXPECT_EQ(ask({"ledger"})["totals"], nlohmann::json::object());
}

TEST_F(Operator, ABackupOfARunningServerIsRestored) {
  join("Ann");
  ctl({"give", "Ann", "gold", "5"});
  const std::string backup = ask({"backup"})["file"];
  ctl({"give", "Ann", "gold", "100"});
  EXPECT_THAT(passerby({"restore", backup, "--data", data}).err, HasSubstr("another server is using"));
  // Killed, so that a write-ahead log is left which must not be applied to the backup.
  server->stop(SIGKILL);

  const std::string whole = read_file(backup);
  std::string with_bad_index = whole;
  with_bad_index[whole.rfind("ann")] = 'b';
  for (const std::string& bytes :
       {std::string(), std::string("hello"), whole.substr(0, whole.size() / 2), with_bad_index}) {
    folder.write("bad.db", bytes);
    EXPECT_THAT(passerby({"restore", folder.path("bad.db"), "--data", data}).err,
                HasSubstr("cannot restore"));
    EXPECT_THAT(passerby({"ledger", "audit", "--data", data}).out, HasSubstr("105 gold"));
  }
  const Result restored = passerby({"restore", backup, "--data", data});
  ASSERT_EQ(restored.status, 0) << restored.err;
  const std::string old_world(unicode::trimmed(restored.out.substr(restored.out.rfind(" in ") + 4)));
  EXPECT_THAT(passerby({"ledger", "audit", "--data", old_world}).out, HasSubstr("105 gold"));
  EXPECT_EQ(read_file(backup), whole);

  restart();
  RemotePlayer ann(server->port());
  ann.log_in_by_ticket("Ann");
  EXPECT_EQ(ann.next_inventory(), "gold 5");
}

}  // namespace

}  // namespace passerby::test
