#include <gmock/gmock.h>

#include "support/local_world.hpp"

namespace passerby::test {
namespace {

class Limits : public testing::Test {
 protected:
  LocalWorld& start(const std::string& script, const std::string& settings, std::size_t npcs = 1) {
    folder.script("main", script);
    folder.map("town", {"...#.", "...#.", "....."},
               std::vector<MapObject>(npcs, {"npc", "Bran", {1, 1}, {{"script", "main"}}}));
    folder.settings(settings);
    folder.write("config/items.json", R"({"apple": {"name": "Apple", "stack": 9}})");
    return *(world_ = std::make_unique<LocalWorld>(folder));
  }

  GameFolder folder;

 private:
  std::unique_ptr<LocalWorld> world_;
};

TEST_F(Limits, AQuotaRefusalIsSeenByTheScriptAndTheLog) {
  LocalWorld& world =
      start(R"(.var ref; .var n; more: spawn ref, "wolf"; iffail full; add n, 1; jump more; full: print n)",
            R"({"max_npcs": 10})");
  world.step();
  EXPECT_THAT(world.log, testing::ElementsAre(testing::HasSubstr("max_npcs"), "9"));
}

TEST_F(Limits, APlayerStillGetsInWhenScriptsHaveTakenAllTheMemory) {
  LocalWorld& world =
      start(R"(.var ref; more: spawn ref, "wolf"; iffail full; jump more; full: print "full")",
            R"({"zone_memory_mb": 1, "max_players": 10})");
  world.step();
  EXPECT_THAT(world.log, testing::ElementsAre(testing::HasSubstr("zone_memory_mb"), "full"));
  LocalPlayer& ann = world.join("Ann");
  ann.send(command::move(4, 0));
  ann.see_standing("Ann", {4, 0});
}

TEST_F(Limits, WhenTheTicksBudgetIsSpentFibersTakeTurns) {
  LocalWorld& world =
      start(".var n; more: set n, 0; spin: add n, 1; ifless n, 1000, spin; add hp, 1; wait 1ms; jump more",
            R"({"instructions_per_tick": 5000})", 9);
  world.step(30);
  for (const sim::ObjectReport& npc : world.zone("town").objects()) EXPECT_EQ(npc.hp, 110);
}

TEST_F(Limits, ASignalStormStopsAtTheQuotaAndPlayersCanStillTalk) {
  LocalWorld& world = start(R"(.on spawn, storm; .on storm, storm; .on talk, greet
                               storm: signal self, storm; iffail rest; jump storm
                               rest:  wait 1h; return
                               greet: say "Hello")",
                            R"({"max_fibers": 50})");
  LocalPlayer& ann = world.join("Ann");
  EXPECT_EQ(world.zone("town").census().fibers, 50U);
  ann.talk_to("Bran");
  EXPECT_EQ(ann.next_page().text(), "Hello");
}

TEST_F(Limits, ALeaversHandlerRunsThoughTheTicksBudgetIsSpent) {
  LocalWorld& world = start(R"(.var n; .on talk, greet; .on abandon, left
                               more:  set n, 0; spin: add n, 1; ifless n, 1000, spin; wait 1ms; jump more
                               greet: say "Hello"; return
                               left:  print player.name)",
                            R"({"instructions_per_tick": 1000})", 3);
  LocalPlayer& ann = world.join("Ann");
  ann.talk_to("Bran");
  ann.next_page();
  ann.disconnect();
  world.step(10);
  EXPECT_THAT(world.log, testing::ElementsAre("Ann"));
}

TEST_F(Limits, AllOfALeaversHandlersRunAtTheQuotaOfFibers) {
  const std::vector<std::string> names{"a", "b", "c"};
  for (const std::string& name : names) {
    folder.script("bye_" + name, ".on depart, go; .on logout, go; go: print \"bye " + name + "\"");
    folder.script("left_" + name, ".on abandon, go; go: print \"left " + name + "\"");
  }
  folder.script("player", R"(.include "bye_a"; .include "bye_b"; .include "bye_c")");
  LocalWorld& world = start(R"(.include "left_a"; .include "left_b"; .include "left_c"
                               .on chat, storm; .on storm, storm; .on talk, greet
                               storm: signal self, storm; iffail rest; jump storm
                               rest:  wait 1h; return
                               greet: say "Hello")",
                            R"({"max_fibers": 50, "max_players": 1, "player_script": "player"})");
  LocalPlayer& ann = world.join("Ann");
  ann.send(command::chat("go"));
  world.step(5);
  ASSERT_EQ(world.zone("town").census().fibers, 50U);
  ann.talk_to("Bran");
  ann.next_page();
  ann.disconnect();
  world.step(10);
  for (const std::string& name : names) {
    EXPECT_EQ(std::ranges::count(world.log, "left " + name), 1) << name;
    EXPECT_EQ(std::ranges::count(world.log, "bye " + name), 2) << name;
  }
}

TEST_F(Limits, ChurnLeavesThePoolAsItWas) {
  LocalWorld& world = start(R"(.var ref; .var n
                               ifnotequal name, "Bran", child
                               more: add n, 1; spawn ref, "a child with a long name, {n}", "main"; spawn_item ref, "apple", 1, 1s
                                     wait 1ms; jump more
                               child: walk 0, 0; despawn)",
                            "{}");
  world.step(200);
  const sim::Census before = world.zone("town").census();
  world.step(5000);
  const sim::Census after = world.zone("town").census();
  EXPECT_EQ(after.items, 20U);
  EXPECT_EQ(std::tie(after.npcs, after.fibers, after.pages.count),
            std::tie(before.npcs, before.fibers, before.pages.count));
}

TEST_F(Limits, AnItemIsSeenUntilItsLifetimeEnds) {
  LocalWorld& world = start(R"(.var ref; spawn_item ref, "apple", 3)", R"({"item_lifetime_s": 60})");
  LocalPlayer& ann = world.join("Ann");
  const wire::Entity pile = ann.see("Apple");
  EXPECT_EQ(pile.kind() + " " + pile.item() + " " + std::to_string(pile.count()), "item apple 3");
  ann.until("the apples to go", [&] { return !ann.view.find("Apple"); });
  EXPECT_EQ(ann.view.tick(), 1U + 60 * 20);
}

TEST_F(Limits, ANoisyScriptCannotFloodAPlayer) {
  LocalWorld& world =
      start(R"(.var n; .on talk, rant; rant: shout "blah blah blah"; add n, 1; ifless n, 10000, rant)", "{}");
  LocalPlayer& ann = world.join("Ann");
  ann.talk_to("Bran");
  while (!ann.has_unread(Message::kFarewell)) {
    const std::size_t before = ann.bytes_received;
    world.step();
    ASSERT_LT(ann.bytes_received - before, 65U << 10);
  }
  EXPECT_EQ(std::ranges::count(ann.unread, Message::kChat, &Message::body_case), 10'000);
}

}  // namespace
}  // namespace passerby::test
