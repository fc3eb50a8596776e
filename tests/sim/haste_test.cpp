#include <fmt/core.h>
#include <gmock/gmock.h>

#include "sim/battlefield.hpp"

namespace passerby::test {
namespace {

using testing::ElementsAre;

/// The parameter is Ann's `speed`. At 1000, with the faster game, she covers 8 tiles in a tick.
class AtAnySpeed : public Battlefield, public testing::WithParamInterface<std::pair<int, int>> {
 protected:
  LocalPlayer& start_with(const std::vector<MapObject>& objects) {
    const auto [percent, tiles_per_second] = GetParam();
    folder.script("player",
                  fmt::format(R"(.on enter, entered, area; .on leave, left, area; .on chat, jump_back
                                                      set speed, {}; return
                                           entered:   print "+{{area}}"; return
                                           left:      print "-{{area}}"; return
                                           jump_back: teleport self, 2, 2)",
                              percent));
    folder.settings(fmt::format(R"({{"player_script": "player", "max_players": 2, "walk_speed": {}}})",
                                tiles_per_second));
    draw(objects);
    return start();
  }

  void walk(LocalPlayer& ann, Tile goal) {
    ann.send(command::move(goal.x, goal.y));
    come_to_rest();
  }

  void come_to_rest() {
    world->step();
    world->until("Ann to stop", [&] { return world->object("Ann").velocity == Vec{}; });
    world->step(10);
  }

  [[nodiscard]] Tile anns_tile() const { return squares::tile_of(world->object("Ann").position); }

  /// The only way from (2, 2) to (2, 4) is round the end of a wall, at (4, 3).
  void build_hairpin() { ground[3].replace(0, 4, "####"); }
};

TEST_P(AtAnySpeed, EveryWalkOverASmallAreaEntersAndLeavesIt) {
  LocalPlayer& ann = start_with({{"area", "mat", {8, 2}}});
  for (int walks = 0; walks < 8; ++walks) walk(ann, {walks % 2 == 0 ? 12 + walks : walks / 2, 2});
  EXPECT_EQ(times_logged("+mat"), 8);
  EXPECT_EQ(times_logged("-mat"), 8);
}

TEST_P(AtAnySpeed, AreasAreMetInOrderRoundCornersAndNotAcrossThem) {
  build_hairpin();
  LocalPlayer& ann = start_with({{"area", "last", {3, 4}},
                                 {"area", "in the wall", {2, 3}, {}, 2},
                                 {"area", "bend", {4, 3}},
                                 {"area", "first", {3, 2}}});
  walk(ann, {2, 4});
  EXPECT_THAT(world->log, ElementsAre("+first", "-first", "+bend", "-bend", "+last", "-last"));
}

TEST_P(AtAnySpeed, ACornerThatIsOnlyTouchedIsNotEntered) {
  LocalPlayer& ann = start_with({{"area", "beside", {4, 3}}, {"area", "on", {5, 5}}});
  walk(ann, {9, 9});
  EXPECT_THAT(world->log, ElementsAre("+on", "-on"));
}

TEST_P(AtAnySpeed, TheFirstPortalOnThePathEndsIt) {
  build_hairpin();
  LocalPlayer& ann = start_with({{"portal", "", {3, 4}, {{"x", "30"}, {"y", "9"}}},
                                 {"portal", "", {4, 3}, {{"x", "20"}, {"y", "9"}}},
                                 {"area", "before", {3, 2}},
                                 {"area", "after", {4, 4}}});
  walk(ann, {2, 4});
  EXPECT_EQ(anns_tile(), (Tile{20, 9}));
  EXPECT_THAT(world->log, ElementsAre("+before", "-before"));
}

TEST_P(AtAnySpeed, AnAreaThatTurnsAPlayerBackGuardsThePortalBehindIt) {
  folder.script("guard", ".on enter, caught; caught: teleport player, 2, 5");
  LocalPlayer& ann = start_with(
      {{"area", "ward", {8, 2}, {{"script", "guard"}}}, {"portal", "", {9, 2}, {{"x", "20"}, {"y", "9"}}}});
  walk(ann, {3, 2});
  walk(ann, {14, 2});
  EXPECT_EQ(anns_tile(), (Tile{2, 5}));
  EXPECT_THAT(world->log, ElementsAre("+ward", "-ward"));
}

TEST_P(AtAnySpeed, OneWhomAnAreaKillsMeetsNothingBehindIt) {
  folder.script("pit", ".on enter, caught; caught: kill player");
  LocalPlayer& ann = start_with({{"area", "pit", {8, 2}, {{"script", "pit"}}},
                                 {"area", "behind", {9, 2}},
                                 {"portal", "", {10, 2}, {{"x", "20"}, {"y", "9"}}}});
  walk(ann, {3, 2});
  walk(ann, {14, 2});
  EXPECT_LT(anns_tile().x, 9);
  EXPECT_EQ(times_logged("+behind"), 0);
}

TEST_P(AtAnySpeed, SteeringReachesAPortalAtTheEdgeOfTheMap) {
  LocalPlayer& ann = start_with({{"portal", "", {39, 2}, {{"x", "20"}, {"y", "9"}}}});
  ann.send(command::steer(1, 0));
  come_to_rest();
  EXPECT_EQ(anns_tile(), (Tile{20, 9}));
}

TEST_P(AtAnySpeed, SteeringSlidesAlongAWallThroughWhatLiesThere) {
  LocalPlayer& ann = start_with({{"area", "nook", {4, 0}}});
  ann.send(command::steer(1, -1));
  come_to_rest();
  EXPECT_EQ(anns_tile(), (Tile{39, 0}));
  EXPECT_THAT(world->log, ElementsAre("+nook", "-nook"));
}

TEST_P(AtAnySpeed, ATeleportMeetsNothingOnTheWay) {
  LocalPlayer& ann = start_with({{"area", "mat", {8, 2}}});
  walk(ann, {20, 2});
  ann.send(command::chat("back"));
  come_to_rest();
  EXPECT_THAT(world->log, ElementsAre("+mat", "-mat"));
}

TEST_P(AtAnySpeed, ATeleportByAnImpactAtACornerMeetsNothingOnTheWay) {
  build_hairpin();
  folder.script("banish", ".on impact, hit, foe; hit: teleport foe, 30, 4");
  folder.write("config/projectiles.json", R"({"arrow": {"script": "banish", "speed": 0.25, "range": 1}})");
  folder.script("trap", R"(set team, "traps"; fire "arrow", 0)");
  LocalPlayer& ann =
      start_with({{"npc", "Trap", {4, 3}, {{"script", "trap"}}}, {"area", "strip", {20, 0}, {}, 1, 12}});
  walk(ann, {2, 4});
  EXPECT_EQ(anns_tile(), (Tile{30, 4}));
  EXPECT_THAT(world->log, testing::IsEmpty());
}

constexpr const char* sentry = R"(.on see, seen, who; .on lose_sight, lost, who; .on chat, dash
          set base_sight, 1; set team, "watch"; return
    seen: print "see"; return
    lost: print "lose"; return
    dash: set speed, player.speed; walk 0, 2; walk 39, 2)";

