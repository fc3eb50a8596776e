#include <malloc.h>

#include "sim/two_towns.hpp"

namespace passerby::test {
namespace {

using testing::ElementsAre;

class Instances : public TwoTowns {
 protected:
  Instances() {
    folder.script("idol", R"(.var zone.touches, 0; .var world.gold, 0; .on talk, touch; .on echo, echo
                             touch: add zone.touches, 1; add world.gold, 1; print "{map} {zone.touches}"; signal_in "cellar", "Idol", echo; return
                             echo:  add zone.touches, 10; print "{map} {zone.touches} {world.gold}")");
    const MapObject idol{"npc", "Idol", {1, 1}, {{"script", "idol"}}};
    folder.map("cave", open_ground(4, 4),
               {{"", "mouth", {0, 0}}, idol, {"portal", "", {3, 0}, {{"map", "cellar"}, {"to", "mouth"}}}});
    folder.map("cellar", open_ground(4, 4),
               {{"", "mouth", {0, 0}}, idol, {"portal", "", {3, 0}, {{"map", "inn"}, {"to", "door"}}}});
  }

  void enter(LocalPlayer* player, const std::string& times = "1h, 1m") {
    run_as(*player, R"(enter_party_instance ["cave", "cellar"], "mouth", )" + times +
                        R"(; iffail full; return; full: print "full")");
    world->step(16);
  }

  [[nodiscard]] std::size_t rooms_in_use() const {
    return std::ranges::count_if(world->zone_names(), [&](const std::string& name) {
      return records::address::is_room_name(name) && !world->zone(name).is_vacant();
    });
  }

