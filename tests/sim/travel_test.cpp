#include <gtest/gtest.h>

#include "support/local_world.hpp"
#include "support/stored_characters.hpp"

namespace passerby::test {
namespace {

class Travel : public testing::Test {
 protected:
  LocalWorld& start(const std::string& settings = "{}") {
    folder.script("mage", ".on talk, cast; cast: teleport player, 30, 2; set player.hp, 7");
    folder.script("caller", R"(.on talk, call; call: signal_in "wilds", "Listener", hail, player.name, 3)");
    folder.script(
        "listener",
        R"(.var who; .var times; .on hail, hail, who, times; hail: print "{who} calls {times} times")");
    folder.map("town", open_ground(40, 5),
               {{"start", "square", {1, 1}},
                {"npc", "Mage", {1, 2}, {{"script", "mage"}}},
                {"npc", "Caller", {0, 1}, {{"script", "caller"}}},
                {"portal", "gate", {4, 1}, {{"map", "wilds"}, {"to", "gate"}}},
                {"portal", "well", {1, 4}, {{"to", "square"}}}});
    folder.map("wilds", open_ground(10, 10),
               {{"portal", "gate", {6, 6}, {{"map", "town"}, {"to", "square"}}},
                {"npc", "Listener", {0, 0}, {{"script", "listener"}}}});
    folder.settings(settings);
    return *(world_ = std::make_unique<LocalWorld>(folder));
  }

  GameFolder folder;

