#include <csignal>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "support/game_folder.hpp"
#include "support/remote_player.hpp"
#include "support/server.hpp"

namespace passerby::test {
namespace {

/// A copy of the sample game, with quicker feet to keep the tests short.
class SampleGameHunt : public testing::Test {
 protected:
  void SetUp() override {
    for (const char* part : {"config", "scripts"})
      std::filesystem::copy(source_dir() / part, folder.path(part), std::filesystem::copy_options::recursive);
    // The daemon's seed is not ours to choose, so the pack must neither be able to win nor to run away.
    auto kinds = nlohmann::json::parse(read_file(folder.path("config/npcs.json")), nullptr, true, true);
    kinds["wolf"]["stats"]["attack"] = 1;
    kinds["wolf"]["personalities"] = {"fierce"};
    folder.write("config/npcs.json", kinds.dump());
    server.emplace(folder.path(), data.path(), std::vector<std::string>{"PASSERBY_WALK_SPEED=16"});
  }

  void TearDown() override {
    EXPECT_EQ(server->stop(SIGTERM), 0);
    EXPECT_THAT(server->err(), testing::Not(testing::HasSubstr("error")));
  }

  static void walk_to_the_den(RemotePlayer& hunter) {
    hunter.sign_up("Ann");
    hunter.send(command::move(31, 10));
    hunter.until("the wilds", [&] { return hunter.view.welcome().zone() == "wilds"; });
    hunter.send(command::move(39, 8));
    hunter.until("a bite", [&] { return hunter.has_unread(Message::kHit); });
  }

  /// The next blow that the hunter strikes.
  static wire::Hit next_blow(RemotePlayer& hunter) {
    while (true) {
      if (wire::Hit hit = hunter.next(Message::kHit).hit(); hit.source() == hunter.view.welcome().id())
        return hit;
    }
  }

  void set_formula(const std::string& amount) const {
    folder.script("rules/damage",
                  R"(.param power, 0; .param status, ""; .on cast, strike, foe; .on impact, strike, foe
                                     strike: damage foe, )" +
                      amount);
  }

  GameFolder folder;
  TempDir data;
  std::optional<Server> server;
};

TEST_F(SampleGameHunt, ABotKillsAWolfLootsItAndGainsALevel) {
  RemotePlayer ann(server->port());
  walk_to_the_den(ann);
  ann.send(command::attack(ann.next(Message::kHit).hit().source(), true));
  EXPECT_EQ(ann.next(Message::kDeath).death().killer(), ann.view.welcome().id());
  std::erase_if(ann.unread,
                [](const Message& each) { return each.notice().text().starts_with("Type /create"); });
  EXPECT_EQ(ann.next(Message::kNotice).notice().text(), "You have reached level 2.");
  ann.send(command::pickup(ann.see("Pelt").id()));
  while (ann.next_inventory() != "pelt 1") continue;
  ann.until("the level to show", [&] { return ann.view.self()->vitals().stats(0).value() == 2; });
}

TEST_F(SampleGameHunt, AnEditToTheDamageFormulaTakesEffectInTheMiddleOfAFight) {
  set_formula("0");
  await("the first reload", [&] { return server->figure("reloads") == 1; });
  RemotePlayer ann(server->port(), wire::Form::json);
  walk_to_the_den(ann);
  ann.send(command::attack(ann.next(Message::kHit).hit().source(), true));
  EXPECT_EQ(next_blow(ann).amount(), 0);
  set_formula("level");
  while (next_blow(ann).amount() == 0) continue;
  EXPECT_EQ(next_blow(ann).amount(), 1);
}

TEST_F(SampleGameHunt, ADroppedConnectionLeavesTheBodyAndANewOneTakesItUp) {
  std::optional<RemotePlayer> first(server->port());
  walk_to_the_den(*first);
  const std::uint32_t body = first->view.welcome().id();
  first.reset();
  await("the connection to end", [&] { return server->err().find("left") != std::string::npos; });

  RemotePlayer second(server->port());
  EXPECT_EQ(second.log_in("Ann").id(), body);
  second.send(command::attack(second.next(Message::kHit).hit().source(), true));
  EXPECT_GT(next_blow(second).amount(), 0);
}

}  // namespace

}  // namespace passerby::test
