#include <fmt/core.h>
#include <gmock/gmock.h>

#include "store/ledger/audit.hpp"
#include "support/local_world.hpp"
#include "support/stored_characters.hpp"

namespace passerby::test {
namespace {

using testing::ElementsAre;

class Reload : public testing::Test {
 protected:
  static MapObject npc(const std::string& name, Tile tile, const std::string& script) {
    return {"npc", name, tile, {{"script", script}}};
  }

  void draw(std::vector<MapObject> objects, const Drawing& drawing = open_ground(12, 4)) {
    objects.push_back({"start", "start", {0, 0}});
    folder.map("town", drawing, objects);
  }

  void start() { world = std::make_unique<LocalWorld>(folder); }

  void reload() {
    world->reload(folder);
    world->step(3);
  }

  [[nodiscard]] sim::Census census() const { return world->zone("town").census(); }

  GameFolder folder;
  std::unique_ptr<LocalWorld> world;
};

TEST_F(Reload, AChangedScriptStartsAgainAndKeepsItsPlaceAndVariables) {
  folder.script("a", R"(.var self.n; .var self.gone, 9; .on spawn, born
                        add self.n, 5; walk 3, 0; steer 1, 0; return
                        born: print "born")");
  folder.script("b", R"(print "b starts")");
  draw({npc("A", {1, 0}, "a"), npc("B", {1, 1}, "b")});
  start();
  world->until("A to steer", [&] { return world->object("A").position.x > 4000; });
  const sim::ObjectReport before = world->object("A");

  world->log.clear();
  folder.script("a", R"(.var self.fresh, "new"; .var self.n; .on spawn, born
                        print "{self.n} {self.fresh}"; return
                        born: print "born again")");
  folder.script("b", R"(print "b starts")");
  reload();
  EXPECT_THAT(world->log, ElementsAre("5 new"));
  EXPECT_EQ(world->object("A").id, before.id);
  EXPECT_EQ(world->object("A").position, before.position);
}

TEST_F(Reload, AChangedIncludeOrParameterCountsAsAChange) {
  folder.script("lib", ".const WORD, \"one\"");
  folder.script("a", R"(.include "lib"; .param p, 0; print "{name} {WORD} {p}")");
  draw({npc("A", {1, 0}, "a"), npc("B", {1, 1}, "a")});
  start();
  world->step();
  world->log.clear();
  draw({npc("A", {1, 0}, "a"), {"npc", "B", {1, 1}, {{"script", "a"}, {"p", "2s"}}}});
  reload();
  folder.script("lib", ".const WORD, \"two\"");
  reload();
  EXPECT_THAT(world->log, ElementsAre("B one 2000", "A two 0", "B two 2000"));
}

/// It waits in every way that a conversation can, and sells a sword at the end.
std::string long_talk(const std::string& version) {
  return fmt::format(
      R"(.var self.{0}_only, 1; .var self.sold; .var world.lock; .var n; .var s; .param price, {1}
      .on talk, greet
      greet: say "{0}"; menu "{0}", "go", more
      more:  select n, "{0}", [1]; ask_number n, "{0}"; ask_text s, "{0}"
             wait 200ms; walk 2, 0; compare_and_set world.lock, 0, 0; call deeper
             take "gold", price; give "sword", self.{0}_only; add self.sold, 1
             say "{0} sold {{self.sold}}"; return
      deeper: say "{0}")",
      version, version == "old" ? 10 : 30);
}

TEST_F(Reload, AtEveryTickOfAConversationLetsItEndOnItsOldCode) {
  folder.write("config/items.json", R"({"gold": {"stack": 100}, "sword": {}})");
  folder.settings(R"({"max_players": 1})");
  draw({npc("Bran", {1, 0}, "bran")});
  bool was_in_time = true;
  for (int reload_tick = 1; was_in_time; ++reload_tick) {
    folder.script("bran", long_talk("old"));
    start();
    grant(world->store(), "Ann", {{"gold", 50}});
    LocalPlayer& ann = world->join("Ann");
    const auto talk_through = [&](int reload_at) {
      std::vector<std::string> pages;
      ann.talk_to("Bran");
      int tick = 0;
      for (; !ann.has_unread(Message::kFarewell) && tick < 200; ++tick, world->step()) {
        if (tick == reload_at) world->reload(folder);
        if (!ann.has_unread(Message::kDialogue)) continue;
        const wire::Dialogue page = ann.next_page();
        pages.push_back(page.text());
        ann.send(command::answer_number(page.prompt(), 0));
      }
      ann.next(Message::kFarewell);
      if (reload_at >= tick) was_in_time = false;
      return pages;
    };
    folder.script("bran", long_talk("new"));
    EXPECT_THAT(talk_through(reload_tick),
                ElementsAre("old", "old", "old", "old", "old", "old", "old sold 1"))
        << reload_tick;
    if (!was_in_time) {
      EXPECT_GT(reload_tick, 15);
      break;
    }
    ann.send(command::answer(1));
    EXPECT_EQ(ann.next_error(), "stale_prompt");
    EXPECT_EQ(talk_through(-1).back(), "new sold 2");
    world->step(3);
    EXPECT_EQ(world->stored("Ann").bag().stacks(0).count(), 10U);
    EXPECT_THAT(world->log, testing::IsEmpty());
    EXPECT_THAT(store::audit(world->store().books()).problems, testing::IsEmpty());
  }
}

TEST_F(Reload, ARemovedNpcSaysFarewellAndAnAbandonedTalkRunsItsOldHandler) {
  const auto script = [](const char* version) {
    return fmt::format(R"(.on talk, greet; .on abandon, left; greet: say "hi"; return; left: print "{}")",
                       version);
  };
  folder.script("a", script("old"));
  draw({npc("A", {1, 0}, "a")});
  start();
  LocalPlayer& ann = world->join("Ann");
  ann.talk_to("A");
  ann.next_page();
  folder.script("a", script("new"));
  reload();
  ann.talk_to("A");
  const wire::Dialogue page = ann.next_page();
  ann.next(Message::kFarewell);
  EXPECT_THAT(world->log, ElementsAre("old"));

  draw({});
  reload();
  ann.next(Message::kFarewell);
  EXPECT_THAT(world->log, ElementsAre("old", "new"));
  EXPECT_EQ(census().npcs, 0U);
  EXPECT_FALSE(ann.view.find("A"));
  ann.send(command::answer(page.prompt()));
  EXPECT_EQ(ann.next_error(), "stale_prompt");
}

TEST_F(Reload, NothingOfADeletedScriptOrAGoneNpcWakes) {
  const std::string sleeper = R"(.on ring, ring; .on nap, nap
      repeat_timer ring, 2s; signal self, nap; wait 2s
      woke: print "{name} woke"; return
      ring: jump woke
      nap: call doze; jump woke
      doze: wait 2s)";
  folder.script("sleeper", sleeper);
  folder.script("quitter",
                R"(.on ring, ring; start_timer ring, 1s; despawn; wait 1s; return; ring: print "rang")");
  folder.script("maker", R"(.var ref; .var s, "sleeper"; spawn ref, "Spawned", s)");
  draw({npc("Placed", {1, 0}, "sleeper"), npc("Quitter", {1, 0}, "quitter"), npc("Maker", {1, 0}, "maker")});
  start();
  world->step(5);
  ASSERT_EQ(census().timers, 2U);