 private:
  std::unique_ptr<LocalWorld> world_;
};

TEST_F(Travel, ArrivingInsideAPortalDoesNotTriggerIt) {
  LocalWorld& world = start();
  LocalPlayer& ann = world.join("Ann");
  ann.send(command::move(4, 1));
  EXPECT_EQ(ann.next(Message::kWelcome).welcome().zone(), "wilds");
  ann.send(command::move(7, 6));
  ann.see_standing("Ann", {7, 6});
  EXPECT_EQ(ann.zone(), "wilds");
  EXPECT_EQ(world.zone("town").census().players, 0U);
  ann.send(command::move(6, 6));
  EXPECT_EQ(ann.next(Message::kWelcome).welcome().zone(), "town");
}

TEST_F(Travel, AFastPlayerDoesNotStepOverAPortal) {
  LocalPlayer& ann = start(R"({"walk_speed": 40})").join("Ann");
  ann.send(command::move(20, 1));
  EXPECT_EQ(ann.next(Message::kWelcome).welcome().zone(), "wilds");
}

TEST_F(Travel, MovesSentBeforeATeleportAreDiscarded) {
  LocalWorld& world = start();
  LocalPlayer& ann = world.join("Ann");
  const std::uint32_t old_epoch = ann.view.epoch();
  ann.send(command::move(0, 0, old_epoch));
  ann.talk_to("Mage");
  EXPECT_EQ(ann.next(Message::kTeleport).teleport().x(), 30.5);
  ann.send(command::move(1, 1, old_epoch));
  ann.send(command::steer(-1, 0, old_epoch));
  world.step(20);
  EXPECT_EQ(world.object("Ann").position, squares::centre_of({30, 2}));
  ann.send(command::move(31, 2, ann.view.epoch()));
  ann.see_standing("Ann", {31, 2});
}

TEST_F(Travel, MovesSentBeforeAPortalAreDiscarded) {
  LocalWorld& world = start();
  LocalPlayer& ann = world.join("Ann");
  ann.send(command::move(1, 4, ann.view.epoch()));
  const std::uint32_t epoch_in_town = ann.next(Message::kTeleport).teleport().epoch();
  ann.send(command::move(4, 1, epoch_in_town));
  ann.next(Message::kWelcome);
  ann.send(command::move(4, 1, epoch_in_town));
  world.step(20);
  EXPECT_EQ(world.object("Ann").position, squares::centre_of({6, 6}));
}

TEST_F(Travel, NobodyEntersTheNextZoneBeforeTheLastHasStoredThem) {
  LocalWorld& world = start();
  LocalPlayer& ann = world.join("Ann");
  LocalPlayer& bob = world.join("Bob");
  world.store_is_stalled = true;
  ann.send(command::move(4, 1));
  bob.send(command::move(9, 3));
  bob.see_standing("Bob", {9, 3});
  EXPECT_EQ(world.zone("town").census().players + world.zone("wilds").census().players, 1U);
  ann.send(command::look());
  EXPECT_EQ(ann.next_error(), "in_transit");
  world.store_is_stalled = false;
  ann.next(Message::kWelcome);
  EXPECT_EQ(world.stored("Ann").place().zone(), "wilds");
}

TEST_F(Travel, AFullZoneSendsATravellerBackAndTurnsALoginAway) {
  LocalWorld& world = start(R"({"max_players": 1})");
  LocalPlayer& ann = world.join("Ann");
  EXPECT_EQ(world.connect("Bob").next_error(), "zone_full");
  ann.send(command::move(4, 1));
  ann.next(Message::kWelcome);
  LocalPlayer& bob = world.join("Bob");
  bob.send(command::move(4, 1));
  const wire::Welcome back = bob.next(Message::kWelcome).welcome();
  EXPECT_EQ(back.zone(), "town");
  EXPECT_LT(back.x(), 4);
  EXPECT_TRUE(world.has_logged("max_players"));
}

TEST_F(Travel, TheLastOfSeveralLoginsTakesOverWithTheLatestState) {
  LocalWorld& world = start();
  LocalPlayer& first = world.join("Ann");
  world.store_is_stalled = true;
  first.talk_to("Mage");
  first.next(Message::kTeleport);
  LocalPlayer& second = world.connect("Ann");
  LocalPlayer& third = world.connect("Ann");
  EXPECT_EQ(first.next_error(), "replaced");
  EXPECT_EQ(second.next_error(), "replaced");
  world.step(100);
  EXPECT_FALSE(third.has_unread(Message::kWelcome));
  world.store_is_stalled = false;
  EXPECT_EQ(third.next(Message::kWelcome).welcome().x(), 30.5);
  EXPECT_EQ(world.object("Ann").hp, 7);
  EXPECT_EQ(world.zone("town").census().players, 1U);
}

TEST_F(Travel, ADisconnectAtAnyTickLeavesNobodyBehind) {
  LocalWorld& world = start();
  for (int ticks = 0; ticks < 30; ++ticks) {
    LocalPlayer& player = world.connect("Ann" + std::to_string(ticks));
    for (int tick = 0; tick < ticks; ++tick) {
      if (player.zone() == "town") player.send(command::move(4, 1));
      world.step();
    }
    player.disconnect();
    world.step(12);
    ASSERT_EQ(world.zone("town").census().players + world.zone("wilds").census().players, 0U) << ticks;
  }
  EXPECT_EQ(world.stored("Ann29").place().zone(), "wilds");
}

TEST_F(Travel, APositionIsStoredWithinTenSeconds) {
  LocalWorld& world = start();
  LocalPlayer& ann = world.join("Ann");
  world.step(30);
  ann.send(command::move(2, 1));
  world.step(200);
  EXPECT_EQ(sim::position_of(world.stored("Ann").place()), squares::centre_of({2, 1}));
}

TEST_F(Travel, ACharacterWhosePlaceIsGoneGoesToTheStart) {
  LocalWorld& world = start();
  for (const sim::Place& gone : {sim::Place{"atlantis", {}}, sim::Place{"wilds", {50'000, 0}}}) {
    world.join("Ann").disconnect();
    world.step(12);
    records::Character ann = world.stored("Ann");
    *ann.mutable_place() = sim::to_record(gone);
    overwrite(world.store(), ann);
    EXPECT_EQ(world.join("Ann").view.welcome().x(), 1.5);
    EXPECT_TRUE(world.has_logged("their place in '" + gone.zone + "' is gone"));
  }
}

TEST_F(Travel, ASignalReachesAnotherZone) {
  LocalWorld& world = start();
  world.join("Ann").talk_to("Caller");
  world.step(3);
  EXPECT_EQ(world.log, std::vector<std::string>{"Ann calls 3 times"});
}

}  // namespace
}  // namespace passerby::test
