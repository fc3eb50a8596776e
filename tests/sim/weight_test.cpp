#include <fmt/format.h>
#include <gmock/gmock.h>

#include "sim/battlefield.hpp"

namespace passerby::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

class Weights : public Battlefield {
 protected:
  /// So many NPCs of the kind `extra`, with that script, on the tile beside the start.
  void start_crowd(int count, const std::string& script, const std::string& settings = "{}") {
    folder.script("extra", script);
    folder.write("config/npcs.json", R"({"extra": {"name": "Extra", "script": "extra"}})");
    folder.settings(settings);
    draw({{"spawn", "", {3, 2}, {{"kind", "extra"}, {"count", std::to_string(count)}}}});
    world.emplace(folder);
  }

  /// How many of 100 NPCs get to do that in one tick, with a list of 2,000 in `l` and 60 KB in `s`.
  std::size_t turns_in_a_tick(const std::string& statement) {
    start_crowd(100,
                R"(.var l; .var s; .var self.text; .var zone.kept; .on chat, go; .param row, [)" +
                    fmt::format("{}", fmt::join(std::vector(2000, 7), ",")) + R"(]
                   pad self.text, "b", 60000, "a"; return
               go: set l, row; set s, self.text
                   )" +
                    statement + R"(
                   done: print "turn")",
                R"({"instructions_per_tick": 100000})");
    world->step(100);
    world->join("Ann").send(command::chat("go"));
    std::size_t most = 0;
    std::size_t turns = 0;
    world->until("every turn", [&] {
      most = std::max(most, world->log.size() - std::exchange(turns, world->log.size()));
      return turns == 100;
    });
    return most;
  }
};

TEST_F(Weights, ALongOperandTakesItsShareOfTheTickAndNobodyLosesTheirTurn) {
  EXPECT_EQ(turns_in_a_tick("get s, l, 1999"), 100U);
  for (const char* slow :
       {R"(join s, l, "")", "sort l", "set zone.kept, l", R"(ifcontains s, "aacaa", done)", "upper s"})
    EXPECT_LT(turns_in_a_tick(slow), 25U) << slow;
}

TEST_F(Weights, ARunThatIsTooHeavyIsUndoneAndSaysWhy) {
  faults_are_meant = true;
  start_crowd(1, R"(.var s; set hp, 1; pad s, "", 60000, "a"
                    again: ifcontains s, "aabaa", again; jump again)");
  world->step(2);
  EXPECT_THAT(world->log, ElementsAre(HasSubstr("extra.npc:2:28: error: did the work of 3000000 simple")));
  EXPECT_EQ(hp_of("Extra"), 100);
}

TEST_F(Weights, SavingALongListUnderManyNamesIsTooHeavyAndUnderOneIsNot) {
  faults_are_meant = true;
  std::string declarations;
  std::string under_one;
  std::string under_many;
  for (int index = 0; index < 300; ++index) {
    declarations += fmt::format(".var zone.v{}\n", index);
    under_one += "set zone.v0, l\n";
    under_many += fmt::format("set zone.v{}, l\n", index);
  }
  start_crowd(1, fmt::format(R"({}.var n; .var l, []
                                more: push l, 7; add n, 1; ifless n, 4000, more; wait 1ms
                                {}print "one"; wait 1ms
                                {}print "many")",
                             declarations, under_one, under_many));
  world->step(10);
  EXPECT_THAT(world->log, ElementsAre("one", HasSubstr("did the work of 3000000 simple")));
}

TEST_F(Weights, LaterTicksPayForARunOfSeveralBudgets) {
  start_crowd(1, R"(.var n
                    more: set n, 0; spin: add n, 1; ifless n, 25000, spin
                          print "turn"; wait 1ms; jump more)",
              R"({"instructions_per_tick": 10000})");
  world->step(50);
  EXPECT_GE(times_logged("turn"), 8);
  EXPECT_LE(times_logged("turn"), 13);
}

TEST_F(Weights, AnOverdraftHoldsFibersUpForTwentyTicksAtMost) {
  start_crowd(1, R"(.var n; spin: add n, 1; ifless n, 45000, spin; wait 1ms; print "again")",
              R"({"instructions_per_tick": 1000})");
  world->step(15);
  EXPECT_EQ(times_logged("again"), 0);
  world->step(10);
  EXPECT_EQ(times_logged("again"), 1);
}

TEST_F(Weights, GiftsThatFitTheCountAreAllGivenHoweverFullTheBag) {
  run_as(start(), R"(give "dagger", 32
                     more: give "snack", 1; add n, 1; ifless n, 700, more
                     count_item n, "snack"; print n)");
  world->step(5);
  EXPECT_THAT(world->log, ElementsAre("700"));
}