  std::filesystem::remove(folder.path("scripts/sleeper.npc"));
  draw({npc("Quitter", {1, 0}, "quitter"), npc("Maker", {1, 0}, "maker")});
  reload();
  world->step(100);
  EXPECT_THAT(world->log, testing::IsEmpty());
  EXPECT_EQ(census().npcs, 1U);
  EXPECT_EQ(census().fibers + census().timers, 0U);
}

TEST_F(Reload, AHundredLeaveTheCountsAsTheyWere) {
  const auto write = [&](int version) {
    folder.script("den", fmt::format(R"(.var ref; .var self.cubs, []; .on spawn, litter; .on howl, howl
        repeat_timer howl, 1h; idle: wait 1m; jump idle
        litter: spawn ref, "Cub", "cub"; push self.cubs, ref; spawn_kind ref, "wolf"; return
        howl: print "{0} <{0:>2000}>")",
                                     version));
    folder.script("cub", fmt::format(".var l, [{}]; idle: wait 1m; jump idle", version));
    folder.script(
        "player",
        fmt::format(".on ring, ring; start_timer ring, 1h; wait 1h; return; ring: print {}", version));
    std::vector objects{npc("Den", {1, 0}, "den"), npc("Other", {2, 0}, "other"),
                        npc(fmt::format("Visitor {}", version), {3, 0}, "cub")};
    if (version % 2 == 1) std::ranges::reverse(objects);
    draw(objects);
  };
  folder.script("other", "wait 1h");
  folder.write("config/npcs.json", R"({"wolf": {"script": "cub"}})");
  folder.settings(R"({"player_script": "player"})");
  write(100);
  start();
  LocalPlayer& ann = world->join("Ann");
  world->step(3);
  const sim::Census before = census();
  const ObjectId other = world->object("Other").id;
  const std::weak_ptr<const sim::Content> first_content = world->shared_content();

  for (int version = 101; version <= 200; ++version) {
    write(version);
    reload();
  }
  const sim::Census after = census();
  EXPECT_EQ(std::tie(after.npcs, after.fibers, after.timers, after.pages.count),
            std::tie(before.npcs, before.fibers, before.timers, before.pages.count));
  EXPECT_EQ(world->object("Other").id, other);
  EXPECT_EQ(ann.view.size(), after.npcs + 1);
  EXPECT_TRUE(first_content.expired());
}

