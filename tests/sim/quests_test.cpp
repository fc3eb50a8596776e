#include <fmt/core.h>

#include "sim/two_towns.hpp"

namespace passerby::test {
namespace {

using testing::ElementsAre;

class Quests : public TwoTowns {
 protected:
  static std::string log_of(Player* player) {
    std::string all;
    const Message message = latest(player, Message::kQuests);
    for (const wire::Quest& quest : message.quests().active()) {
      for (const wire::Objective& each : quest.objectives())
        all += fmt::format("{} {}/{}, ", each.kind(), each.have(), each.need());
      all += quest.ready() ? "ready" : "not ready";
    }
    return all;
  }

  std::string state_of(const std::string& quest) {
    run_as(*ann, fmt::format(R"(quest_state n, "{}"; print n)", quest));
    return world->log.back();
  }
};

TEST_F(Quests, EachKindOfObjectiveCountsAcrossZonesAndAnEdit) {
  folder.write(
      "config/quests.json",
      R"({"all": {"objectives": [{"kill": "rat", "count": 2}, {"collect": "bone", "count": 3}, {"visit": "inn"}, {"visit": "well"}, {"talk": "Sage"}],
                                                 "rewards": {"items": {"dagger": 1}, "stats": {"xp": 5, "attack": 1}}}})");
  folder.script("sage", ".on talk, nod; nod: return");
  draw({{"npc", "Sage", {3, 2}, {{"script", "sage"}}}, {"area", "well", {5, 2}}});
  gather();
  run_as(*ann, R"(start_quest "all"; give "bone", 4; spawn_kind ref, "rat"; damage ref, 5)");
  EXPECT_EQ(log_of(ann), "kill 1/2, collect 3/3, visit 0/1, visit 0/1, talk 0/1, not ready");
  ann->talk_to("Sage");
  order(ann, command::move(5, 2));
  order(ann, command::drop("bone", 2));
  go_to_the_inn(ann);
  world->step(2);
  EXPECT_EQ(log_of(ann), "kill 1/2, collect 2/3, visit 1/1, visit 1/1, talk 1/1, not ready");

  folder.write(
      "config/quests.json",
      R"({"all": {"objectives": [{"talk": "Sage"}, {"collect": "bone"}, {"kill": "rat"}], "rewards": {"items": {"dagger": 1}, "stats": {"xp": 5, "attack": 1}}}})");
  run_as(*ann, R"(finish_quest "all"; abort)");
  EXPECT_EQ(log_of(ann), "talk 1/1, collect 1/1, kill 1/1, ready");
  take_all(*ann, Message::kInventory);
  run_as(*ann, R"(finish_quest "all"; finish_quest "all"; iffail once; print "twice"; once: return)");
  EXPECT_EQ(ann->next_inventory(), "bone 1, dagger{edge 1} 1");
  EXPECT_EQ(stat(*ann, "xp") + stat(*ann, "attack"), 5 + 2);
  EXPECT_THAT(latest(ann, Message::kQuests).quests().done(), ElementsAre("all"));
  EXPECT_THAT(world->log, ElementsAre());
}

TEST_F(Quests, OneIsLockedUntilItsTimeAndCanBeAbandoned) {
  folder.write(
      "config/quests.json",
      R"({"first": {}, "second": {"after": "first", "requires": {"xp": 3}, "objectives": [{"step": "x", "count": 2}]}})");
  gather();
  run_as(*ann, "add xp, 3");
  EXPECT_EQ(state_of("second"), "locked");
  run_as(*ann,
         R"(start_quest "first"; finish_quest "first"; start_quest "second"; advance_quest "second", "x")");
  EXPECT_EQ(order(ann, command::abandon_quest("first")), "unknown_quest");
  EXPECT_EQ(order(ann, command::abandon_quest("second")), "");
  run_as(*ann, R"(start_quest "second")");
  EXPECT_EQ(log_of(ann), "step 0/2, not ready");
}

TEST_F(Quests, ResetsFollowTheLocalClockThroughACrashAndSummerTime) {
  using namespace std::chrono;
  folder.write("config/quests.json",
               R"({"day": {"repeat": "daily"}, "week": {"repeat": "weekly"}, "hour": {"repeat": "1h"}})");
  gather(R"(, "time_zone": "Europe/Berlin", "reset_hour": 5, "reset_weekday": 3)");
  // The night in which the clocks go back, from two hours ahead to one.
  world->clock = sys_days(October / 26 / 2024) + 12h;
  run_as(
      *ann,
      R"(start_quest "day"; finish_quest "day"; start_quest "week"; finish_quest "week"; start_quest "hour"; finish_quest "hour")");
  world->step(4);
  world->crash();
  ann = &join("Ann");
  const auto states_at = [&](sys_seconds time) {
    world->clock = time;
    const std::string hour = state_of("hour");
    const std::string day = state_of("day");
    return hour + " " + day + " " + state_of("week");
  };
  EXPECT_EQ(states_at(sys_days(October / 25 / 2024)), "done done done");
  EXPECT_EQ(states_at(sys_days(October / 27 / 2024) + 3h + 59min), "available done done");
  EXPECT_EQ(states_at(sys_days(October / 27 / 2024) + 4h), "available available done");
  EXPECT_EQ(states_at(sys_days(October / 30 / 2024) + 3h + 59min), "available available done");
  EXPECT_EQ(states_at(sys_days(October / 30 / 2024) + 4h), "available available available");
}

}  // namespace

}  // namespace passerby::test
