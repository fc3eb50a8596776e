#include "sim/two_towns.hpp"

namespace passerby::test {
namespace {

using testing::ElementsAre;

class Companions : public TwoTowns {
 protected:
  Companions() {
    folder.write("config/npcs.json", kinds);
    folder.script("dog", R"(.var self.tricks, 0; .var foe
      .on spawn, born; .on reappear, back; .on talk, learn; .on help, bite, foe
      born:  print "born"; return
      back:  print "{name} in {map} with {self.tricks} tricks, {hp} hp, for {master.name}"; return
      learn: add self.tricks, 1; return
      bite:  damage foe, 100)");
    draw({});
  }

  void give_ann_a_dog() {
    run_as(*ann, R"(spawn_kind ref, "dog"; set ref.name, "Rex"; set ref.hp, 7; adopt ref)");
    order(ann, command::talk(ann->see("Rex").id()));
    world->log.clear();
  }

  void log_ann_out() {
    ann->disconnect();
    bo->until("her to go", [&] { return !bo->view.find("Ann"); });
    world->step(10);
  }

  static constexpr const char* kinds = R"({"dog": {"name": "Dog", "hp": 20, "script": "dog"},
    "rat": {"name": "Rat", "hp": 50, "team": "vermin", "loot": [{"item": "bone"}]}})";
};

TEST_F(Companions, OneGoesWhereItsMasterGoesWithItsState) {
  gather();
  give_ann_a_dog();
  EXPECT_EQ(bo->see("Rex").master(), bo->see("Ann").id());
  go_to_the_inn(ann);
  EXPECT_EQ(ann->see("Rex").master(), ann->view.welcome().id());
  world->step(4);
  EXPECT_FALSE(bo->view.find("Rex"));
  EXPECT_THAT(world->log, ElementsAre("Rex in inn with 1 tricks, 7 hp, for Ann"));
}

TEST_F(Companions, ItIsBackAtLoginAndAfterACrash) {
  gather();
  give_ann_a_dog();
  log_ann_out();
  EXPECT_FALSE(bo->view.find("Rex"));
  join("Ann").see("Rex");
  world->crash();
  ann = &join("Ann");
  EXPECT_EQ(ann->view.all("npc").size(), 1U);
  EXPECT_EQ(times_logged("Rex in field with 1 tricks, 7 hp, for Ann"), 2);
}

TEST_F(Companions, ACrashAtAnyMomentOfAJourneyLeavesExactlyOne) {
  for (int moment = 0; moment < 60; moment += 3) {
    gather();
    give_ann_a_dog();
    int left = moment;
    world->on_moment = [&] {
      if (left-- == 0) world->crash();
    };
    run_as(*ann, R"(teleport_to self, "door", "inn")");
    world->until("the crash", [&] { return left < 0; });
    world->on_moment = nullptr;
    EXPECT_EQ(join("Ann").view.all("npc").size(), 1U) << moment;
    EXPECT_EQ(world->stored("Ann").companions_size(), 1) << moment;
  }
}

TEST_F(Companions, ItsKillIsItsMastersWithTheLoot) {
  handlers = R"(.on kill, note, victim; note: print "{name} killed {victim.name}"; return)";
  gather();
  give_ann_a_dog();
  run_as(*ann, R"(spawn_kind ref, "rat"; damage self, 1, ref)");
  const std::uint32_t bone = bo->see("bone").id();
  world->step(2);
  EXPECT_THAT(world->log, ElementsAre("Ann killed Rat"));
  EXPECT_EQ(order(bo, command::pickup(bone)), "not_yours");
  EXPECT_EQ(order(ann, command::pickup(bone)), "");
}

TEST_F(Companions, ItIsAsSafeFromPlayersAsItsMaster) {
  gather();
  give_ann_a_dog();
  EXPECT_EQ(order(bo, command::attack(bo->see("Rex").id())), "protected");
  run_as(*bo, R"(find ref, "Rex"; adopt ref; iffail no; return; no: print "taken")");
  EXPECT_THAT(world->log, ElementsAre("taken"));
}

TEST_F(Companions, OneThatDiesOrIsDisownedDoesNotComeBack) {
  gather();
  give_ann_a_dog();
  run_as(*ann, R"(spawn_kind ref, "dog"; adopt ref; wait 100ms; disown ref; find ref, "Rex"; kill ref)");
  world->step(10);
  log_ann_out();
  EXPECT_EQ(world->stored("Ann").companions_size(), 0);
  EXPECT_FALSE(bo->see("Dog").has_master());
}

TEST_F(Companions, AnAdoptionIsUndoneWithItsRun) {
  gather();
  run_as(*ann, R"(spawn_kind ref, "dog"; wait 100ms; adopt ref; abort)");
  world->step(10);
  log_ann_out();
  EXPECT_FALSE(bo->see("Dog").has_master());
}

TEST_F(Companions, OneWhoseKindIsGoneWaitsForItToReturn) {
  gather();
  give_ann_a_dog();
  folder.write("config/npcs.json", "{}");
  folder.script("player", "");
  world->reload(folder);
  world->step(4);
  log_ann_out();
  ann = &join("Ann");
  EXPECT_FALSE(ann->view.find("Rex"));
  folder.write("config/npcs.json", kinds);
  world->reload(folder);
  ann->see("Rex");
  EXPECT_EQ(times_logged("Rex in field with 1 tricks, 7 hp, for Ann"), 1);
}

TEST_F(Companions, APlayerHasSixteenAtMost) {
  gather();
  run_as(*ann, R"(spawn ref, "Gnat"; adopt ref; iffail full; add n, 1; jump go; full: print n)");
  EXPECT_THAT(world->log, ElementsAre("16"));
}

}  // namespace
}  // namespace passerby::test
