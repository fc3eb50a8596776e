#include <set>

#include "sim/battlefield.hpp"
#include "support/paths.hpp"

namespace passerby::test {
namespace {

using testing::ElementsAre;

class Minds : public Battlefield {
 protected:
  Minds() {
    for (const auto& entry : std::filesystem::directory_iterator(source_dir() / "scripts/lib"))
      folder.write("scripts/lib/" + entry.path().filename().string(), read_file(entry.path()));
  }

  void walk(LocalPlayer& player, Tile to) {
    player.send(command::move(to.x, to.y));
    player.see_standing("Ann", to);
    world->step(10);
  }

  [[nodiscard]] std::vector<sim::ObjectReport> all_named(const std::string& name) const {
    std::vector<sim::ObjectReport> all = world->zone("field").objects();
    std::erase_if(all, [&](const sim::ObjectReport& each) { return each.name != name; });
    return all;
  }
};

TEST_F(Minds, SeeingFollowsDistanceWallsAndComingAndGoing) {
  folder.script("owl", R"(.on see, see, who; .on lose_sight, lose, who
                          see: print "see {who.name}"; return
                          lose: print "lose")");
  draw({{"npc", "Owl", {14, 2}, {{"script", "owl"}}}});
  LocalPlayer& ann = start();
  walk(ann, {5, 2});
  EXPECT_THAT(world->log, ElementsAre());
  walk(ann, {7, 2});
  for (const char* code : {"block 10, 2", "unblock 10, 2", "teleport self, 39, 11", "teleport self, 14, 3",
                           "kill self", "revive self", R"(find ref, "Owl"; set ref.base_sight, 0)",
                           R"(find ref, "Owl"; set ref.base_sight, 3)"}) {
    const std::size_t lines = world->log.size();
    run_as(ann, code);
    world->step(10);
    EXPECT_EQ(world->log.size(), lines + 1) << code;
  }
  ann.disconnect();
  world->step(10);
  EXPECT_EQ(times_logged("see Ann"), 5);
  EXPECT_EQ(times_logged("lose"), 5);
}

TEST_F(Minds, OneWhoStepsOutOfASafeAreaIsAttacked) {
  draw({{"npc", "", {6, 2}, {{"kind", "dummy"}, {"script", "lib/aggressive"}, {"roam", "0"}}},
        {"area", "", {0, 0}, {{"safe", "true"}}, 4, 12}});
  LocalPlayer& ann = start();
  world->step(40);
  EXPECT_EQ(hp_of("Ann"), 100);
  walk(ann, {4, 4});
  world->until("a blow", [&] { return hp_of("Ann") < 100; });
  walk(ann, {2, 4});
  ann.see_standing("Dummy", {6, 2});
}

TEST_F(Minds, ACrowdOfFriendsHidesNoEnemyFromAGuard) {
  folder.write(
      "config/npcs.json",
      R"({"guard": {"team": "players", "script": "lib/guard"}, "dummy": {"name": "Dummy", "hp": 100000}})");
  draw({{"npc", "", {3, 2}, {{"kind", "guard"}}}});
  LocalPlayer& ann = start();
  for (int more = 0; more < 40; ++more) join("Friend" + std::to_string(more));
  run_as(ann, R"(spawn_kind ref, "dummy", 6, 2)");
  world->step(40);
  EXPECT_GT(damage_to_dummy(), 0);
}

TEST_F(Minds, NpcsThatWaitRunNothingAndLookAtNothing) {
  folder.settings(R"({"player_script": "player", "prewarm_npcs": 1000})");
  draw({{"spawn",
         "",
         {20, 0},
         {{"kind", "dummy"}, {"count", "1000"}, {"script", "lib/aggressive"}, {"roam", "0"}},
         20,
         12}});
  LocalPlayer& ann = start();
  world->step(40);
  const sim::Census before = census();
  EXPECT_EQ(before.npcs, 1000U);
  walk(ann, {8, 8});
  world->step(200);
  EXPECT_EQ(census().looks, before.looks);
  EXPECT_EQ(census().fibers + census().timers, 0U);
  walk(ann, {13, 8});
  EXPECT_GT(census().fibers, 0U);
}

TEST_F(Minds, TheFoeWithTheMostThreatIsAttacked) {
  draw({{"npc", "", {3, 2}, {{"kind", "dummy"}, {"script", "lib/aggressive"}, {"roam", "0"}}}});
  LocalPlayer& ann = start();
  LocalPlayer& bo = join("Bo");
  const auto next_victim = [&] {
    world->step(12);
    take_all(ann, Message::kHit);
    return ann.view.find(ann.next(Message::kHit).hit().target())->name();
  };
  EXPECT_EQ(next_victim(), "Ann");
  run_as(bo, R"(find ref, "Dummy"; damage ref, 10)");
  EXPECT_EQ(next_victim(), "Bo");
  run_as(ann, R"(find ref, "Dummy"; threaten ref, 50; abort)");
  EXPECT_EQ(next_victim(), "Bo");
  run_as(ann, R"(find ref, "Dummy"; threaten ref, 50)");
  EXPECT_EQ(next_victim(), "Ann");
  run_as(ann, "kill self");
  EXPECT_EQ(next_victim(), "Bo");
}

TEST_F(Minds, AFoeThatCannotBeReachedIsGivenUpAndTheWoundsHeal) {
  for (int y = 0; y < 12; ++y) ground[y][5] = '#';
  draw({{"npc", "", {7, 2}, {{"kind", "dummy"}, {"script", "lib/aggressive"}, {"roam", "0"}}}});
  run_as(start(), R"(find ref, "Dummy"; damage ref, 10)");
  EXPECT_EQ(damage_to_dummy(), 10);
  world->step(30);
  EXPECT_EQ(damage_to_dummy(), 0);
  EXPECT_EQ(census().path_nodes, 0);
}

TEST_F(Minds, AFightGoesOnThroughAReloadOfItsScript) {
  draw({{"npc", "", {3, 2}, {{"kind", "dummy"}, {"script", "lib/aggressive"}}}});
  start();
  for (int edit = 0; edit < 30; ++edit) {
    folder.write("scripts/lib/fighter.npc",
                 read_file(source_dir() / "scripts/lib/fighter.npc") + "// " + std::to_string(edit));
    world->reload(folder);
    world->step(7);
  }
  EXPECT_NEAR(static_cast<double>(hp_of("Ann")), 100 - 21, 2);
  EXPECT_EQ(census().fibers, 1U);
}

TEST_F(Minds, APatrolGoesToAndFroAlongALine) {
  folder.script("sentry", R"(again: patrol "wall"; print "{x} {y}"; jump again)");
  draw({{"npc", "Sentry", {9, 4}, {{"script", "sentry"}}},
        {.name = "wall", .tile = {5, 5}, .line = {{0, 0}, {4, 0}, {4, 3}}}});
  world.emplace(folder);
  world->until("a round", [&] { return world->log.size() == 6; });
  EXPECT_THAT(world->log, ElementsAre("9 5", "9 8", "9 5", "5 5", "9 5", "9 8"));
}

TEST_F(Minds, APersonalityChangesStatsAndParametersAlsoAfterAReload) {
  folder.script("boast",
                R"(.param nerve, 1; .param pause, 1s; print "{personality} {hp} {attack} {nerve} {pause}")");
  folder.write(
      "config/personalities.json",
      R"({"bold": {"stats": {"attack": 4, "max_hp": "100%"}, "params": {"nerve": 9, "pause": "3s"}}, "meek": {"hp": 7}, "odd": {}})");
  folder.write(
      "config/npcs.json",
      R"({"rat": {"hp": 5, "script": "boast", "params": {"nerve": 2}, "personalities": ["bold", "meek"]}})");
  draw({{"spawn", "", {9, 9}, {{"kind", "rat"}, {"count", "20"}}}});
  world.emplace(folder);
  world->step(2);
  EXPECT_THAT(std::set(world->log.begin(), world->log.end()),
              ElementsAre("bold 10 5 9 3000", "meek 7 1 2 1000"));

  const std::int64_t bold = times_logged("bold 10 5 9 3000");
  world->log.clear();
  folder.write("config/personalities.json", R"({"meek": {"hp": 7}, "bold": {"params": {"nerve": 8}}})");
  world->reload(folder);
  world->step(2);
  EXPECT_EQ(world->log, std::vector<std::string>(bold, "bold 5 1 8 1000"));
}

TEST_F(Minds, ASpawnAreaKeepsItsCountThroughDeathsAndEdits) {
  const auto draw_den = [&](int count, int x) {
    draw({{"spawn",
           "den",
           {x, 4},
           {{"kind", "rat"}, {"count", std::to_string(count)}, {"respawn", "2s"}},
           3,
           3}});
  };
  ground[5][11] = '#';
  draw_den(30, 10);
  LocalPlayer& ann = start();
  std::set<std::pair<int, int>> tiles;
  for (const sim::ObjectReport& rat : all_named("Rat"))
    tiles.emplace(squares::tile_of(rat.position).x, squares::tile_of(rat.position).y);
  EXPECT_GT(tiles.size(), 5U);
  EXPECT_FALSE(tiles.contains({11, 5}));

  run_as(ann, R"(find ref, "Rat"; kill ref; find ref, "Rat"; despawn ref)");
  for (int reloads = 0; reloads < 30; ++reloads, world->step()) world->reload(folder);
  EXPECT_EQ(census().npcs, 28U);
  world->step(10);
  EXPECT_EQ(census().npcs, 30U);
  for (const auto& [count, x] : {std::pair{4, 10}, {6, 10}, {6, 20}, {0, 20}}) {
    draw_den(count, x);
    world->reload(folder);
    world->step(2);
    EXPECT_EQ(std::ssize(all_named("Rat")), count);
    for (const sim::ObjectReport& rat : all_named("Rat"))
      EXPECT_NEAR(squares::tile_of(rat.position).x, x + 1, 1);
  }
}

TEST_F(Minds, AReusedNpcCarriesNothingOverFromItsLastLife) {
  folder.script("rat", R"(
    .var self.lives, 0; .var foe; .var left
    .on tick, tick; .on see, see, foe; .when "xp > 0", learn
            add self.lives, 1; time_left left, tick
            print "{name} {hp} {attack} {xp} {mana} {speed} {team} {fighting} {dead} {hidden} {home_x} {self.lives} {left}"
            ifstatus self, "mighty", wrong; ifready "stab", fresh; jump wrong
    fresh:  top_threat foe; iffail live
    wrong:  print "haunted"
    live:   wait 500ms; nearest_player foe, 9; cast "stab", foe; threaten self, 9, foe
            set name, "Old"; add base_attack, 5; add xp, 1; sub mana, 3; set speed, 7; set team, "x"; set home_x, 0
            add_status self, "mighty"; add_status self, "poisoned"; start_timer tick, 1s; keep_firing "arrow", 1s, 0; steer 1, 0
            wait 100ms; hide; damage self, 99; return
    tick:   print "haunted"; return
    see:    print "see"; return
    learn:  print "learn")");
  folder.write("config/npcs.json", R"({"rat": {"name": "Rat", "hp": 5, "script": "rat"}})");
  draw({{"spawn", "", {4, 2}, {{"kind", "rat"}, {"respawn", "100ms"}}}});
  start();
  world->until("ten lives", [&] { return times_logged("learn") == 10; });
  EXPECT_EQ(times_logged("Rat 5 1 0 10 100 rat 0 0 0 4 1 0"), 10);
  EXPECT_EQ(times_logged("see"), 10);
  EXPECT_EQ(world->log.size(), 30U);
  EXPECT_EQ(take_all(join("Bo"), Message::kLaunch).size(), 0U);
}

TEST_F(Minds, AnHourOfFightingLeavesThePoolsUseFlat) {
  folder.script("shoot", R"(.on cast, shoot, foe; shoot: fire "arrow", foe, 3, 20)");
  folder.write(
      "config/skills.json",
      R"({"melee": {"script": "strike", "params": {"status": "poisoned"}}, "stab": {"range": 7, "script": "shoot"}})");
  folder.write("config/npcs.json", R"({
    "red":  {"hp": 6, "script": "lib/aggressive", "params": {"help_radius": 5, "flee_below": 30}, "loot": [{"item": "bone"}]},
    "blue": {"hp": 6, "script": "lib/aggressive", "params": {"keep_away": 2}, "attack": "stab"}})");
  draw({{"spawn", "", {0, 0}, {{"kind", "red"}, {"count", "5"}, {"respawn", "2s"}}, 12, 12},
        {"spawn", "", {6, 0}, {{"kind", "blue"}, {"count", "5"}, {"respawn", "2s"}}, 12, 12}});
  LocalPlayer& ann = start();
  std::size_t deaths = 0;
  const auto most_pages_in = [&](int seconds) {
    std::size_t most = 0;
    for (int second = 0; second < seconds; ++second) {
      ann.send(ann.view.self()->vitals().dead()
                   ? command::respawn()
                   : command::attack(ann.view.find("red").value_or(wire::Entity()).id(), true));
      world->step(20);
      deaths += std::ranges::count_if(std::exchange(ann.unread, {}), std::mem_fn(&Message::has_death));
      most = std::max<std::size_t>(most, census().pages.count);
    }
    return most;
  };
  const std::size_t at_first = most_pages_in(600);
  EXPECT_LE(most_pages_in(3000), at_first);
  EXPECT_GT(deaths, 2000U);
}

}  // namespace

}  // namespace passerby::test