TEST_F(Weights, LongButOrdinaryLoopsFitInOneRun) {
  start_crowd(1, R"(.var n; .var s; .var l, []; .var zone.kept, []
            pad s, "", 60000, "a"; wait 1ms
    search: ifcontains s, "aab", search; add n, 1; ifless n, 200, search
            wait 1ms; set n, 0
    save:   push zone.kept, n; add n, 1; ifless n, 550, save
            wait 1ms; set n, 0
    door:   block 9, 9; unblock 9, 9; add n, 1; ifless n, 10000, door
            wait 1ms; length n, zone.kept; print n)");
  world->step(10);
  EXPECT_THAT(world->log, ElementsAre("550"));
}

TEST_F(Weights, UndoingChangesOfTilesPaysForTheirRegions) {
  ground = open_ground(256, 256);
  start_crowd(40, R"(.var a; .var b, 8; wait 1s
                     down:   set a, 8
                     across: block a, b; add a, 16; ifless a, 256, across
                             add b, 16; ifless b, 256, down
                             ifreachable 0, 0, done
                     done:   abort)",
              R"({"instructions_per_tick": 200000})");
  // What is still to be paid for is a part of the zone's state.
  world->percent_of_ticks_checkpointed = 30;
  world->step(2);
  std::size_t most = 0;
  std::size_t fibers = census().fibers;
  ASSERT_EQ(fibers, 40U);
  world->until("every turn", [&] {
    const std::size_t left = census().fibers;
    most = std::max(most, std::exchange(fibers, left) - left);
    return left == 0;
  });
  EXPECT_LT(most, 6U);
}

TEST_F(Weights, ARunSeesItsOwnSavedWritesAndAnAbortDropsThem) {
  handlers = R"(.var player.n; .var zone.n; .on later, later
                later: print "{player.n} {zone.n}"; set player.n, 9; set zone.n, 9; abort)";
  LocalPlayer& ann = start();
  join("Bo");
  run_as(ann, R"(set player.n, 1; add player.n, 1; set zone.n, [player.n]
                 find_player ref, "Bo"; attach ref; add player.n, 5; signal self, later; signal self, later; signal ref, later)");
  world->step(2);
  EXPECT_THAT(world->log, ElementsAre("2 [2]", "2 [2]", "5 [2]"));
  EXPECT_EQ(world->stored("Bo").variables(0).value().integer(), 5);
}

TEST_F(Weights, ASavedListMayHaveExactlyItsBytes) {
  faults_are_meant = true;
  handlers = ".var player.list; .var s";
  LocalPlayer& ann = start();
  run_as(ann, R"(set n, 16340
                 longer: pad s, "", n; set player.list, [-65, [1099511627776, []], s]; add n, 1; wait 1ms; jump longer)");
  world->step(40);
  EXPECT_THAT(world->log, Contains(HasSubstr("16384 bytes at most")));
  EXPECT_EQ(world->stored("Ann").variables(0).value().ByteSizeLong(), 16384U);
}

TEST_F(Weights, BarragesBeyondTheBudgetAreLateAndTakeTurns) {
  folder.script("miss", R"(.on miss, missed; missed: set hp, 1)");
  folder.write("config/projectiles.json", R"({"arrow": {"script": "miss", "range": 0.5}})");
  start_crowd(40, R"(keep_firing "arrow", 1ms, 0, 50)", R"({"instructions_per_tick": 40000})");
  std::size_t most = 0;
  world->until("each to have fired", [&] {
    most = std::max(most, census().projectiles);
    return std::ranges::all_of(world->zone("field").objects(), [](const auto& each) { return each.hp == 1; });
  });
  EXPECT_LT(most, 40U * 50 / 2);
}

TEST_F(Weights, AnNpcRemembersEachOfACrowdOfFoesAndCanForgetThemInOneRun) {
  start_crowd(1, R"(.var n; .var ref; .var l
    more: spawn ref, "Rat"; threaten self, 1, ref; add n, 1; ifless n, 1500, more
          wait 1ms; list_foes l; length n, l; print n
          forget; list_foes l; print l)");
  world->step(5);
  EXPECT_THAT(world->log, ElementsAre("1500", "[]"));
}

TEST_F(Weights, ARoundOfLooksBeyondTheBudgetGoesOnInLaterTicks) {
  start_crowd(200, R"(.on see, seen; seen: print "seen")", R"({"instructions_per_tick": 2000})");
  world->step(20);
  world->join("Ann");
  std::int64_t most = 0;
  std::int64_t looks = census().looks;
  world->until("each to have seen her", [&] {
    most = std::max(most, census().looks - std::exchange(looks, census().looks));
    return times_logged("seen") == 200;
  });
  EXPECT_LT(most, 50);
}

}  // namespace
}  // namespace passerby::test
