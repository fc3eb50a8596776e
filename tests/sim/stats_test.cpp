#include "sim/battlefield.hpp"

namespace passerby::test {
namespace {

using testing::ElementsAre;

using Stats = Battlefield;

TEST_F(Stats, FlatModifiersComeBeforePercentagesAndLeaveTheBaseAlone) {
  LocalPlayer& ann = start();
  run_as(ann, R"(give "dagger", 1)");
  ann.send(command::equip("dagger"));
  world->step(2);
  EXPECT_EQ(stat(ann, "attack"), 1 + 2 + 3);
  run_as(ann,
         R"(set_state "weapon", "edge", 2; add base_attack, 1; add_status self, "mighty"; print attack)");
  EXPECT_THAT(world->log, ElementsAre("15"));
  ann.send(command::unequip("weapon"));
  world->step(100);
  EXPECT_EQ(stat(ann, "attack"), 2);
  EXPECT_EQ(stat(ann, "swing"), -1);
}

TEST_F(Stats, AStatusStacksToItsLimitAndChangesThePaceOfAWalk) {
  LocalPlayer& ann = start();
  ann.send(command::steer(1, 0));
  run_as(ann, R"(again: add_status self, "mighty"; add n, 1; ifless n, 5, again)");
  EXPECT_EQ(stat(ann, "speed"), 25);
  EXPECT_EQ(ann.view.self()->vx(), 1);
  EXPECT_THAT(ann.view.self()->vitals().statuses(), ElementsAre("mighty"));
  world->step(100);
  EXPECT_EQ(ann.view.self()->vx(), 4);
  EXPECT_THAT(ann.view.self()->vitals().statuses(), ElementsAre());
}

TEST_F(Stats, AStunHoldsFeetAndHands) {
  LocalPlayer& ann = start();
  run_as(ann, R"(add_status self, "stunned")");
  ann.send(command::move(9, 2));
  ann.send(command::cast("zap", ann.see("Dummy").id()));
  EXPECT_EQ(ann.next_error(), "stunned");
  world->step(10);
  EXPECT_EQ(ann.view.self()->x(), 2.5);
  ann.see_standing("Ann", {9, 2});
}

TEST_F(Stats, AnUndoneRunLeavesStatsStatusesAndHpAsTheyWere) {
  LocalPlayer& ann = start();
  run_as(ann, R"(add_status self, "mighty")");

  run_as(
      ann,
      R"(add xp, 5; add base_attack, 9; damage self, 500; add_status self, "mighty"; add_status self, "stunned"
                 remove_status self, "mighty"; set team, ""; fire "arrow", 0; keep_firing "arrow", 1ms, 0; abort)");
  run_as(ann, R"(print "{xp} {base_attack} {hp} {dead} {team}"; ifstatus self, "stunned", go)");
  EXPECT_THAT(world->log, ElementsAre("0 1 100 0 players"));

  EXPECT_EQ(stat(ann, "speed"), 75);
  EXPECT_EQ(census().projectiles, 0U);
  EXPECT_FALSE(ann.has_unread(Message::kHit));
}

TEST_F(Stats, AResourceKeepsToItsBoundsAndComesBackOutOfAFight) {
  LocalPlayer& ann = start();
  run_as(ann, "add mana, 99; print mana; sub mana, 99; print mana; add hp, 99; print hp; damage self, 1");
  EXPECT_THAT(world->log, ElementsAre("10", "0", "100"));
  world->step(190);
  EXPECT_EQ(stat(ann, "mana"), 0);
  world->step(50);
  EXPECT_EQ(stat(ann, "mana"), 6);
  world->step(200);
  run_as(ann, "set base_max_mana, 4; wait 1ms; set base_max_mana, 20");
  EXPECT_EQ(stat(ann, "mana"), 4);
}

TEST_F(Stats, AThresholdIsRaisedEachTimeItIsCrossedAndNotWhileItHolds) {
  handlers = R"(.when "hp < 50%", low; .when "XP >= max_mana", rich
                return
                low: print "low"; return
                rich: print "rich"; return)";
  LocalPlayer& ann = start();
  for (const char* code : {"set hp, 50", "set hp, 49", "set hp, 10", "set hp, 100; set hp, 20", "set hp, 90",
                           "set base_max_hp, 200", "set xp, 10"})
    run_as(ann, code);
  EXPECT_THAT(world->log, ElementsAre("low", "low", "rich"));
}

TEST_F(Stats, AThresholdIsNotLostToAJourneyOrAReload) {
  handlers = R"(.when "xp >= max_mana", rich; return; rich: print "rich"; set xp, 5; return)";
  folder.map("inn", open_ground(2, 2), {});
  LocalPlayer& ann = start();
  run_as(ann, R"(add xp, 25; teleport self, 0, 0, "inn")");
  ann.until("the inn", [&] { return ann.zone() == "inn"; });
  EXPECT_EQ(times_logged("rich"), 1);
  std::string lower = stats;
  folder.write("config/stats.json", lower.replace(lower.find("10"), 2, "4"));
  world->reload(folder);
  world->step(5);
  EXPECT_EQ(times_logged("rich"), 2);
}

TEST_F(Stats, LoggingInAgainAndAgainSkipsNoPulse) {
  folder.script("poison", R"(.on pulse, tick; tick: print "pulse")");
  run_as(start(), R"(add_status self, "poisoned")");
  for (int times = 0; times < 12; ++times) {
    world->step(5);
    join("Ann");
  }
  EXPECT_EQ(times_logged("pulse"), 3);
}

TEST_F(Stats, APlayersAreStoredWithTheirStatusesAndCooldowns) {
  LocalPlayer& ann = start();
  ann.send(command::cast("venom", ann.see("Dummy").id()));
  run_as(ann, R"(add xp, 7; add base_attack, 3; add_status self, "mighty", 1h; add_status self, "mighty")");
  world->step(4);
  world->crash();

  LocalPlayer& again = join("Ann");
  EXPECT_EQ(stat(again, "xp"), 7);
  EXPECT_EQ(stat(again, "attack"), 8);
  EXPECT_EQ(stat(again, "mana"), 2);
  run_as(again, "set mana, 10");
  again.send(command::cast("venom", again.see("Dummy").id()));
  EXPECT_EQ(again.next_error(), "not_ready");
}

TEST_F(Stats, AReloadThatMovesOrDropsAStatLosesNothing) {
  folder.script("sage",
                R"(.on talk, greet; greet: add xp, 4; say "Wait."; print "{xp} {player.xp} {player.mana}")");
  draw({{"npc", "Sage", {3, 2}, {{"script", "sage"}}}});
  LocalPlayer& ann = start();
  run_as(ann, "add xp, 7; set mana, 3; damage self, 0");
  ann.talk_to("Sage");
  const std::uint32_t prompt = ann.next_page().prompt();

  folder.write(
      "config/stats.json",
      R"({"luck": {}, "xp": {"type": "resource"}, "swing": {}, "attack": {}, "mana": {"type": "resource"}})");
  folder.script("sage", "");
  world->reload(folder);
  ann.send(command::answer(prompt));
  world->step(2);
  EXPECT_THAT(world->log, ElementsAre("4 7 3"));

  folder.write("config/stats.json", R"({"swing": {}, "attack": {}, "mana": {"type": "resource"}})");
  run_as(ann, "return");
  EXPECT_EQ(stat(ann, "xp"), -1);
  LocalPlayer& again = join("Ann");
  folder.write("config/stats.json", stats);
  run_as(again, "return");
  EXPECT_EQ(stat(again, "xp"), 7);
}

TEST_F(Stats, APulseIsCreditedToItsSourceAndOutlastsIt) {
  draw({{"npc", "", {3, 2}, {{"kind", "dummy"}}}, {"npc", "", {3, 3}, {{"kind", "rat"}}}});
  handlers = R"(.on kill, brag, ref; return; brag: print "{ref.name} {ref.npc_kind} {ref.dead}"; return)";
  LocalPlayer& ann = start();
  run_as(ann, R"(find ref, "Rat"; add_status ref, "poisoned"; add_status ref, "poisoned")");
  world->step(70);
  EXPECT_THAT(world->log, ElementsAre("Rat rat 1"));

  run_as(ann, R"(find ref, "Dummy"; add_status ref, "poisoned"; set hp, 0; kill self)");
  ann.disconnect();
  world->step(100);
  EXPECT_EQ(census().players, 0U);
  EXPECT_EQ(damage_to_dummy(), 3);
}

}  // namespace

}  // namespace passerby::test
