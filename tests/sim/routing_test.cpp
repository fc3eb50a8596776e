#include <gmock/gmock.h>

#include "support/local_world.hpp"

namespace passerby::test {
namespace {

constexpr std::int64_t budget = 2000;

/// Below the top five rows, a path must wind back and forth past pillars. At the top right is a walled cell.
Drawing maze() {
  Drawing rows = open_ground(120, 120);
  rows[0][116] = rows[1][116] = rows[2][116] = '#';
  rows[2].replace(116, 4, "####");
  rows[0][2] = rows[1][2] = '#';
  for (int y = 5; y < 118; y += 4) {
    rows[y].assign(120, '#');
    rows[y][y % 8 == 5 ? 119 : 0] = '.';
    for (int x = 2; x < 118; x += 2) rows[y + 2][x] = '#';
  }
  return rows;
}

class Routing : public testing::Test {
 protected:
  void start(const std::string& script, int npcs, Tile players_start) {
    std::vector<MapObject> objects{{"start", "", players_start}};
    for (int index = 0; index < npcs; ++index)
      objects.push_back({"npc", "Npc" + std::to_string(index), {index % 100 + 5, 3}, {{"script", "npc"}}});
    folder.script("npc", script);
    folder.settings(R"({"path_nodes_per_tick": )" + std::to_string(budget) + "}");
    folder.map("maze", maze(), objects);
    world = std::make_unique<LocalWorld>(folder);
    world->on_tick = [this](const std::string& zone, const sim::TickInput&) {
      const std::int64_t total = world->zone(zone).census().path_nodes;
      most_nodes = std::max(most_nodes, total - std::exchange(nodes, total));
    };
    ann = &world->join("Ann");
  }

  /// It counts its attempts in its hp.
  static constexpr const char* chaser = R"(.var ref
      look:  wait 1ms; find_player ref, "Ann"; iffail look
      chase: add hp, 1; walk ref.x, ref.y; iffail chase)";

  GameFolder folder;
  std::unique_ptr<LocalWorld> world;
  LocalPlayer* ann = nullptr;
  std::int64_t nodes = 0;
  std::int64_t most_nodes = 0;
};

TEST_F(Routing, FiveHundredWhoChaseAWalledInPlayerSearchNothingAndBackOff) {
  start(chaser, 500, {118, 0});
  world->step(200);
  const std::int64_t attempts = world->object("Npc499").hp;
  world->step(200);
  EXPECT_EQ(world->object("Npc499").hp - attempts, 5);
  EXPECT_EQ(nodes, 0);
  EXPECT_THAT(world->log, testing::IsEmpty());
}

TEST_F(Routing, FiveHundredLongSearchesKeepToTheBudgetAndHoldUpNoPlayer) {
  start("walk 5, 119", 500, {1, 0});
  world->step(5);
  ann->send(command::move(3, 0));
  world->step(2);
  EXPECT_NE(world->object("Ann").velocity, Vec{});
  world->until("an NPC to set off", [&] { return world->object("Npc0").velocity != Vec{}; });
  EXPECT_EQ(most_nodes, budget);
  EXPECT_GT(nodes, 2 * budget);
}

TEST_F(Routing, ALongSearchEndsAndItsRouteHoldsThoughADoorKeepsMoving) {
  start("again: block 60, 7; wait 1ms; unblock 60, 7; wait 1ms; jump again", 1, {0, 4});
  ann->send(command::move(5, 119));
  world->until("Ann to set off", [&] { return world->object("Ann").velocity != Vec{}; });
  EXPECT_GT(nodes, budget);
  const std::int64_t searched = nodes;
  world->step(50);
  EXPECT_EQ(nodes, searched);
  EXPECT_GE(world->object("Ann").position.x, 10 * one_tile);
}

TEST_F(Routing, AWallThatAppearsDuringASearchIsNotWalkedThrough) {
  start(R"(.on chat, shut; shut: wait 1ms; block 119, 5)", 1, {0, 4});
  ann->send(command::chat("now"));
  ann->send(command::move(5, 119));
  world->step(20);
  EXPECT_GT(nodes, budget);
  EXPECT_EQ(world->object("Ann").position, squares::centre_of({0, 4}));
}

}  // namespace
}  // namespace passerby::test
