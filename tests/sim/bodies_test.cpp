#include <fmt/core.h>

#include "sim/two_towns.hpp"

namespace passerby::test {
namespace {

using testing::ElementsAre;

class Bodies : public TwoTowns {
 protected:
  [[nodiscard]] wire::Entity ann_to_bo() const { return bo->view.find("Ann").value(); }

  void expect_true_views() {
    for (LocalPlayer* player : {ann, bo}) {
      order(player, command::look());
      EXPECT_EQ(player->wrong_views, 0);
    }
  }
};

TEST_F(Bodies, OneFacesWhereOneWalkedOrTurnedAndStillDoesAtLogin) {
  gather();
  order(ann, command::move(2, 3));
  run_as(*ann, "print facing");
  order(ann, command::face(-180));
  EXPECT_EQ(ann_to_bo().facing(), 180U);
  run_as(*ann, "add facing, 45");
  ann->disconnect();
  bo->until("her to go", [&] { return !bo->view.find("Ann"); });
  ann = &join("Ann");
  EXPECT_EQ(bo->see("Ann").facing(), 225U);
  EXPECT_THAT(world->log, ElementsAre("90"));
}

TEST_F(Bodies, AShoveTakesItsTimeAndNoOrders) {
  gather();
  run_as(*ann, "shove self, 0, 5, 1s");
  ann->send(command::steer(-1, 0));
  world->step(8);
  EXPECT_TRUE(ann_to_bo().shoved());
  EXPECT_EQ(ann_to_bo().vx(), 5);
  ann->send(command::steer(0, 0));
  world->step(20);
  EXPECT_FALSE(ann_to_bo().shoved());
  EXPECT_EQ(ann_to_bo().x(), 7.5);
  expect_true_views();
}

TEST_F(Bodies, NoShoveGoesThroughAWallAtAnyAngleOrSpeed) {
  ground = {"########", "#....#..", "#....#..", "#...#...", "####....", "........"};
  draw({});
  handlers = R"(.on bump, ouch; ouch: print "bump"; return)";
  gather();
  int shoves = 0;
  for (int angle = 0; angle < 360; angle += 15) {
    for (const char* duration : {"0", "2s"}) {
      run_as(*ann, fmt::format("teleport self, 3, 2; wait 100ms; shove self, {}, 9, {}", angle, duration));
      world->step(45);
      const wire::Entity at = ann_to_bo();
      EXPECT_TRUE(at.x() >= 1 && at.y() >= 1 && at.x() < 5 && at.y() < 4) << angle;
      EXPECT_EQ(times_logged("bump"), ++shoves) << angle;
    }
  }
  expect_true_views();
}

TEST_F(Bodies, ADashWaitsAndTurnsAndAWalkGoesOnAfterAShove) {
  gather();
  run_as(*ann, "dash 90, 4, 200ms; print [x, y, facing]");
  world->step(10);
  EXPECT_THAT(world->log, ElementsAre("[2, 6, 90]"));
  ann->send(command::move(12, 6));
  run_as(*ann, "shove self, 270, 3, 200ms");
  bo->see_standing("Ann", {12, 6});
}

TEST_F(Bodies, OthersSeeALookAndWhatIsWornOverIt) {
  folder.write("config/items.json",
               R"({"bone": {"stack": 9}, "hat": {"equip": "head", "look": "hat#ff0000"}})");
  gather();
  run_as(*ann, R"(set look, ["body", "hair#102030"]; give "hat", 1)");
  order(ann, command::equip("hat"));
  EXPECT_THAT(ann_to_bo().figure().worn(), ElementsAre("hat#ff0000"));
  order(ann, command::unequip("head"));
  run_as(*ann, R"(set look, ["ghost"]; abort)");
  EXPECT_TRUE(ann_to_bo().figure().worn().empty());
  expect_true_views();
  world->crash();
  EXPECT_THAT(join("Ann").see("Ann").figure().look(), ElementsAre("body", "hair#102030"));
}

}  // namespace
}  // namespace passerby::test