TEST_F(Reload, AMainFiberFinishesItsConversationAndThoseInTheQueueAreAbandoned) {
  const auto script = [](const char* version) {
    return fmt::format(
        R"(.on abandon, left; say "{0}"; say "{0} again"; idle: wait 1s; jump idle; left: print "{0} left")",
        version);
  };
  folder.script("player", script("old"));
  folder.settings(R"({"player_script": "player"})");
  draw({});
  start();
  LocalPlayer& ann = world->join("Ann");
  const wire::Dialogue first = ann.next_page();
  folder.script("player", script("new"));
  reload();
  ann.send(command::answer(first.prompt()));
  const wire::Dialogue second = ann.next_page();
  EXPECT_EQ(second.text(), "old again");
  ann.send(command::answer(second.prompt()));
  EXPECT_EQ(ann.next_page().text(), "new");
  EXPECT_EQ(census().fibers, 1U);

  folder.script("player", script("newer"));
  reload();
  ann.disconnect();
  world->step(5);
  EXPECT_THAT(world->log, ElementsAre("new left", "newer left"));
}

TEST_F(Reload, AMovedPatrolGoesOnAKindsStatsFollowAndARespawnIsNotDoubled) {
  const auto write = [&](int version) {
    folder.script("patrol", "again: walk 11, 3; walk 0, 3; jump again");
    folder.script(
        "wolf",
        fmt::format(
            R"(.var r; .on death, die; wait 1s; kill; return; die: wait 1s; spawn r, "Wolf", "wolf" // {})",
            version));
    folder.write("config/npcs.json",
                 fmt::format(R"({{"guard": {{"script": "patrol", "hp": {}}}}})", 30 + version));
    draw({{"npc", "Guard", {version, 1}, {{"kind", "guard"}}}, npc("Wolf", {1, 0}, "wolf")});
  };
  write(0);
  start();
  for (int version = 1; version < 9; ++version) {
    world->step(23);
    write(version);
    reload();
    EXPECT_EQ(census().npcs, 2U);
  }
  EXPECT_THAT(world->log, testing::IsEmpty());
  EXPECT_NE(world->object("Guard").velocity, Vec{});
  EXPECT_EQ(world->object("Guard").hp, 38);
}

TEST_F(Reload, WhatThereIsNoRoomForIsTriedAgain) {
  folder.settings(R"({"max_npcs": 2})");
  folder.script("brief", "wait 2s; despawn");
  draw({npc("Brief", {1, 0}, "brief"), {"npc", "Stays", {1, 0}}});
  start();
  draw({npc("Brief", {1, 0}, "brief"), {"npc", "Stays", {1, 0}}, {"npc", "Late", {1, 0}}});
  reload();
  EXPECT_TRUE(world->has_logged("it will be tried again"));
  world->step(100);
  EXPECT_EQ(world->object("Late").name, "Late");
}