  static bool is_back_in_the_field(const LocalPlayer* player) {
    const wire::Welcome& welcome = player->view.welcome();
    return welcome.zone() == "field" && !welcome.instance() && welcome.x() == 2.5;
  }
};

TEST_F(Instances, NamesVariablesAndPortalsResolveInsideTheCopy) {
  gather();
  form_party(bo, "Bo");
  for (LocalPlayer* player : {ann, bo, cy}) enter(player);
  EXPECT_EQ(rooms_in_use(), 4U);
  EXPECT_TRUE(ann->view.welcome().instance() && ann->view.find("Bo") && !ann->view.find("Cy"));
  for (LocalPlayer* player : {ann, bo, cy}) order(player, command::talk(player->see("Idol").id()));
  EXPECT_THAT(world->log,
              ElementsAre("cave 1", "cellar 10 0", "cave 2", "cellar 20 1", "cave 1", "cellar 10 2"));
  EXPECT_EQ(order(ann, command::drop("bone", 1)), "no_room");

  for (const char* next : {"cellar", "inn"}) {
    ann->send(command::move(3, 0));
    ann->until(next, [&] { return ann->view.welcome().zone() == next; });
    EXPECT_EQ(ann->view.welcome().instance(), std::string(next) == "cellar");
  }
  run_as(*ann, R"(announce_world "Hear ye")");
  EXPECT_EQ(cy->next(Message::kNotice).notice().text(), "Hear ye");
}

TEST_F(Instances, AtTheEndOfItsLifeItsPlayersComeOutWithAllTheyHave) {
  gather();
  enter(ann, "5s, 1m");
  run_as(*ann, R"(give "bone", 3)");
  world->step(74);
  EXPECT_TRUE(ann->view.welcome().instance());
  world->step(30);
  EXPECT_TRUE(is_back_in_the_field(ann));
  EXPECT_EQ(world->stored("Ann").bag().stacks(0).count(), 3U);
  EXPECT_EQ(rooms_in_use(), 0U);
}

TEST_F(Instances, OneThatIsLeftEmptyWaitsForItsIdleTimeAndThenFreesItsRooms) {
  gather(R"(, "max_rooms": 3)");
  enter(ann, "1h, 10s");
  order(ann, command::talk(ann->see("Idol").id()));
  enter(bo);
  EXPECT_EQ(times_logged("full"), 1);
  run_as(*ann, "leave_instance");
  world->step(150);
  EXPECT_TRUE(is_back_in_the_field(ann));
  enter(ann);
  order(ann, command::talk(ann->see("Idol").id()));
  EXPECT_EQ(times_logged("cave 2"), 1);

  run_as(*ann, "leave_instance");
  world->step(220);
  EXPECT_EQ(rooms_in_use(), 0U);
  enter(bo);
  order(bo, command::talk(bo->see("Idol").id()));
  EXPECT_EQ(times_logged("cave 1"), 2);
}

TEST_F(Instances, AfterACrashOfOneOfItsRoomsOrOfEverythingItsPlayersAreOutside) {
  gather();
  form_party(bo, "Bo");
  // First the empty room, and then theirs.
  for (const char* room : {"#2", "#1"}) {
    for (LocalPlayer* player : {ann, bo}) enter(player);
    world->crash_zone(room);
    world->step(20);
    EXPECT_TRUE(is_back_in_the_field(ann) && is_back_in_the_field(bo)) << room;
    EXPECT_EQ(rooms_in_use(), 0U);
  }
  enter(ann);
  world->crash();
  EXPECT_TRUE(is_back_in_the_field(&join("Ann")));
}

TEST_F(Instances, OneWhoIsSentInByAnAreaComesOutBeforeIt) {
  folder.script("door", R"(.on enter, go, area; go: enter_instance "cave", "mouth", 1s, 1s)");
  folder.map("yard", open_ground(8, 1),
             {{"", "gate", {0, 0}}, {"area", "door", {4, 0}, {{"script", "door"}}, 4, 1}});
  gather();
  run_as(*ann, R"(teleport_to self, "gate", "yard")");
  ann->until("the yard", [&] { return ann->zone() == "yard"; });
  ann->send(command::move(7, 0));
  ann->until("the cave", [&] { return ann->view.welcome().instance(); });
  ann->unread.clear();
  world->step(200);
  EXPECT_EQ(take_all(*ann, Message::kWelcome).size(), 1U);
  EXPECT_LT(ann->view.welcome().x(), 4);
}

TEST_F(Instances, OnePlayerCannotTakeUpEveryRoom) {
  gather(R"(, "chat_interval_ms": 0)");
  for (int parties = 0; parties < 8; ++parties) {
    form_party(bo, "Bo");
    enter(ann);
    ASSERT_TRUE(ann->view.welcome().instance());
    run_as(*ann, "leave_instance");
    order(bo, command::party("leave"));
  }
  EXPECT_EQ(rooms_in_use(), 4U * 2);
}

TEST_F(Instances, AReloadReachesThem) {
  gather();
  enter(ann);
  folder.script("idol", R"(.on talk, touch; touch: print "new")");
  world->reload(folder);
  order(ann, command::talk(ann->see("Idol").id()));
  EXPECT_THAT(world->log, ElementsAre("new"));
}

TEST_F(Instances, MakingAndDroppingAThousandLeavesMemoryFlat) {
  handlers = R"(.on arrive, arrive; return; arrive: close_instance; iffail outside; outside: return)";
  gather();
  enter(ann);
  const auto make_and_drop = [&](int count) {
    for (int made = 0; made < count; ++made) {
      ann->unread.clear();
      ann->send(command::custom("go"));
      ASSERT_TRUE(ann->next(Message::kWelcome).welcome().instance());
      world->until("the rooms to be free", [&] { return rooms_in_use() == 0 && is_back_in_the_field(ann); });
      world->step(4);
      bo->unread.clear();
      cy->unread.clear();
    }
  };
  world->step(20);
  make_and_drop(50);
  const std::size_t heap = mallinfo2().uordblks;
  make_and_drop(1000);
  // A room's pool has space for one zone, so none could have been made again had it kept a page.
  EXPECT_EQ(world->zone_names().size(), 4U + 2U);
  EXPECT_LE(mallinfo2().uordblks, heap + 16'000) << "16 bytes for each would show";
}

}  // namespace

}  // namespace passerby::test
