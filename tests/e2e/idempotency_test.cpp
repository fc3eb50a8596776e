#include <csignal>
#include <future>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "store/sqlite/sqlite_store.hpp"
#include "support/cluster.hpp"
#include "support/market.hpp"
#include "support/remote_player.hpp"
#include "support/stored_characters.hpp"

namespace passerby::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class Idempotency : public testing::Test {
 protected:
  Idempotency() {
    write_market(folder);
    ensure_character(*store::open_sqlite(folder.path("world.db")), "Bob");
  }

  Server& start() {
    server.reset();
    return server.emplace(folder.path(), folder.path());
  }

  [[nodiscard]] std::string totals() const { return server->ctl({"ledger", "--json"}).out; }

  [[nodiscard]] std::string post(const std::string& act, const std::string& key,
                                 const std::string& body) const {
    const std::string token = read_file(folder.path("admin.token")).substr(0, 64);
    return server->admin_http(
        "POST /v1/" + act + " HTTP/1.1\r\nAuthorization: Bearer " + token + "\r\nidempotency-key: " + key,
        body);
  }

  GameFolder folder;
  std::optional<Server> server;
};

TEST_F(Idempotency, AGiftIsPaidOnceThroughAPortalALogoutAndACrash) {
  RemotePlayer ann(start().port());
  ann.sign_up("Ann");
  const std::vector<std::string> gift{"give", "Ann", "gold", "5", "--key", "order 1"};
  EXPECT_EQ(server->ctl(gift).out, "it is in their bag\n");
  const std::string again = "it is in their bag\nrepeated: true\n";
  EXPECT_EQ(server->ctl({"teleport", "Ann", "west", "start"}).err, "");
  EXPECT_EQ(server->ctl(gift).out, again);
  EXPECT_EQ(server->ctl({"kick", "Ann"}).err, "");
  EXPECT_EQ(server->ctl(gift).out, again);
  server->stop(SIGKILL);
  EXPECT_EQ(start().ctl(gift).out, again);

  const std::string body = R"({"count":5,"item":"gold","name":"Ann"})";
  EXPECT_THAT(post("give", "order 1", body), HasSubstr(R"("repeated":true)"));
  EXPECT_THAT(post("give", "order 1", R"({"count":6,"item":"gold","name":"Ann"})"),
              testing::AllOf(HasSubstr(" 422 "), HasSubstr("key_reused")));
  EXPECT_THAT(post("announce", "order 1", R"({"text":"hi"})"), HasSubstr(" 422 "));
  for (const std::string& key : {std::string(), std::string(256, 'k'), std::string("\xff")})
    EXPECT_THAT(post("give", key, body), HasSubstr(" 400 "));
  EXPECT_THAT(totals(), HasSubstr(R"({"gold":5})"));
  EXPECT_THAT(read_file(folder.path("audit.log")),
              testing::ContainsRegex(R"("key":"order 1".*"repeated":true)"));
}

TEST_F(Idempotency, AfterATimeOutCtlSaysHowToRepeatAndThatPaysOnce) {
  kill(start().id(), SIGSTOP);
  const Result unanswered = server->ctl({"give", "Bob", "gold", "5", "--timeout", "1"});
  kill(server->id(), SIGCONT);
  EXPECT_EQ(unanswered.status, 1);
  ASSERT_THAT(unanswered.err, testing::ContainsRegex("timed out.*--key [0-9a-f]{24},"));
  const std::string key = unanswered.err.substr(unanswered.err.find("--key ") + 6, 24);
  EXPECT_EQ(server->ctl({"give", "Bob", "gold", "5", "--key", key}).err, "");
  EXPECT_THAT(totals(), HasSubstr(R"({"gold":5})"));
}

TEST_F(Idempotency, AnOrderThatWasStoredJustBeforeACrashIsCarriedOutAtTheNextStart) {
  records::Order order;
  order.set_id(1);
  order.set_character(1);
  order.mutable_give()->set_item("gold");
  order.mutable_give()->set_count(5);
  store::open_sqlite(folder.path("world.db"))->post_order(order, {"order 1", "a gift"});
  start();
  await("the gift", [&] { return totals().find(R"({"gold":5})") != std::string::npos; });
}

TEST_F(Idempotency, EveryKindOfChangeIsDoneOnceAndARefusalLeavesItsKeyFree) {
  RemotePlayer ann(start().port());
  ann.sign_up("Ann");
  const auto twice = [&](std::vector<std::string> words) {
    words.insert(words.end(), {"--key", words.front()});
    const Result first = server->ctl(words);
    EXPECT_EQ(first.err, "");
    EXPECT_EQ(server->ctl(words).out, first.out + "repeated: true\n");
    return first.out;
  };
  twice({"announce", "one"});
  EXPECT_EQ(server->ctl({"announce", "two"}).err, "");
  for (const char* text : {"one", "two"}) EXPECT_EQ(ann.next(Message::kNotice).notice().text(), text);
  const std::string backup = twice({"backup"});
  twice({"ban", "Bob", "7d"});
  EXPECT_EQ(twice({"unban", "Bob"}), "lifted\n");
  EXPECT_THAT(server->ctl({"ban", "Bob", "7d", "--key", "ban"}).out, HasSubstr("repeated"));
  EXPECT_EQ(server->ctl({"clearances"}).out, "accounts: none\n");
  EXPECT_THAT(server->ctl({"give", "Ann", "sword", "99", "--key", "give"}).err, HasSubstr("no room"));
  twice({"give", "Ann", "sword"});
  EXPECT_EQ(twice({"delete", "Ann", "confirm"}), "deleted Ann\n");
  EXPECT_THAT(start().ctl({"backup", "--key", "backup"}).out, StartsWith(backup));
}

TEST_F(Idempotency, TwoNodesThatAreGivenOneGiftAtOncePayItOnce) {
  Cluster cluster;
  const Server& a = cluster.start("a", folder.path());
  const Server& b = cluster.start("b", folder.path());
  RemotePlayer ann(a.port());
  ann.sign_up("Ann");
  for (int round = 0; round < 3; ++round) {
    const std::vector<std::string> gift{"give", "Ann", "gold", "5", "--key", std::to_string(round)};
    const auto insist = [&](const Server& node) {
      await("an answer", [&] { return node.ctl(gift).status == 0; });
    };
    std::future<void> other = std::async(std::launch::async, insist, std::cref(b));
    insist(a);
    other.get();
  }
  EXPECT_THAT(b.ctl({"ledger", "--json"}).out, HasSubstr(R"({"gold":15})"));
}

}  // namespace
}  // namespace passerby::test
