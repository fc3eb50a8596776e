#include <gmock/gmock.h>

#include "support/local_world.hpp"

namespace passerby::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

/// Bran runs amok when he is talked to, while Clock counts every tick.
class Runaway : public testing::Test {
 protected:
  void provoke(const std::string& script, const std::string& settings = "{}") {
    folder.script("bran", ".var ref; .on talk, greet\n" + script);
    folder.script("echo", ".on ping, ping\nping: signal \"Bran\", pong");
    folder.script("clock", ".on talk, greet\ntick: add hp, 1; wait 1ms; jump tick\ngreet: say hp");
    folder.settings(settings);
    folder.map("town", {"..."},
               {{"npc", "Bran", {0, 0}, {{"script", "bran"}}},
                {"npc", "Echo", {0, 0}, {{"script", "echo"}}},
                {"npc", "Clock", {0, 0}, {{"script", "clock"}}}});
    world = std::make_unique<LocalWorld>(folder);
    ann = &world->join("Ann");
    const std::int64_t count = world->object("Clock").hp;
    ann->talk_to("Bran");
    world->step(ticks);
    turns_missed = count + ticks - world->object("Clock").hp;
    EXPECT_TRUE(ann->has_unread(Message::kFarewell));
  }

  static constexpr int ticks = 40;
  GameFolder folder;
  std::unique_ptr<LocalWorld> world;
  LocalPlayer* ann = nullptr;
  std::int64_t turns_missed = 0;
};

TEST_F(Runaway, ALoopIsStopped) {
  provoke("greet: jump greet");
  EXPECT_THAT(world->log, Contains(HasSubstr("bran.npc:2:8: error: ran for 100000 instructions")));
  EXPECT_EQ(turns_missed, 0);
}

TEST_F(Runaway, RecursionIsStopped) {
  provoke("greet: call greet");
  EXPECT_THAT(world->log, Contains(HasSubstr("bran.npc:2:8: error: calls are nested more than")));
  EXPECT_EQ(turns_missed, 0);
}

TEST_F(Runaway, TwoThatTriggerEachOtherTakeTurnsAndAreNamed) {
  provoke(".on pong, greet\ngreet: signal \"Echo\", ping");
  EXPECT_THAT(world->log,
              testing::UnorderedElementsAre(HasSubstr("bran.npc:3:8: signals keep triggering each other"),
                                            HasSubstr("echo.npc:2:7: signals keep triggering each other")));
  EXPECT_EQ(turns_missed, 0);
}

TEST_F(Runaway, SignalsThatMultiplyAreStopped) {
  provoke(".on pong, greet\ngreet: signal \"Echo\", ping; signal \"Echo\", ping; signal \"Echo\", ping");
  EXPECT_THAT(
      world->log,
      Contains(testing::ContainsRegex("npc:[23]:[0-9]+: error: signals keep triggering more signals")));
  EXPECT_LT(world->log.size(), 10U);
  EXPECT_EQ(world->zone("town").census().fibers, 1U);
  EXPECT_EQ(turns_missed, 0);
}

TEST_F(Runaway, DeathsThatTriggerEachOtherTakeTurnsAndAreNamed) {
  provoke(".on died, greet\ngreet: spawn ref, \"Rat\"; on_death ref, died; kill ref");
  EXPECT_THAT(world->log, testing::ElementsAre(HasSubstr("bran.npc:3:46: signals keep triggering")));
  EXPECT_EQ(turns_missed, 0);
}

TEST_F(Runaway, ZonesThatSendAPlayerBackAndForthLetGo) {
  folder.script("player",
                R"(.on arrive, bounce; bounce: ifequal map, "a", to_b; teleport player, 0, 0, "a"; return
                             to_b: teleport player, 0, 0, "b")");
  folder.settings(R"({"player_script": "player"})");
  for (const char* name : {"a", "b"}) folder.map(name, {"."}, {});
  LocalWorld bouncy(folder);
  LocalPlayer& bo = bouncy.join("Bo");
  bouncy.until("a fault", [&] { return bouncy.has_logged("error: teleports keep triggering each other"); });
  bo.send(command::chat("free"));
  EXPECT_EQ(bo.next_chat(), "free");
}

TEST_F(Runaway, PagesThatAClientNeverAnswersDoNotPileUp) {
  provoke(".on chat, hear\ngreet: return\nhear: say \"What?\"");
  for (int line = 0; line < 100; ++line) ann->send(command::chat("hello"));
  world->step(2);
  EXPECT_THAT(world->log, testing::ElementsAre(HasSubstr("16 fibers wait to speak")));
  EXPECT_EQ(world->zone("town").census().fibers, 1U + 1 + 16);
}

TEST_F(Runaway, AConversationGoesFirstWhenFibersAreQueued) {
  provoke(R"(.var n; .on spin, spin
             greet: signal self, spin; add n, 1; ifless n, 200, greet; return
             spin: add n, 1; ifless n, 400, spin; set n, 0; wait 1ms; jump spin)",
          R"({"instructions_per_tick": 5000})");
  ASSERT_GT(turns_missed, ticks / 2);
  ann->talk_to("Clock");
  world->step();
  EXPECT_TRUE(ann->has_unread(Message::kDialogue));
}

}  // namespace
}  // namespace passerby::test
