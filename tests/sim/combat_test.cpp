#include "sim/battlefield.hpp"

namespace passerby::test {
namespace {

using testing::ElementsAre;

class Combat : public Battlefield {
 protected:
  /// What five seconds of sending a command so many times in each `period` of ticks come to.
  void keep_sending(LocalPlayer& player, const wire::ClientMessage& command, int period, int times) {
    for (int tick = 0; tick < 100; ++tick, world->step()) {
      for (int sent = 0;
           sent < (tick + 1) * times / period - tick * times / period || (tick == 0 && sent == 0); ++sent)
        player.send(command);
    }
  }
};

TEST_F(Combat, TheServerAloneJudgesRangeSightAndSides) {
  ground[2][4] = '#';
  draw({{"npc", "Hidden", {5, 2}, {{"kind", "dummy"}}},
        {"npc", "Far", {2, 9}, {{"kind", "dummy"}}},
        {"npc", "Unseen", {30, 2}, {{"kind", "dummy"}}},
        {"npc", "Smith", {2, 3}}});
  LocalPlayer& ann = start();
  const auto refusal = [&](const wire::ClientMessage& command) {
    ann.send(command);
    return ann.next_error();
  };
  const auto id = [&](const char* name) { return static_cast<std::uint32_t>(world->object(name).id); };
  EXPECT_EQ(refusal(command::cast("zap", id("Hidden"))), "no_sight");
  EXPECT_EQ(refusal(command::cast("zap", id("Far"))), "too_far");
  EXPECT_EQ(refusal(command::attack(id("Far"))), "too_far");
  EXPECT_EQ(refusal(command::attack(id("Unseen"), true)), "unknown_target");
  EXPECT_EQ(refusal(command::cast("zap", id("Smith"))), "protected");
  EXPECT_EQ(refusal(command::cast("zap", id("Ann"))), "protected");
  EXPECT_EQ(refusal(command::cast("zap")), "unknown_target");
  EXPECT_EQ(refusal(command::cast("stab", id("Hidden"))), "unknown_skill");
  EXPECT_EQ(refusal(command::respawn()), "not_dead");
  run_as(ann, "set mana, 7");
  EXPECT_EQ(refusal(command::cast("venom", id("Hidden"))), "not_enough");
  EXPECT_FALSE(ann.has_unread(Message::kHit));

  ann.send(command::attack(id("Hidden"), true));
  EXPECT_EQ(ann.next(Message::kHit).hit().target(), id("Hidden"));
}

TEST_F(Combat, AttackingTwentyTimesAsOftenGainsNothing) {
  LocalPlayer& ann = start();
  keep_sending(ann, command::attack(ann.see("Dummy").id()), 10, 20);
  EXPECT_EQ(damage_to_dummy(), 10);
}

TEST_F(Combat, NorDoesStoppingAndStartingOrChangingWeapons) {
  LocalPlayer& ann = start();
  run_as(ann, R"(give "dagger", 1; set base_swing, 1000)");
  const std::uint32_t dummy = ann.see("Dummy").id();
  for (int tick = 0; tick < 100; ++tick, world->step()) {
    ann.send(command::attack(0));
    ann.send(tick % 2 == 0 ? command::equip("dagger") : command::unequip("weapon"));
    ann.send(command::attack(dummy));
  }
  EXPECT_EQ(take_all(ann, Message::kHit).size(), 5U);
}

TEST_F(Combat, ASkillKeepsItsGroupWhenAnNpcAttacksWithIt) {
  folder.write("config/skills.json", R"({"melee": {"script": "strike"}, "stab": {},
    "fire": {"players": true, "group": "spells", "cooldown": "30s"}, "frost": {"players": true, "group": "spells"}})");
  folder.write("config/npcs.json", R"({"dummy": {"name": "Dummy", "hp": 100000, "attack": "fire"}})");
  LocalPlayer& ann = start();
  const std::uint32_t dummy = ann.see("Dummy").id();
  for (const wire::ClientMessage& command :
       {command::cast("fire", dummy), command::cast("frost", dummy), command::attack(dummy)})
    ann.send(command);
  EXPECT_EQ(ann.next_error(), "not_ready");
  EXPECT_EQ(damage_to_dummy(), 1);
}

TEST_F(Combat, ASkillThatWaitsEndsWithItsCaster) {
  folder.script(
      "strike",
      R"(.param status, ""; .on cast, slow, foe; .on impact, slow, foe; slow: wait 1s; damage foe, 5)");
  LocalPlayer& ann = start();
  ann.send(command::cast("zap", ann.see("Dummy").id()));
  run_as(ann, "kill self");
  world->step(30);
  EXPECT_EQ(damage_to_dummy(), 0);
}

TEST_F(Combat, CastingOrUsingTwentyTimesAsOftenGainsNothing) {
  LocalPlayer& ann = start();
  run_as(ann, R"(give "snack", 100)");
  keep_sending(ann, command::cast("zap", ann.see("Dummy").id()), 2, 20);
  EXPECT_EQ(damage_to_dummy(), 50);
  EXPECT_EQ(ann.next_error(), "not_ready");
  world->step(20);
  keep_sending(ann, command::use("snack"), 4, 20);
  EXPECT_EQ(times_logged("yum"), 25);
}

TEST_F(Combat, HalfASecondOfCommandsInOneBunchLosesNone) {
  LocalPlayer& ann = start();
  run_as(ann, R"(give "snack", 100)");
  const std::uint32_t dummy = ann.see("Dummy").id();
  // Both as often as their cooldowns allow, over a line that stalls for 500 ms in each second.
  std::vector<wire::ClientMessage> on_the_way;
  for (int tick = 0; tick <= 100; ++tick, world->step()) {
    if (tick < 100 && tick % 2 == 0) on_the_way.push_back(command::cast("zap", dummy));
    if (tick < 100 && tick % 4 == 0) on_the_way.push_back(command::use("snack"));
    if (tick % 20 >= 10) continue;
    for (const wire::ClientMessage& command : std::exchange(on_the_way, {})) ann.send(command);
  }
  world->step(10);
  EXPECT_EQ(damage_to_dummy(), 50);
  EXPECT_EQ(times_logged("yum"), 25);
  EXPECT_FALSE(ann.has_unread(Message::kError));
}

TEST_F(Combat, ASkillWhoseScriptAbortsCostsNothing) {
  folder.script(
      "strike",
      R"(.param status, ""; .on cast, no, foe; .on impact, no, foe; no: damage foe, 5; print mana; abort)");
  LocalPlayer& ann = start();
  for (int times = 0; times < 2; ++times) ann.send(command::cast("venom", ann.see("Dummy").id()));
  world->step(2);
  EXPECT_THAT(world->log, ElementsAre("2", "2"));
  EXPECT_EQ(stat(ann, "mana"), 10);
  EXPECT_EQ(damage_to_dummy(), 0);
  EXPECT_FALSE(ann.has_unread(Message::kCast));
}

TEST_F(Combat, PlayersFightOnlyWhereTheMapAllowsAndNoAreaIsSafe) {
  LocalPlayer& ann = start();
  LocalPlayer& bo = join("Bo");
  const auto zap_bo = [&] {
    world->step(2);
    ann.send(command::cast("zap", ann.see("Bo").id()));
    world->step(2);
    return ann.has_unread(Message::kError) ? ann.next_error() : "hit";
  };
  EXPECT_EQ(zap_bo(), "protected");
  draw({{"area", "", {4, 2}, {{"safe", "true"}}}}, {{"pvp", "true"}});
  world->reload(folder);
  EXPECT_EQ(zap_bo(), "hit");
  for (const auto& [player, name] : {std::pair{&bo, "Bo"}, {&ann, "Ann"}}) {
    player->send(command::move(4, 2));
    player->see_standing(name, {4, 2});
    EXPECT_EQ(zap_bo(), "protected");
    player->send(command::move(2, 2));
    player->see_standing(name, {2, 2});
  }
  run_as(ann, R"(set team, "red"; find_player ref, "Bo"; set ref.team, "red")");
  EXPECT_EQ(zap_bo(), "protected");
  EXPECT_EQ(hp_of("Bo"), 99);
}

TEST_F(Combat, LootIsKeptForTheKillerAtFirst) {
  draw({{"npc", "", {3, 2}, {{"kind", "rat"}}}});
  LocalPlayer& ann = start();
  LocalPlayer& bo = join("Bo");
  const std::uint32_t rat = ann.see("Rat").id();
  ann.send(command::attack(rat));
  const wire::Death death = bo.next(Message::kDeath).death();
  EXPECT_EQ(death.id(), rat);
  EXPECT_EQ(death.killer(), ann.view.welcome().id());
  bo.send(command::pickup(bo.see("bone").id()));
  EXPECT_EQ(bo.next_error(), "not_yours");
  world->step(600);
  take_all(bo, Message::kInventory);
  bo.send(command::pickup(bo.see("bone").id()));
  EXPECT_EQ(bo.next_inventory(), "bone 2");
}

TEST_F(Combat, TheDeadStayDeadThroughACrashUntilTheyRespawn) {
  LocalPlayer& ann = start();
  ann.send(command::move(9, 9));
  world->step(20);
  run_as(ann, R"(add_status self, "mighty"; damage self, 100)");
  world->step(4);
  world->crash();

  LocalPlayer& again = join("Ann");
  EXPECT_TRUE(again.view.self()->vitals().dead());
  EXPECT_THAT(again.view.self()->vitals().statuses(), ElementsAre());
  for (const wire::ClientMessage& command :
       {command::move(1, 1), command::drop("bone", 1), command::attack(1)}) {
    again.send(command);
    EXPECT_EQ(again.next_error(), "dead");
  }
  again.send(command::respawn());
  again.see_standing("Ann", {2, 2});
  EXPECT_EQ(hp_of("Ann"), 100);
  again.send(command::move(4, 4));
  again.see_standing("Ann", {4, 4});
}

TEST_F(Combat, AScriptMaySaveOneWhoseHpItHasJustTaken) {
  LocalPlayer& ann = start();
  run_as(ann, "damage self, 500; max hp, 1");
  EXPECT_FALSE(ann.view.self()->vitals().dead());
  EXPECT_EQ(hp_of("Ann"), 1);
}

TEST_F(Combat, BlowsThatAnswerEachOtherOnlyTakeTurns) {
  folder.script("thorn", ".on hit, back, foe; back: damage foe, 0; damage foe, 0");
  draw({{"npc", "", {3, 2}, {{"kind", "dummy"}, {"script", "thorn"}}}});
  handlers = ".on hit, back, ref; return; back: damage ref, 0; damage ref, 0; return";
  faults_are_meant = true;
  LocalPlayer& ann = start();
  run_as(ann, R"(find ref, "Dummy"; damage ref, 0)");
  world->step(60);
  EXPECT_TRUE(world->has_logged("keep triggering"));
  EXPECT_EQ(census().fibers, 0U);
}

class LoggingOut : public Battlefield {
 protected:
  LocalPlayer& start_a_fight(const std::string& settings = "") {
    folder.script(
        "bully",
        R"(.on hit, angry; return; angry: become fight; fight: attack; iffail calm; jump fight; calm: print "calm")");
    folder.script("player",
                  R"(.on login, in; .on logout, out; .on death, fall
                               in: print "login"; return; out: print "logout"; return; fall: add xp, 1)");
    folder.settings(R"({"player_script": "player")" + settings + "}");
    draw({{"npc", "", {3, 2}, {{"kind", "dummy"}, {"script", "bully"}}},
          {"portal", "", {2, 5}, {{"map", "inn"}, {"to", "door"}}}});
    folder.map("inn", open_ground(2, 2), {{"", "door", {0, 0}}});
    LocalPlayer& ann = start();
    ann.send(command::cast("zap", ann.see("Dummy").id()));
    world->until("a blow", [&] { return hp_of("Ann") < 100; });
    return ann;
  }
};

TEST_F(LoggingOut, IsNoEscapeFromAFight) {
  start_a_fight().disconnect();
  world->until("the body to go", [&] { return census().players == 0; });
  world->step(4);
  EXPECT_TRUE(world->stored("Ann").dead());
  EXPECT_EQ(world->stored("Ann").stats_size(), 1) << "the death handler's xp";
  EXPECT_EQ(times_logged("logout"), 1);
}

TEST_F(LoggingOut, TakesNoLongerThanTheSettingAllows) {
  start_a_fight(R"(, "max_linger_s": 5)").disconnect();
  world->step(95);
  EXPECT_EQ(census().players, 1U);
  world->step(15);
  EXPECT_EQ(census().players, 0U);
  EXPECT_EQ(world->stored("Ann").hp(), 89);
}

TEST_F(LoggingOut, AndBackInResumesTheSameFight) {
  LocalPlayer& ann = start_a_fight();
  const std::uint32_t body = ann.view.welcome().id();
  ann.disconnect();
  world->step(20);
  join("Ann");
  LocalPlayer& third = join("Ann");
  EXPECT_EQ(third.view.welcome().id(), body);
  EXPECT_EQ(third.next(Message::kHit).hit().source(), third.see("Dummy").id());
  EXPECT_EQ(third.next_inventory(), "");
  EXPECT_THAT(world->log, ElementsAre("login"));

  third.send(command::move(2, 5));
  world->until("the inn", [&] { return third.zone() == "inn"; });
  third.disconnect();
  world->step(100);
  EXPECT_EQ(world->zone("inn").census().players, 1U) << "the fight came along";
  world->step(110);
  EXPECT_THAT(world->log, ElementsAre("login", "calm", "logout"));
}

}  // namespace

}  // namespace passerby::test
