#include <fmt/core.h>

#include "sim/two_towns.hpp"

namespace passerby::test {
namespace {

using testing::ElementsAre;

class Homes : public TwoTowns {
 protected:
  Homes() {
    folder.map("hut", open_ground(6, 6), {{"", "mat", {0, 0}}});
    folder.script("chest",
                  R"(.var self.opened, 0; .on talk, open; open: add self.opened, 1; print self.opened)");
    handlers = ".var zone.paint, 0";
  }

  void enter(LocalPlayer* player, const std::string& key, const std::string& map = "hut") {
    take_all(*player, Message::kWelcome);
    run_as(*player, fmt::format(R"(enter_home "{}", "mat", {})", map, key));
    ASSERT_EQ(player->next(Message::kWelcome).welcome().zone(), map);
    world->step(4);
  }

  void furnish() {
    enter(ann, "1");
    run_as(
        *ann,
        R"(set zone.paint, 7; block 4, 4; spawn ref, "Chest", "chest", 1, 1; keep ref; spawn ref, "Moth")");
    order(ann, command::talk(ann->see("Chest").id()));
  }

  void expect_furnished(LocalPlayer* player) {
    world->log.clear();
    run_as(*player, "print zone.paint");
    order(player, command::talk(player->see("Chest").id()));
    EXPECT_THAT(world->log, ElementsAre("7", "2"));
    EXPECT_EQ(order(player, command::move(4, 4)), "unreachable");
  }
};

TEST_F(Homes, WhoeverIsSentToAKeyFindsThatHomeAndNoOther) {
  gather();
  furnish();
  enter(bo, "1");
  expect_furnished(bo);
  EXPECT_TRUE(bo->view.find("Ann"));

  enter(cy, R"("1")");
  world->log.clear();
  run_as(*cy, "print [home_key, zone.paint]");
  EXPECT_THAT(world->log, ElementsAre(R"(["1", 0])"));
  EXPECT_FALSE(cy->view.find("Ann") || cy->view.find("Chest"));
  EXPECT_EQ(order(cy, command::move(4, 4)), "");
}

TEST_F(Homes, OneThatStandsEmptyGivesUpItsRoomAndKeepsItsThings) {
  gather(R"(, "max_rooms": 1)");
  furnish();
  run_as(*ann, "leave_instance");
  world->step(20 * 70);
  enter(bo, "2");
  EXPECT_FALSE(bo->view.find("Chest"));
  run_as(*bo, "set zone.paint, 1; close_instance");
  world->step(20);
  enter(ann, "1");
  expect_furnished(ann);
  EXPECT_FALSE(ann->view.find("Moth"));
}

TEST_F(Homes, ItOutlastsACrash) {
  gather();
  furnish();
  world->crash();
  ann = &join("Ann");
  EXPECT_EQ(ann->view.welcome().zone(), "field");
  enter(ann, "1");
  expect_furnished(ann);
}

TEST_F(Homes, ItFollowsItsMapsNewName) {
  gather();
  furnish();
  std::filesystem::rename(folder.path("config/maps/hut.tmj"), folder.path("config/maps/lodge.tmj"));
  folder.write("config/renames.json", R"({"maps": {"hut": "lodge"}})");
  folder.script("player", "");
  world->crash_into(folder);
  ann = &join("Ann");
  enter(ann, "1", "lodge");
  expect_furnished(ann);
}

TEST_F(Homes, FurnitureIsInTheBagOrInTheHomeWheneverTheServerCrashes) {
  for (int moment = 0; moment < 24; ++moment) {
    gather();
    enter(ann, "1");
    run_as(*ann, R"(give "bone", 1)");
    world->step(4);
    int left = moment;
    world->on_moment = [&] {
      if (left-- == 0) world->crash();
    };
    run_as(*ann, R"(take "bone", 1; spawn ref, "Trophy"; keep ref)");
    world->until("the crash", [&] { return left < 0; });
    world->on_moment = nullptr;
    ann = &join("Ann");
    enter(ann, "1");
    EXPECT_EQ(world->stored("Ann").bag().stacks_size() + std::ssize(ann->view.all("npc")), 1) << moment;
  }
}

TEST_F(Homes, APetIsLeftThereAndFetchedAgain) {
  gather();
  enter(ann, "1");
  for (const char* code : {R"(spawn ref, "Cat"; adopt ref)", R"(find ref, "Cat"; disown ref; keep ref)",
                           R"(find ref, "Cat"; adopt ref)"}) {
    run_as(*ann, code);
    world->step(4);
    world->crash();
    ann = &join("Ann");
    enter(ann, "1");
    EXPECT_EQ(ann->view.all("npc").size(), 1U) << code;
  }
  EXPECT_TRUE(ann->see("Cat").has_master());
}

TEST_F(Homes, APublicMapKeepsNpcsTooUntilTheyAreDespawned) {
  gather();
  run_as(*ann, R"(spawn ref, "Oak"; keep ref; set ref.look, ["oak"]; spawn ref, "Elm"; keep ref)");
  run_as(*ann, R"(despawn "Elm")");
  world->step(4);
  world->crash();
  ann = &join("Ann");
  EXPECT_THAT(ann->see("Oak").figure().look(), ElementsAre("oak"));
  EXPECT_FALSE(ann->view.find("Elm"));
}

}  // namespace
}  // namespace passerby::test
