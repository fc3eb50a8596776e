#include <gmock/gmock.h>

#include <csignal>
#include <nlohmann/json.hpp>

#include "support/cluster.hpp"
#include "support/game_folder.hpp"
#include "support/remote_player.hpp"

namespace passerby::test {

namespace {

using testing::HasSubstr;

/// Everything runs on the node "old", and Ann is connected to "new".
class Draining : public testing::Test {
 protected:
  void start(std::vector<std::string> environment_of_new = {}) {
    folder.script("sage", R"(.var number; .var zone.farewells; .on talk, ask
ask: add number, 1; say "Question {number}"; say "Answer {number}, after {zone.farewells} farewells")");
    folder.script("player",
                  R"(.var zone.farewells; .on depart, go; .receive enter, enter; .receive echo, echo, word
go:    add zone.farewells, 1; return
enter: enter_instance "cave", "start", 1000s, 100s; iffail done; return
echo:  send "echo", word
done:  return)");
    folder.script("punch", ".on cast, punch, foe; punch: damage foe, 1");
    folder.write("config/skills.json", R"({"melee": {"script": "punch", "cooldown": "100ms"}})");
    folder.write("config/npcs.json", R"({"dummy": {"hp": 10000}})");
    folder.settings(
        R"({"player_script": "player", "start_map": "town", "zone_memory_mb": 16, "max_players": 8,
                        "ticket_secret": ")" +
        std::string(ticket_secret) + "\"}");
    for (const char* map : {"town", "cave"}) {
      folder.map(map, {"..."},
                 {{"start", "start", {1, 0}},
                  {"npc", "Sage", {0, 0}, {{"script", "sage"}}},
                  {"npc", "Dummy", {2, 0}, {{"kind", "dummy"}}}});
    }
    cluster.start("old", folder.path());
    cluster.start("new", folder.path(), std::move(environment_of_new));
    for (const char* owner : {"realm", "town"}) cluster.place(owner, "old");
    ann = join("new", "Ann");
  }

  std::unique_ptr<RemotePlayer> join(const std::string& node, const std::string& name) {
    auto player = std::make_unique<RemotePlayer>(cluster[node].port());
    player->log_in_by_ticket(name);
    player->next(Message::kWelcome);
    return player;
  }

  /// Ann speaks all the while, and nothing that she says may be lost.
  void drain() {
    kill(cluster["old"].id(), SIGTERM);
    for (int word = 0; !cluster["old"].has_ended() || cluster.holder_of("realm", "new") != "new"; ++word) {
      wire::ClientMessage message = command::custom("echo");
      message.mutable_custom()->add_values()->set_number_value(word);
      ann->send(message);
      ASSERT_EQ(ann->next(Message::kCustom).custom().values(0).number_value(), word);
    }
    EXPECT_EQ(cluster["old"].wait(), 0);
  }

  GameFolder folder;
  Cluster cluster;
  std::unique_ptr<RemotePlayer> ann;
};

TEST_F(Draining, AConversationAndAFightGoOnAndOnlyTheNodesOwnClientsLeave) {
  start();
  const auto bob = join("old", "Bob");
  const auto cyd = join("new", "Cyd");
  ann->see("Bob");
  ann->send(command::talk(ann->see("Sage").id()));
  const wire::Dialogue question = ann->next_page();
  EXPECT_EQ(question.text(), "Question 1");
  const std::uint32_t dummy = cyd->see("Dummy").id();
  cyd->send(command::attack(dummy, true));
  cyd->next(Message::kHit);
  ASSERT_EQ(cluster["new"].ctl({"record", "on"}).status, 0);

  drain();
  ann->send(command::answer(question.prompt()));
  EXPECT_EQ(ann->next_page().text(), "Answer 1, after 1 farewells");
  EXPECT_FALSE(ann->view.find("Bob"));
  EXPECT_FALSE(ann->has_unread(Message::kWelcome));
  ann->unread.clear();
  EXPECT_EQ(ann->next(Message::kHit).hit().target(), dummy);
  EXPECT_THAT(cluster["new"].err(), HasSubstr("took over town, as it was"));

  const auto reports =
      nlohmann::json::parse(cluster["new"].ctl({"--json", "report", "Ann"}).out).at("reports");
  const Result replayed = passerby({"replay", reports.at(0).at("file"), "--trace", "Sage"});
  EXPECT_THAT(replayed.out, testing::ContainsRegex("Answer .*\nok: ")) << replayed.err;
}

TEST_F(Draining, AnInstanceOutlastsTheRealmsNodeAndCanBeComeBackTo) {
  start();
  ann->send(command::custom("enter"));
  EXPECT_TRUE(ann->next(Message::kWelcome).welcome().instance());
  cluster.place("#1", "old");
  const auto bob = join("old", "Bob");
  bob->send(command::custom("enter"));
  EXPECT_TRUE(bob->next(Message::kWelcome).welcome().instance());
  ann->send(command::talk(ann->see("Sage").id()));
  const wire::Dialogue question = ann->next_page();

  drain();
  const auto again = join("new", "Bob");
  EXPECT_TRUE(again->view.welcome().instance());
  ann->send(command::answer(question.prompt()));
  EXPECT_EQ(ann->next_page().text(), "Answer 1, after 0 farewells");
  EXPECT_FALSE(ann->has_unread(Message::kWelcome));
}

TEST_F(Draining, AnOperatorsLookIsAnsweredWhileTheZoneMoves) {
  start();
  for (const char* node : {"new", "old"}) {
    ASSERT_EQ(cluster["old"].ctl({"place", "town", node}).status, 0);
    do {
      const Result who = cluster["new"].ctl({"who"});
      ASSERT_THAT(who.out, HasSubstr("Ann")) << who.err;
    } while (cluster.holder_of("town", node) != node);
  }
}

TEST_F(Draining, ANodeWithOtherRulesStartsTheZoneAgainAndScriptsSeeEveryoneDepart) {
  start({"PASSERBY_VIEW_RADIUS=9"});
  EXPECT_EQ(cluster["old"].stop(SIGTERM), 0);
  EXPECT_EQ(ann->next(Message::kWelcome).welcome().zone(), "town");
  ann->send(command::talk(ann->see("Sage").id()));
  ann->send(command::answer(ann->next_page().prompt()));
  EXPECT_EQ(ann->next_page().text(), "Answer 1, after 1 farewells");
}

}  // namespace

}  // namespace passerby::test
