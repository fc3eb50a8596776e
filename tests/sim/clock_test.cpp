#include <gmock/gmock.h>

#include "support/local_world.hpp"
#include "tools/lone_run/lone_run.hpp"

namespace passerby::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
namespace chrono = std::chrono;

class Clock : public testing::Test {
 protected:
  void start(const std::string& script, const std::string& time_zone = "UTC") {
    folder.script("a", script);
    folder.settings(R"({"tick_rate": 1, "max_players": 1, "time_zone": ")" + time_zone + "\"}");
    folder.map("town", {"."}, {{"npc", "A", {0, 0}, {{"script", "a"}}}});
    world = std::make_unique<LocalWorld>(folder);
  }

  /// In ticks of a minute each, as an overloaded zone would see it.
  void pass(chrono::minutes span) {
    for (; span > 0min; --span) {
      world->clock += 59s;
      world->step();
    }
  }

  GameFolder folder;
  std::unique_ptr<LocalWorld> world;
};

TEST_F(Clock, ASixtyDayTimerAndWaitEndOnTheirTick) {
  folder.settings(R"({"tick_rate": 1})");
  folder.script(
      "a", R"(.on ring, ring; start_timer ring, 1440h; wait 1440h; print "woke at {time.ms}"; wait 1s; return
                        ring: print "rang at {time.ms}")");
  Diagnostics diagnostics;
  std::vector<std::string> lines;
  tools::run_alone(*content::load_lone_script(folder.path("scripts/a.npc"), {}, diagnostics), Seed{1},
                   std::nullopt, [&](const sim::LogLine& line) { lines.push_back(line.text); });
  EXPECT_THAT(lines, ElementsAre("woke at 5184001000", "rang at 5184001000"));
}

TEST_F(Clock, MovingItADayEitherWayChangesNoTimerWaitOrTimeOut) {
  for (const chrono::hours jump : {24h, -24h}) {
    start(
        R"(.on ring, ring; .on talk, greet; repeat_timer ring, 2m; wait 3m; print "woke at {time.ms}"; return
             ring: print "rang at {time.ms}"; return
             greet: say "Well?")");
    LocalPlayer& ann = world->join("Ann");
    ann.talk_to("A");
    ann.next_page();
    world->clock += jump;
    world->step(299);
    EXPECT_FALSE(ann.has_unread(Message::kFarewell));
    world->step();
    EXPECT_TRUE(ann.has_unread(Message::kFarewell));
    EXPECT_THAT(world->log, ElementsAre("rang at 121000", "woke at 181000", "rang at 241000"));
  }
}

TEST_F(Clock, AnOccurrenceFiresOnceWhateverIsDoneToTheClockOrTheServer) {
  start(R"(.at "0:05", bell; bell: print "day {time.day}")");
  const WallTime midnight = world->clock;
  pass(5min);
  world->step(3);
  world->crash();
  pass(2min);
  for (const chrono::hours days_off : {0h, 24h, 0h, -24h, 24h, 0h, 48h}) {
    world->clock = midnight + days_off;
    pass(10min);
  }
  EXPECT_THAT(world->log, ElementsAre("day 1", "day 2", "day 31", "day 3"));
}

TEST_F(Clock, SummerTimeNeitherSkipsNorRepeatsASetHour) {
  start(R"(.at "2:30", fixed; .at "*:45", hourly
           fixed: print "fixed {time.hour}:{time.minute}"; return
           hourly: print "hourly {time.hour}")",
        "Europe/Berlin");
  world->clock = chrono::sys_days(chrono::March / 31 / 2024);
  pass(2h);
  EXPECT_THAT(std::exchange(world->log, {}), ElementsAre("hourly 1", "fixed 3:0", "hourly 3"));
  world->clock = chrono::sys_days(chrono::October / 27 / 2024);
  pass(3h);
  EXPECT_THAT(world->log, ElementsAre("fixed 2:30", "hourly 2", "hourly 2", "hourly 3"));
}

}  // namespace
}  // namespace passerby::test
