#include "sim/two_towns.hpp"

namespace passerby::test {
namespace {

class Conditions : public TwoTowns {
 protected:
  Conditions() {
    handlers = R"(.receive stun, stun; .receive die, die
                  stun: add_status self, "stunned", 2s; return
                  die:  kill self; return)";
    folder.script("channel", R"(.on cast, cast; cast: print "begun"; wait 1s; print "finished")");
    folder.script("snack", R"(print "bitten"; wait 1s; print "swallowed")");
  }

  void prepare() {
    std::string skills = read_file(folder.path("config/skills.json"));
    folder.write("config/skills.json",
                 skills.insert(1, R"("channel": {"players": true, "target": "self", "script": "channel"},)"));
    gather();
    run_as(*ann, R"(give "snack", 5; give "dagger", 1)");
  }

  /// Both have locked, and Bo has confirmed. Gives the revision.
  std::uint32_t nearly_trade() {
    order(ann, command::trade(ann->see("Bo").id()));
    order(bo, command::trade(bo->see("Ann").id()));
    order(ann, command::offer({{"dagger", 1}}));
    const std::uint32_t revision = latest(ann, Message::kTrade).trade().revision();
    for (LocalPlayer* player : {ann, bo}) order(player, command::lock(revision));
    order(bo, command::confirm(revision));
    return revision;
  }
};

TEST_F(Conditions, TheStunnedAndTheDeadHandleNoGoodsAndBeginNothing) {
  prepare();
  const std::uint32_t other = ann->see("Bo").id();
  for (const auto& [cause, code] : {std::pair{"stun", "stunned"}, {"die", "dead"}}) {
    order(ann, command::custom(cause));
    for (const auto& each :
         {command::use("snack"), command::equip("dagger"), command::unequip("weapon"),
          command::drop("snack", 1), command::pickup(1), command::buy("snack", 1), command::sell("snack", 1),
          command::deposit("snack", 1), command::withdraw("snack", 1), command::mail("Bo", "", ""),
          command::take_mail(1), command::talk(1), command::trade(other), command::attack(1),
          command::cast("channel")}) {
      ann->send(each);
      EXPECT_EQ(ann->next_error(), code) << each.DebugString();
    }
    bo->send(command::trade(bo->see("Ann").id()));
    EXPECT_EQ(bo->next_error(), code);
    ann->send(command::chat("Help"));
    EXPECT_EQ(bo->next_chat(), "Help");
  }
}

TEST_F(Conditions, APageThatIsOpenCannotBeAnsweredUntilTheStunEnds) {
  prepare();
  run_as(*ann, R"(say "Ready?"; teleport_to self, "door", "inn")");
  const std::uint32_t prompt = ann->next_page().prompt();
  order(ann, command::custom("stun"));
  EXPECT_EQ(order(ann, command::answer(prompt)), "stunned");
  world->step(30);
  EXPECT_EQ(order(ann, command::answer(prompt)), "");
  EXPECT_EQ(ann->zone(), "inn");
}

TEST_F(Conditions, AStunEndsASkillThatWaitsAndHoldsUpAnItem) {
  prepare();
  ann->send(command::cast("channel"));
  order(ann, command::use("snack"));
  ann->send(command::custom("stun"));
  world->step(38);
  EXPECT_THAT(world->log, testing::ElementsAre("begun", "bitten"));
  world->step(10);
  EXPECT_THAT(world->log, testing::ElementsAre("begun", "bitten", "swallowed"));
}

TEST_F(Conditions, AnItemsTimerAndATalkAreHeldUpOnlyForAsLongAsTheStunLasts) {
  folder.script("snack", R"(.on use, use; .on go, go; use: start_timer go, 1s; return; go: print "timer")");
  folder.script("ferry", R"(.on talk, talk; talk: wait 1s; print "talk")");
  draw({{"npc", "Ferry", {3, 2}, {{"script", "ferry"}}}});
  prepare();
  ann->send(command::use("snack"));
  ann->talk_to("Ferry");
  run_as(
      *bo,
      R"(wait 100ms; find_player ref, "Ann"; add_status ref, "stunned", 1h; wait 3s; remove_status ref, "stunned")");
  world->step(55);
  EXPECT_THAT(world->log, testing::IsEmpty());
  world->step(10);
  EXPECT_THAT(world->log, testing::UnorderedElementsAre("timer", "talk"));
}

TEST_F(Conditions, ASkillCanStunItsOwnCaster) {
  folder.script("channel",
                R"(.on cast, cast; cast: add_status self, "stunned"; wait 500ms; print "finished")");
  prepare();
  order(ann, command::cast("channel"));
  world->step(5);
  EXPECT_EQ(times_logged("finished"), 1);
}

TEST_F(Conditions, ATradeEndsWhenASideIsStunnedOrDies) {
  prepare();
  for (const char* cause : {"stun", "die"}) {
    const std::uint32_t revision = nearly_trade();
    order(bo, command::custom(cause));
    EXPECT_EQ(latest(ann, Message::kTrade).trade().state(), "cancelled");
    EXPECT_EQ(order(ann, command::confirm(revision)), "no_trade");
    world->step(40);
  }
  EXPECT_TRUE(world->stored("Bo").bag().stacks().empty());
}

}  // namespace
}  // namespace passerby::test