TEST_F(Reload, AnItemsTimerRingsInItsScriptWhateverHappensToThePlayers) {
  folder.script(
      "potion",
      R"(.param word; .on wear_off, off, n; start_timer wear_off, 2s, 7; return; off: print "{word} {n}")");
  folder.write("config/items.json", R"({"potion": {"script": "potion", "params": {"word": "gone"}}})");
  folder.script("player", "");
  folder.settings(R"({"player_script": "player"})");
  draw({});
  start();
  grant(world->store(), "Ann", {{"potion", 1}});
  world->join("Ann").send(command::use("potion"));
  world->step();
  folder.script("player", "// edited");
  reload();
  world->step(40);
  EXPECT_THAT(world->log, ElementsAre("gone 7"));
}

TEST_F(Reload, MapObjectsAppearMoveAndGo) {
  folder.script(
      "area",
      R"(.on enter, in, area; .on leave, out, area; in: print "in {area}"; return; out: print "out {area}")");
  draw({{"npc", "Stays", {1, 0}},
        {"npc", "Moves", {2, 0}},
        {"npc", "Goes", {3, 0}},
        {"area", "yard", {5, 0}, {{"script", "area"}}}});
  start();
  LocalPlayer& ann = world->join("Ann");
  const std::uint32_t moves = ann.see("Moves").id();
  draw({{"npc", "Comes", {4, 0}},
        {"npc", "Moves", {9, 3}},
        {"npc", "Stays", {1, 0}},
        {"area", "yard", {0, 0}, {{"script", "area"}}}});
  reload();
  ann.see_standing("Moves", {9, 3});
  EXPECT_EQ(ann.see("Moves").id(), moves);
  EXPECT_TRUE(ann.view.find("Comes") && ann.view.find("Stays") && !ann.view.find("Goes") &&
              !ann.view.find("yard"));
  draw({{"area", "yard", {5, 0}, {{"script", "area"}}}});
  reload();
  EXPECT_THAT(world->log, ElementsAre("in yard", "out yard"));
}

TEST_F(Reload, NewWallsTurnWalkersAndMoveThoseInThem) {
  folder.script("door", "block 8, 3");
  draw({npc("Door", {8, 3}, "door")});
  start();
  LocalPlayer& ann = world->join("Ann");
  LocalPlayer& bo = world->join("Bo");
  bo.send(command::move(11, 3));
  ann.see_standing("Bo", {11, 3});
  ann.send(command::move(9, 0));
  world->step(5);

  const Drawing smaller{".....#....", ".....#....", ".....#....", ".........."};
  draw({npc("Door", {8, 3}, "door")}, smaller);
  world->reload(folder);
  world->until("Ann to arrive", [&] {
    const Tile tile = squares::tile_of(world->object("Ann").position);
    EXPECT_EQ(smaller[tile.y][tile.x], '.');
    return tile == Tile{9, 0};
  });
  ann.see_standing("Bo", {9, 3});
  bo.send(command::move(8, 3));
  EXPECT_EQ(bo.next_error(), "unreachable");
}

TEST_F(Reload, SettingsAndShopsApplyToThoseWhoArePlaying) {
  folder.write("config/items.json", R"({"gold": {"stack": 100}, "sword": {}})");
  folder.write("config/shops.json", R"({"forge": {"sells": {"sword": 40}}})");
  folder.script("a", R"(.on talk, greet; greet: open_shop "forge")");
  draw({npc("A", {1, 0}, "a"), {"npc", "Far", {11, 0}}});
  start();
  grant(world->store(), "Ann", {{"gold", 50}});
  LocalPlayer& ann = world->join("Ann");
  ann.next_inventory();
  ann.talk_to("A");
  ann.next(Message::kShop);

  folder.write("config/shops.json", R"({"forge": {"sells": {"sword": 45}}})");
  folder.settings(R"({"view_radius": 5})");
  reload();
  EXPECT_FALSE(ann.view.find("Far"));
  EXPECT_EQ(ann.next(Message::kShop).shop().sells(0).price(), 45U);
  ann.send(command::buy("sword", 1));
  EXPECT_EQ(ann.next_inventory(), "gold 5, sword 1");

  folder.write("config/shops.json", "{}");
  folder.script("a", "");
  folder.settings("{}");
  reload();
  EXPECT_TRUE(ann.view.find("Far"));
  ann.send(command::buy("sword", 1));
  EXPECT_EQ(ann.next_error(), "no_shop");
}

}  // namespace
}  // namespace passerby::test