TEST_P(AtAnySpeed, ASentrySeesEachWhoRunsPastOnce) {
  folder.script("sentry", sentry);
  LocalPlayer& ann = start_with({{"npc", "Sentry", {13, 2}, {{"script", "sentry"}}}});
  for (const int x : {38, 0, 27}) walk(ann, {x, 2});
  EXPECT_THAT(world->log, ElementsAre("see", "lose", "see", "lose", "see", "lose"));
}

TEST_P(AtAnySpeed, ASentryWhoRunsPastSeesToo) {
  folder.script("sentry", sentry);
  LocalPlayer& ann = start_with({{"npc", "Sentry", {13, 2}, {{"script", "sentry"}}}});
  ann.send(command::chat("run"));
  world->until("the end", [&] { return squares::tile_of(world->object("Sentry").position).x == 39; });
  world->step(10);
  EXPECT_THAT(world->log, testing::Contains("see"));
  EXPECT_EQ(world->log.back(), "lose");
}

TEST_P(AtAnySpeed, WhoeverRunsThroughAProjectileAtACornerIsHit) {
  build_hairpin();
  folder.write("config/projectiles.json", R"({"arrow": {"script": "strike", "speed": 0.25, "range": 1}})");
  folder.script("trap", R"(set team, "traps"; fire "arrow", 0)");
  LocalPlayer& ann = start_with({{"npc", "Trap", {4, 3}, {{"script", "trap"}}}});
  walk(ann, {2, 4});
  EXPECT_EQ(hp_of("Ann"), 99);
}

INSTANTIATE_TEST_SUITE_P(Haste, AtAnySpeed,
                         testing::Values(std::pair(100, 4), std::pair(800, 4), std::pair(1000, 16)));

}  // namespace
}  // namespace passerby::test
