#include <gtest/gtest.h>

#include <cmath>

#include "support/local_world.hpp"

namespace passerby::test {
namespace {

class Walking : public testing::Test {
 protected:
  LocalPlayer& start(const Drawing& drawing, Tile at, const std::string& settings = "{}") {
    folder.map("field", drawing, {{"start", "start", at}});
    folder.settings(settings);
    world = std::make_unique<LocalWorld>(folder);
    return world->join("Ann");
  }

  [[nodiscard]] Vec position() const { return world->object("Ann").position; }

  /// Steps once, and fails the test if the step entered a wall or cut a corner.
  void careful_step() {
    const world::Terrain& terrain = world->content().maps.at("field").terrain;
    const Tile from = squares::tile_of(position());
    world->step();
    const Tile to = squares::tile_of(position());
    ASSERT_TRUE(terrain.is_open(to) && terrain.is_open(Tile{from.x, to.y}) &&
                terrain.is_open(Tile{to.x, from.y}));
  }

  int ticks_to_reach(LocalPlayer& player, Tile goal) {
    player.send(command::move(goal.x, goal.y));
    int ticks = 0;
    for (; position() != squares::centre_of(goal) && ticks < 2000; ++ticks) careful_step();
    return ticks;
  }

  GameFolder folder;
  std::unique_ptr<LocalWorld> world;
};

TEST_F(Walking, ADiagonalTakesRootTwoAsLong) {
  LocalPlayer& ann = start(open_ground(41, 41), {0, 40});
  EXPECT_EQ(ticks_to_reach(ann, {0, 0}), 200);
  EXPECT_NEAR(ticks_to_reach(ann, {40, 40}), 200 * std::sqrt(2), 1.5);
}

TEST_F(Walking, SteeringIsAsFastInEveryDirection) {
  LocalPlayer& ann = start(open_ground(60, 60), {30, 30});
  for (const Tile direction : {Tile{1, 0}, {1, 1}, {-3, 7}, {INT32_MIN, INT32_MIN}}) {
    const Vec from = position();
    ann.send(command::steer(direction.x, direction.y));
    world->step(20);
    EXPECT_NEAR(distance(from, position()), 4000, 15);
  }
}

TEST_F(Walking, NobodySlipsBetweenTwoWallsThatTouchAtACorner) {
  LocalPlayer& ann = start({".#", "#."}, {0, 0});
  ann.send(command::move(1, 1));
  EXPECT_EQ(ann.next_error(), "unreachable");
  ann.send(command::steer(1, 1));
  world->step(40);
  EXPECT_EQ(squares::tile_of(position()), (Tile{0, 0}));
  EXPECT_EQ(world->object("Ann").velocity, Vec{});
}

TEST_F(Walking, ACornerIsWalkedRoundAndTurningTakesNoTime) {
  LocalPlayer& ann = start({".#", ".."}, {0, 0});
  EXPECT_EQ(ticks_to_reach(ann, {1, 1}), 10);
}

TEST_F(Walking, NpcsKeepTheSameCornerRule) {
  folder.script(
      "walker",
      "walk 1, 1; iffail no; print \"through\"; return; no: steer 1, 1; wait 2s; print \"at {x}, {y}\"");
  folder.map("field", {".#", "#."}, {{"npc", "Bran", {0, 0}, {{"script", "walker"}}}});
  world = std::make_unique<LocalWorld>(folder);
  world->step(50);
  EXPECT_EQ(world->log, std::vector<std::string>{"at 0, 0"});
}

TEST_F(Walking, SteeringSlidesAlongAWall) {
  LocalPlayer& ann = start({"......", "######"}, {0, 0});
  ann.send(command::steer(1, 1));
  world->step(100);
  EXPECT_EQ(squares::tile_of(position()), (Tile{5, 0}));
}

TEST_F(Walking, NoMixOfOrdersCutsACornerOrGainsSpeed) {
  LocalPlayer& ann =
      start({"..#.....#.", ".#..#.#...", "...#....#.", "#....#....", "..#.#..#.#", ".........."}, {0, 0});
  Random random(Seed{9});
  const auto any = [&](int low, int high) { return static_cast<int>(random.between(low, high)); };
  for (int tick = 0; tick < 5000; ++tick) {
    if (any(0, 6) == 0)
      ann.send(any(0, 1) == 0 ? command::move(any(0, 9), any(0, 5)) : command::steer(any(-3, 3), any(-3, 3)));
    const Vec from = position();
    ASSERT_NO_FATAL_FAILURE(careful_step());
    ASSERT_LE(distance(from, position()), 202);
  }
}

TEST_F(Walking, ALongSearchGoesOnOverTicks) {
  LocalPlayer& ann = start({".#...", ".#.#.", "...#."}, {0, 0}, R"({"path_nodes_per_tick": 1})");
  const int ticks = ticks_to_reach(ann, {4, 2});
  EXPECT_GT(ticks, 52);
  EXPECT_LT(ticks, 70);
}

TEST_F(Walking, AStraightWalkIsTwoUpdates) {
  LocalPlayer& ann = start(open_ground(41, 1), {0, 0});
  ann.unread.clear();
  ticks_to_reach(ann, {40, 0});
  world->step(20);
  EXPECT_EQ(ann.unread.size(), 2U);
}

TEST_F(Walking, AnUnreachableGoalDoesNotStopTheWalk) {
  LocalPlayer& ann = start({"....#"}, {0, 0});
  ann.send(command::move(3, 0));
  for (const int x : {4, -1, INT32_MAX}) {
    ann.send(command::move(x, 0));
    EXPECT_EQ(ann.next_error(), "unreachable");
  }
  ann.see_standing("Ann", {3, 0});
}

}  // namespace
}  // namespace passerby::test
