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
  void start(const std::string& script, const std::string& time_zone = "UTC", int reset_hour = 0) {
    folder.script("a", script);
    folder.settings(R"({"tick_rate": 1, "max_players": 1, "time_zone": ")" + time_zone +
                    R"(", "reset_hour": )" + std::to_string(reset_hour) + "}");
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

TEST_F(Clock, WhatAChangeOfTwoHoursSkipsFiresToo) {
  start(R"(.at "1:30", fixed; fixed: print "{time.hour}:{time.minute}")", "Antarctica/Troll");
  world->clock = chrono::sys_days(chrono::March / 31 / 2024);
  pass(2h);
  EXPECT_THAT(world->log, ElementsAre("3:0"));
}

TEST_F(Clock, ItFollowsTheSystemsRulesForATimeZone) {
  // Mexico gave summer time up in 2022, and Egypt took it up again in 2023.
  for (const auto& [zone, hour] : {std::pair{"America/Mexico_City", "6"}, {"Africa/Cairo", "15"}}) {
    start("print time.hour", zone);
    world->clock = chrono::sys_days(chrono::July / 1 / 2026) + 12h;
    world->step();
    EXPECT_THAT(world->log, ElementsAre(hour)) << zone;
  }
  for (const char* wrong : {"", "Asia", "Mars/Olympus", "/etc/localtime", "../zoneinfo/UTC", "localtime"})
    EXPECT_FALSE(TimeZone::named(wrong)) << wrong;
}

TEST_F(Clock, ALockLastsAsLongAsItSaysAcrossAChangeOfClocks) {
  using namespace chrono;
  struct Case {
    const char* zone;
    int reset_hour;
    std::string period;
    sys_seconds taken;
    minutes lasts;
  };
  for (const auto& [zone, reset_hour, period, taken, lasts] : std::vector<Case>{
           {"Europe/Berlin", 6, "daily", sys_days(October / 26 / 2024) + 10h, 19h},
           {"Europe/Berlin", 6, "daily", sys_days(March / 30 / 2024) + 11h, 17h},
           {"Europe/Berlin", 6, "weekly", sys_days(October / 21 / 2024) + 10h, 7 * 24h - 5h},
           {"Europe/Berlin", 6, "daily", sys_days(October / 27 / 2040) + 10h, 19h},
           // The hour of the reset comes twice, or not at all.
           {"Europe/Berlin", 2, "daily", sys_days(October / 26 / 2024) + 10h, 14h},
           {"Europe/Berlin", 2, "daily", sys_days(March / 30 / 2024) + 11h, 14h},
           {"America/Santiago", 0, "daily", sys_days(September / 7 / 2024) + 16h, 12h},
           {"Australia/Lord_Howe", 6, "daily", sys_days(October / 5 / 2024) + 90min, 17h + 30min},
           // It is 1:30 for the second time, and today's reset has been.
           {"Antarctica/Troll", 2, "daily", sys_days(October / 27 / 2024) + 90min, 24h + 30min}}) {
    start(R"(.var left; .on talk, go
             go: iflocked "x", say; lock "x", ")" +
              period + R"("; print "taken"
             say: lock_left left, "x"; div left, 1000; print left)",
          zone, reset_hour);
    LocalPlayer& ann = world->join("Ann");
    ann.see("A");
    const auto ask_at = [&](sys_seconds moment) {
      // It moves on by a tick first.
      world->clock = moment - 1s;
      ann.talk_to("A");
      ann.next(Message::kFarewell);
      return std::exchange(world->log, {});
    };
    EXPECT_THAT(ask_at(taken), ElementsAre("taken", std::to_string(seconds(lasts).count()))) << zone;
    EXPECT_THAT(ask_at(taken + lasts - 5s), ElementsAre("5")) << zone;
    EXPECT_THAT(ask_at(taken + lasts), ElementsAre("taken", testing::_)) << zone;
  }
}

}  // namespace
}  // namespace passerby::test
