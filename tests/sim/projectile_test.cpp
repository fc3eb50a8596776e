#include <cmath>
#include <numbers>

#include <fmt/core.h>

#include "base/angle.hpp"
#include "sim/battlefield.hpp"

namespace passerby::test {
namespace {

using testing::ElementsAre;

using Projectiles = Battlefield;

TEST(Angles, AgreeWithFloatingPointAllTheWayRound) {
  for (std::int32_t millidegrees = -Angle::full_turn; millidegrees < Angle::full_turn; millidegrees += 997) {
    const Vec direction = scaled(direction_of({millidegrees}), 1'000'000);
    const double radians = millidegrees * std::numbers::pi / 180'000;
    ASSERT_NEAR(direction.x, 1e6 * std::cos(radians), 1) << millidegrees;
    ASSERT_NEAR(direction.y, 1e6 * std::sin(radians), 1) << millidegrees;
    ASSERT_NEAR(std::remainder(angle_of(direction).millidegrees - millidegrees, Angle::full_turn), 0, 1);
  }
}

TEST_F(Projectiles, ClientsAreToldOfTheLaunchAndTheEndAndNothingBetween) {
  draw({{"npc", "", {8, 2}, {{"kind", "dummy"}}}});
  LocalPlayer& ann = start();
  run_as(ann, R"(find ref, "Dummy"; fire "arrow", ref, 3, 180)");
  const wire::Launch launch = ann.next(Message::kLaunch).launch();
  EXPECT_EQ(launch.kind(), "arrow");
  EXPECT_EQ(launch.until(), launch.tick() + 20);
  ASSERT_EQ(launch.shots_size(), 3);
  EXPECT_EQ(launch.shots(0).vy(), -10);
  EXPECT_EQ(launch.shots(1).vx(), 10);
  ann.unread.clear();
  world->step(30);

  std::vector<std::string> ends;
  for (const Message& message : take_all(ann, Message::kLanding)) {
    ASSERT_EQ(message.landing().impacts_size(), 1);
    const wire::Impact& impact = message.landing().impacts(0);
    ends.push_back(fmt::format("{} at {:.1f} {:.1f} after {} on {}", impact.id() - launch.shots(0).id(),
                               impact.x(), impact.y(), message.landing().tick() - launch.tick(),
                               impact.target()));
  }
  EXPECT_THAT(ends, ElementsAre("0 at 2.5 0.0 after 6 on 0", "1 at 8.5 2.5 after 12 on 1",
                                "2 at 2.5 12.0 after 19 on 0"));
  EXPECT_EQ(ann.next(Message::kHit).hit().source(), ann.view.welcome().id());
  EXPECT_EQ(take_all(ann, Message::kSnapshot).size(), 1U) << "the dummy's hp";
  EXPECT_FALSE(ann.has_unread(Message::kLaunch));
}

TEST_F(Projectiles, TheFastestPassesNoWallAndNoCharacter) {
  folder.write("config/projectiles.json",
               R"({"arrow": {"speed": 1000, "range": 128, "radius": 0.01, "script": "strike"}})");
  for (int y = 0; y < 12; ++y) ground[y][8 + y] = '#';
  std::vector<MapObject> objects{{"npc", "First", {6, 2}, {{"kind", "dummy"}}},
                                 {"npc", "Second", {7, 2}, {{"kind", "dummy"}}}};
  for (int y = 0; y < 12; ++y) objects.push_back({"npc", "Sheltered", {9 + y, y}, {{"kind", "rat"}}});
  draw(objects);
  LocalPlayer& ann = start();
  run_as(ann, R"(fire "arrow", 0; fire "arrow", 1, 1000)");
  world->step(4);
  EXPECT_EQ(hp_of("First"), 100'000 - 2);
  EXPECT_EQ(hp_of("Second"), 100'000);
  EXPECT_EQ(take_all(ann, Message::kHit).size(), 2U);
  for (const Message& message : take_all(ann, Message::kLanding)) {
    for (const wire::Impact& impact : message.landing().impacts())
      EXPECT_LT(std::floor(impact.x()), 8 + std::floor(impact.y()));
  }
  EXPECT_EQ(census().projectiles, 0U);
}

TEST_F(Projectiles, AWallThatIsRaisedAheadOfOneStopsIt) {
  draw({{"npc", "", {10, 2}, {{"kind", "dummy"}}}});
  LocalPlayer& ann = start();
  run_as(ann, R"(fire "arrow", 0; wait 200ms; block 8, 2)");
  world->step(30);
  EXPECT_NEAR(ann.next(Message::kLanding).landing().impacts().at(0).x(), 8, 0.01);
  EXPECT_EQ(damage_to_dummy(), 0);
}

TEST_F(Projectiles, TheFastestRunnerDoesNotJumpOverASlowOne) {
  folder.write("config/projectiles.json", R"({"arrow": {"speed": 0.25, "radius": 0.1, "script": "strike"}})");
  folder.script("runner", "set speed, 1000; wait 2s; walk 0, 2");
  draw({{"npc", "", {11, 2}, {{"kind", "dummy"}, {"script", "runner"}}}});
  run_as(start(), R"(fire "arrow", 0)");
  world->step(60);
  EXPECT_EQ(damage_to_dummy(), 1);
}

TEST_F(Projectiles, TheyPassAlliesAndEndWithTheirOwner) {
  folder.script("turret", R"(keep_firing "arrow", 250ms, 180)");
  draw({{"npc", "Turret", {10, 2}, {{"kind", "dummy"}, {"script", "turret"}}},
        {"npc", "Ally", {6, 2}, {{"kind", "dummy"}}}});
  LocalPlayer& ann = start();
  world->until("three hits", [&] { return hp_of("Ann") == 97; });
  EXPECT_EQ(hp_of("Ally"), 100'000);
  EXPECT_GT(census().projectiles, 1U);
  run_as(ann, R"(kill "Turret")");
  world->step(40);
  EXPECT_EQ(hp_of("Ann"), 97);
  EXPECT_EQ(census().projectiles, 0U);
}

TEST_F(Projectiles, AStunHoldsABarrageAndADeathMayEndInABurst) {
  folder.script("turret",
                R"(.on death, burst; keep_firing "arrow", 100ms, 90; return; burst: fire "arrow", 0, 4)");
  draw({{"npc", "Turret", {10, 2}, {{"kind", "dummy"}, {"script", "turret"}}}});
  LocalPlayer& ann = start();
  run_as(ann, R"(find ref, "Turret"; add_status ref, "stunned", 1h)");
  world->step(25);
  EXPECT_EQ(census().projectiles, 0U);
  run_as(ann, R"(kill "Turret")");
  world->step(25);
  EXPECT_EQ(hp_of("Ann"), 99);
  EXPECT_EQ(census().npcs, 0U);
}

TEST_F(Projectiles, OneWhoArrivesIsToldOfThoseInTheAir) {
  LocalPlayer& ann = start();
  run_as(ann, R"(fire "arrow", 45)");
  LocalPlayer& bo = join("Bo");
  EXPECT_EQ(bo.next(Message::kLaunch).SerializeAsString(), ann.next(Message::kLaunch).SerializeAsString());
}

TEST_F(Projectiles, FiftyThousandFlyAtOnceAndTheQuotaIsAFailure) {
  ground = open_ground(80, 80);
  folder.settings(R"({"player_script": "player", "max_projectiles": 50000})");
  folder.script(
      "turret",
      R"(.var n; more: fire "arrow", n, 1000; iffail full; add n, 7; jump more; full: print "full")");
  draw({{"npc", "Turret", {60, 60}, {{"script", "turret"}}}, {"npc", "", {65, 60}, {{"kind", "dummy"}}}});
  world.emplace(folder);
  world->step(2);
  EXPECT_EQ(census().projectiles, 50'000U);
  EXPECT_EQ(times_logged("full"), 1);
  world->step(20);
  EXPECT_EQ(census().projectiles, 0U);
  // The dummy covers asin(0.4 / 5) / π of the ring.
  EXPECT_NEAR(static_cast<double>(damage_to_dummy()), 50'000 * std::asin(0.08) / std::numbers::pi, 50);
}

TEST_F(Projectiles, ARowThatIsUsedAgainCarriesNothingOver) {
  folder.script("report", R"(.on impact, hit, foe; .on miss, miss, at
                             hit: print "{name} hit {foe.name}"; return
                             miss: print "{name} missed at {at}")");
  folder.write(
      "config/projectiles.json",
      R"({"arrow": {"script": "strike", "radius": 4, "speed": 20}, "dart": {"range": 3, "script": "report"}})");
  folder.script("turret", R"(fire "arrow", 0, 100; wait 1s; despawn)");
  draw({{"npc", "Turret", {30, 6}, {{"script", "turret"}}}, {"npc", "", {4, 3}, {{"kind", "dummy"}}}});
  LocalPlayer& ann = start();
  world->step(30);
  ann.unread.clear();
  run_as(ann, R"(fire "dart", 0)");
  world->step(20);
  EXPECT_THAT(world->log, ElementsAre("Ann missed at 5"));
  const wire::Launch launch = ann.next(Message::kLaunch).launch();
  EXPECT_EQ(launch.owner(), ann.view.welcome().id());
  EXPECT_THAT(ann.next(Message::kLanding).landing().expired(), ElementsAre(101));
}

}  // namespace

}  // namespace passerby::test
