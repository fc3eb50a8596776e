#include "sim/battlefield.hpp"
#include "support/paths.hpp"

namespace passerby::test {
namespace {

using testing::ElementsAre;

constexpr int ticks_in_a_minute = 1200;

/// Nobody is in the field, where Bran runs a script. Players start in the inn.
class Sleeping : public Battlefield {
 protected:
  void open(const std::string& brans_script, bool may_sleep = true,
            const std::map<std::string, std::string>& properties = {},
            std::map<std::string, std::string> spawn = {}) {
    spawn.insert({{"kind", "rat"}, {"count", "1"}, {"respawn", "7s"}});
    folder.script("bran", brans_script);
    folder.settings(R"({"player_script": "player", "max_players": 50, "start_map": "inn"})");
    folder.map("inn", open_ground(4, 4), {});
    draw({{"npc", "Bran", {9, 5}, {{"script", "bran"}}}, {"spawn", "", {30, 5}, spawn}}, properties);
    world.emplace(folder);
    world->lets_zones_sleep = may_sleep;
  }

  /// In the second and third minute.
  int ticks_for(const std::string& brans_script, const std::map<std::string, std::string>& properties = {}) {
    open(brans_script, true, properties);
    world->step(ticks_in_a_minute);
    world->ticks_taken.clear();
    world->step(2 * ticks_in_a_minute);
    return world->ticks_taken["field"];
  }
};

TEST_F(Sleeping, StrollingTakesNoTicks) {
  for (const char* script :
       {"", "again: wander 3; wait 2s; jump again",
        ".var who; .var self.met; again: wander 3; nearest_player who, 5; iffail again; add self.met, 1; "
        "print who.name; jump again",
        R"(again: call stroll; jump again; .routine stroll; shout "Hum"; wait 1s; return)"})
    EXPECT_EQ(ticks_for(script), 0) << script;
}

TEST_F(Sleeping, TheSampleGamesEmptyMapsSleep) {
  Diagnostics diagnostics;
  LocalWorld sample(
      std::make_shared<content::Game>(content::load_game(source_dir(), {}, diagnostics).value()), Seed{1});
  sample.lets_zones_sleep = true;
  sample.step(ticks_in_a_minute);
  sample.ticks_taken.clear();
  sample.step(3 * ticks_in_a_minute);
  for (const auto& [zone, ticks] : sample.ticks_taken) EXPECT_LT(ticks, ticks_in_a_minute / 2) << zone;
}

TEST_F(Sleeping, AScriptOrAMapCanStayAwake) {
  EXPECT_EQ(ticks_for("", {{"awake", "true"}}), 2 * ticks_in_a_minute);
  EXPECT_NEAR(ticks_for("stay_awake 2m"), ticks_in_a_minute, 2);
}

TEST_F(Sleeping, WhatCouldBeNoticedHappensAtTheSameTick) {
  for (
      const char* script :
      {R"(again: wait 17s; print time.ms; jump again)",
       R"(.var self.n; .on look, look; start_timer look, 150s; again: wait 7s; add self.n, 1; jump again; look: print self.n)",
       R"(.var zone.n; .on look, look; start_timer look, 150s; again: wait 7s; add zone.n, 1; jump again; look: print zone.n)",
       R"(.on ring, ring; again: wait 31s; signal_in "field", "Bran", ring; jump again; ring: print time.ms)",
       R"(.on ring, ring; repeat_timer ring, 55s; return; ring: print time.ms)",
       R"(.at "*:*", chime; return; chime: print "{time.minute} {time.second} {time.ms}")",
       R"(.on look, look; start_timer look, 1m; wait 20s; walk 30, 9; return; look: print x)",
       R"(wait 20s; steer 1, 0; wait 3s; steer 0, 0; print x)",
       R"(.var it; wait 5s; kill "Rat"; wait 6950ms; find it, "Rat"; iffail gone; return; gone: wait 50ms; find it, "Rat"; print time.ms)",
       R"(.var it; spawn_item it, "bone", 1, 40s; wait 39s; print it.count; wait 2s; ifexists it, lies; print "gone"; lies: return)",
       R"(set team, "folk"; wait 20s; add_status self, "poisoned"; set mana, 0; wait 1m; print "{hp} {mana}")",
       R"(wait 20s; cast "stab", self; iffail on; on: wait 1m; ifready "stab", ready; return; ready: print time.ms)"}) {
    const auto log_if = [&](bool may_sleep) {
      open(script, may_sleep);
      world->step(3 * ticks_in_a_minute);
      return world->log;
    };
    const std::vector<std::string> awake = log_if(false);
    EXPECT_FALSE(awake.empty()) << script;
    EXPECT_EQ(log_if(true), awake) << script;
    EXPECT_LT(world->ticks_taken["field"], ticks_in_a_minute) << script;
  }
}

TEST_F(Sleeping, AGuardFindsAnEnemyWhoAppearsBetweenHisLooks) {
  open(R"(.var it; .on come, come; set team, "folk"; start_timer come, 32s
again: wait 10s; nearest_enemy it, 4; iffail again; print it.name; return
come: find it, "Rat"; teleport it, 10, 5)");
  world->step(ticks_in_a_minute);
  EXPECT_THAT(world->log, ElementsAre("Rat"));
}

TEST_F(Sleeping, AnNpcThatRespawnsHearsOfNoMinuteInWhichItWasDead) {
  const auto chimes_if = [&](bool may_sleep) {
    folder.script("ringer", R"(.at "*:*", chime; return; chime: print "{time.minute} {time.second}")");
    open(R"(wait 5s; kill "Rat")", may_sleep, {}, {{"script", "ringer"}, {"respawn", "140s"}});
    world->step(4 * ticks_in_a_minute);
    return world->log;
  };
  const std::vector<std::string> awake = chimes_if(false);
  EXPECT_THAT(awake, testing::Contains("3 0"));
  EXPECT_EQ(chimes_if(true), awake);
}

TEST_F(Sleeping, RepeatedFaultsAreSummedUpOnTime) {
  faults_are_meant = true;
  open(
      ".on fail, fail; .on again, fail; start_timer fail, 1s; start_timer again, 2s; return; fail: div hp, "
      "0");
  world->step(ticks_in_a_minute);
  EXPECT_THAT(world->log, testing::Contains(testing::HasSubstr("(1 more time)")));
}

TEST_F(Sleeping, AVisitorOrAReloadWakesItAndStrollersWalkOn) {
  open("again: walk 9, 9; wait 10s; walk 9, 1; wait 10s; jump again");
  world->step(ticks_in_a_minute);
  const Vec paused = world->object("Bran").position;
  LocalPlayer& ann = join("Ann");
  run_as(ann, R"(teleport self, 1, 1, "field")");
  ann.until("Bran to walk on", [&] { return world->object("Bran").position.y < paused.y; });

  ann.disconnect();
  world->step(ticks_in_a_minute);
  folder.script("bran", R"(print "new")");
  world->reload(folder);
  world->step(3);
  EXPECT_THAT(world->log, ElementsAre("new"));
}

}  // namespace
}  // namespace passerby::test
