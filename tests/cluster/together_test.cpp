#include <nlohmann/json.hpp>

#include "cluster/three_nodes.hpp"
#include "protocol/client/social_commands.hpp"
#include "store/postgres/database.hpp"

namespace passerby::test {

namespace {

using testing::HasSubstr;

/// Ann is connected to "a" and stands in east, on "b". Bob is connected to "b" and stands in west, on "c".
class AcrossNodes : public ThreeNodes {
 protected:
  void SetUp() override {
    ThreeNodes::SetUp();
    ann = join("a", "Ann");
    bob = join("b", "Bob");
    bob->send(command::move(2, 0));
    EXPECT_EQ(bob->next(Message::kWelcome).welcome().zone(), "west");
  }

  std::unique_ptr<RemotePlayer> join(const std::string& node, const std::string& name) {
    auto player = std::make_unique<RemotePlayer>(cluster[node].port());
    player->log_in_by_ticket(name);
    player->next(Message::kWelcome);
    return player;
  }

  void form_a_party() {
    ann->send(command::party("invite", "Bob"));
    bob->next(Message::kInvitation);
    bob->send(command::party("accept", "Ann"));
    EXPECT_EQ(ann->next(Message::kParty).party().members_size(), 2);
  }

  std::unique_ptr<RemotePlayer> ann;
  std::unique_ptr<RemotePlayer> bob;
};

TEST_F(AcrossNodes, ASessionHoldsAtAnyNodeAndIsEndedFromAny) {
  const std::string older = ann->next(Message::kSession).session().token();
  ann = join("b", "Ann");
  const std::string newer = ann->next(Message::kSession).session().token();
  RemotePlayer woken(cluster["c"].port());
  woken.send(command::resume(older));
  EXPECT_EQ(woken.next_error(), "replaced");

  RemotePlayer moved(cluster["c"].port());
  moved.send(command::resume(newer));
  moved.see("Ann");
  EXPECT_EQ(ann->next_error(), "replaced");
  EXPECT_EQ(cluster["a"].ctl({"logout", "Ann"}).status, 0);
  EXPECT_EQ(moved.next_error(), "logged_out");
  RemotePlayer late(cluster["b"].port());
  late.send(command::resume(newer));
  EXPECT_EQ(late.next_error(), "bad_session");
}

TEST_F(AcrossNodes, AnApiTokenHoldsAtAnyNodeUntilItIsRevoked) {
  const auto made = nlohmann::json::parse(cluster["a"].ctl({"token", "shop", "give", "--json"}).out);
  const std::string head =
      "POST /v1/give HTTP/1.1\r\nAuthorization: Bearer " + made["token"].get<std::string>();
  const std::string gift = R"({"name": "Ann", "item": "gold"})";
  EXPECT_THAT(cluster["c"].admin_http(head, gift), HasSubstr(" 200 "));
  EXPECT_EQ(cluster["b"].ctl({"revoke", "shop"}).status, 0);
  EXPECT_THAT(cluster["c"].admin_http(head, gift), HasSubstr(" 401 "));
}

TEST_F(AcrossNodes, PlayersChatFormPartiesShareVariablesAndHaveOneLogin) {
  ann->send(command::whisper("Bob", "psst"));
  EXPECT_EQ(bob->next_chat(), "psst");
  ann->send(command::chat_in("world", "hear ye"));
  EXPECT_EQ(bob->next_chat(), "hear ye");
  form_a_party();
  ann->send(command::chat_in("party", "to me"));
  EXPECT_EQ(bob->next_chat(), "to me");

  ann->talk_to("Minter");
  folder.script("minter", R"(.var world.gems; .on talk, tell
  tell: ifgreater world.gems, 0, say_it; wait 50ms; jump tell
  say_it: say "{world.gems} minted")");
  while (ann->next_inventory().find("gem 1") == std::string::npos) {
  }
  EXPECT_THAT(cluster["a"].ctl({"reload"}).out,
              testing::ContainsRegex("a: reloaded.*b: reloaded.*c: reloaded"));
  bob->talk_to("Minter");
  EXPECT_EQ(bob->next_page().text(), "1 minted");

  const auto ann_again = join("c", "Ann");
  EXPECT_EQ(ann->next_error(), "replaced");
  ann->until_closed();
  EXPECT_THAT(ann_again->next_inventory(), HasSubstr("gem 1"));
}

TEST_F(AcrossNodes, AnOperatorAtAnyNodeReachesAllOfThem) {
  const Server& desk = cluster["c"];
  EXPECT_THAT(desk.ctl({"who"}).out,
              testing::ContainsRegex("Ann .* east .*127.0.0.1.*Bob .* west .*127.0.0.1"));
  EXPECT_THAT(desk.ctl({"status"}).out, testing::ContainsRegex("players: +2.*east .* b\n.*west .* c\n"));
  EXPECT_THAT(desk.ctl({"inspect", "Minter"}).out, testing::AllOf(HasSubstr("east"), HasSubstr("west")));
  EXPECT_THAT(desk.ctl({"map", "east"}).out, HasSubstr("Ann"));
  EXPECT_EQ(desk.ctl({"give", "Ann", "sword"}).status, 0);
  while (ann->next_inventory().find("sword") == std::string::npos) {
  }
  EXPECT_EQ(desk.ctl({"announce", "dinner"}).status, 0);
  EXPECT_EQ(ann->next(Message::kNotice).notice().text(), "dinner");

  EXPECT_EQ(desk.ctl({"kick", "Bob"}).status, 0);
  EXPECT_EQ(bob->next_error(), "kicked");
  EXPECT_EQ(desk.ctl({"ban", "Ann"}).status, 0);
  EXPECT_EQ(ann->next_error(), "banned");
  RemotePlayer ann_again(cluster["b"].port());
  ann_again.log_in_by_ticket("Ann");
  EXPECT_EQ(ann_again.next_error(), "banned");
  EXPECT_THAT(desk.ctl({"place", "east", "d"}).err, HasSubstr("there is no node 'd'"));
}

TEST_F(AcrossNodes, WhenANodeLeavesThoseConnectedElsewhereKeepTheirSocketAndTheirParty) {
  form_a_party();
  cluster.place("realm", "c");
  EXPECT_EQ(cluster["c"].stop(SIGTERM), 0);
  cluster.place("realm", "a");
  bob->send(command::chat_in("party", "still here"));
  EXPECT_EQ(ann->next_chat(), "still here");
}

TEST_F(AcrossNodes, AfterAGapTheViewIsMadeAfresh) {
  const auto cy = join("b", "Cyd");
  ann->see("Cyd");
  cluster.nats.crash();
  cy->send(command::move(1, 0));
  cy->see_standing("Cyd", {1, 0});
  cluster["a"].await_log("NATS is out of reach");
  ann->send(command::chat("anyone?"));
  EXPECT_EQ(ann->next_error(), "unavailable");
  cluster.nats.start();
  EXPECT_EQ(ann->next(Message::kWelcome).welcome().zone(), "east");
  ann->see_standing("Cyd", {1, 0});
}

TEST_F(AcrossNodes, ANodeThatLosesOnlyTheDatabaseLetsGoAndItsPlayersPlayOn) {
  store::postgres::Database database({cluster.postgres.url()});
  const auto run = [&](const std::string& sql) { database.write([&] { database.execute(sql); }); };
  run("CREATE ROLE other LOGIN IN ROLE passerby");
  Server& d =
      cluster.start("d", folder.path(), {"PASSERBY_DATABASE=" + cluster.postgres.url() + "&user=other"});
  for (const char* zone : {"realm", "east"}) cluster.place(zone, "d");
  const auto cy = join("d", "Cyd");

  run("ALTER ROLE other NOLOGIN");
  run("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE usename = 'other'");
  d.await_log("lost the lease of east");
  EXPECT_EQ(cy->next(Message::kWelcome).welcome().zone(), "east");
  for (const char* word : {"once", "only"}) {
    cy->send(command::whisper("Bob", word));
    EXPECT_EQ(bob->next_chat(), word);
  }
  d.stop(SIGKILL);
}

TEST_F(AcrossNodes, AZoneThatANodeCannotStartGoesToAnother) {
  Server& d = cluster.start("d", folder.path(), {"PASSERBY_MAX_PLAYERS=100000"});
  ASSERT_EQ(d.ctl({"place", "east", "d"}).status, 0);
  d.await_log("cannot run east");
  EXPECT_EQ(ann->next(Message::kWelcome).welcome().zone(), "east");
  EXPECT_THAT(d.ctl({"ready"}).err, HasSubstr("degraded"));
}

TEST_F(AcrossNodes, ANodeWithOtherContentSaysSoAndHandsBackTheCharactersOfAMapThatItLacks) {
  const GameFolder other;
  write_market(other);
  other.map("east", {"..."}, {{"start", "start", {0, 0}}});
  other.map("vault", {"..."}, {});
  other.script("player", "");
  std::filesystem::remove(other.path("config/maps/west.tmj"));
  cluster.start("d", other.path()).await_log("a has different content");
  cluster["a"].await_log("d has different content");
  EXPECT_THAT(cluster["a"].ctl({"nodes"}).out, HasSubstr("the nodes have different content"));

  for (const char* node : {"a", "b", "c"}) cluster[node].stop(SIGKILL);
  RemotePlayer bob_again(cluster["d"].port());
  bob_again.log_in_by_ticket("Bob");
  EXPECT_EQ(bob_again.next(Message::kWelcome).welcome().zone(), "east");
}

TEST_F(AcrossNodes, PublicCopiesRunOnOtherNodesThanTheirMap) {
  folder.map("east", {"..."}, {{"start", "start", {0, 0}}}, {{"copy_players", "1"}, {"max_copies", "2"}});
  for (const char* node : {"a", "b", "c"}) ASSERT_EQ(cluster[node].ctl({"reload"}).status, 0);
  await("the copy to have a node", [&] { return !cluster.holder_of("#east#2", "a").empty(); });
  cluster.place("#east#2", "c");
  RemotePlayer cy(cluster["a"].port());
  cy.log_in_by_ticket("Cy");
  EXPECT_EQ(cy.next(Message::kWelcome).welcome().copy(), 2U);
  await("the other node to count them", [&] { return cluster["c"].figure("#east#2", "players") == 1; });
  cy.send(command::change_copy(1));
  EXPECT_EQ(cy.next(Message::kWelcome).welcome().copy(), 1U);
  cy.see("Ann");
}

TEST_F(AcrossNodes, OfTwoBuyersOnTwoNodesOneHasTheLot) {
  const auto order = [](RemotePlayer& player, const char* kind) {
    wire::ClientMessage message = command::custom(kind);
    message.mutable_custom()->add_values()->set_number_value(1);
    player.send(message);
  };
  const std::unique_ptr<RemotePlayer> cy = join("c", "Cy");
  for (const char* buyer : {"Ann", "Bob"})
    ASSERT_EQ(cluster["a"].ctl({"give", buyer, "gold", "77"}).status, 0);
  ASSERT_EQ(cluster["a"].ctl({"give", "Cy", "sword"}).status, 0);
  order(*cy, "offer");
  await("the lot", [&] { return cluster["b"].ctl({"row", "lots", "1"}).status == 0; });
  for (RemotePlayer* buyer : {ann.get(), bob.get()}) order(*buyer, "buy");
  EXPECT_EQ(cy->next(Message::kMailbox).mailbox().letters(0).items(0).count(), 77U);
  std::map<RemotePlayer*, std::string> bags{{ann.get(), ""}, {bob.get(), ""}};
  await("one to have the sword, and the other their gold", [&] {
    for (auto& [buyer, bag] : bags) {
      for (buyer->poll(); buyer->has_unread(Message::kInventory);) bag = buyer->next_inventory();
    }
    return std::set{bags[ann.get()], bags[bob.get()]} == std::set<std::string>{"gold 77", "sword 1"};
  });
  EXPECT_EQ(cluster["c"].ctl({"ledger"}).status, 0);
}

}  // namespace
}  // namespace passerby::test
