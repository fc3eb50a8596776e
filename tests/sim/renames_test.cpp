#include "sim/two_towns.hpp"
#include "store/ledger/audit.hpp"

namespace passerby::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

class Renaming : public TwoTowns {
 protected:
  void replace_in(const std::string& file, const std::string& old, const std::string& with) const {
    std::string text = read_file(folder.path("config/" + file));
    folder.write("config/" + file, text.replace(text.find(old), old.size(), with));
  }

  void TearDown() override {
    TwoTowns::TearDown();
    if (world) {
      EXPECT_THAT(store::audit(world->store().books()).problems, testing::IsEmpty());
    }
  }
};

TEST_F(Renaming, ItemsFollowWhereverTheyAreAndTheLedgerAddsUp) {
  handlers = ".table pots";
  gather();
  for (LocalPlayer* player : {ann, bo}) {
    run_as(*player, R"(give "dagger", 4; set_state 0, "edge", 7; give "snack", 3
                       put_row "pots", name, {}; escrow "pots", name, "dagger", 1, 3)");
    for (const wire::ClientMessage& step :
         {command::equip("dagger"), command::drop("dagger", 1), command::mail("Bo", "", "", {{"dagger", 1}})})
      ASSERT_EQ(order(player, step), "");
  }
  bo->disconnect();
  world->step(10);
  const std::int64_t attack = stat(*ann, "attack");

  folder.write("config/items.json", R"({"bone": {"stack": 10}, "knife": {"equip": "weapon", "attack": "stab",
      "stats": {"attack": 2}, "state": {"keen": 1}, "stats_per": {"keen": {"attack": 3}}}})");
  folder.write(
      "config/renames.json",
      R"({"items": {"dagger": "dirk", "dirk": "knife", "snack": null}, "state": {"knife": {"edge": "keen"}}})");
  run_as(*ann, "return");
  EXPECT_EQ(stat(*ann, "attack"), attack);
  bo = &join("Bo");
  for (LocalPlayer* player : {ann, bo}) {
    run_as(*player, R"(release "pots", name, "knife", 1)");
    ASSERT_EQ(order(player, command::pickup(player->view.all("item").at(0).id())), "");
  }
  EXPECT_THAT(store::audit(world->store().books()).totals, ElementsAre(Pair("knife", 8)));
  EXPECT_FALSE(world->has_logged("no longer defines"));
}

TEST_F(Renaming, QuestsMapsAndVariablesFollowAcrossARestart) {
  folder.write("config/quests.json", R"({"tour": {"objectives": [{"step": "bell", "count": 5}]}})");
  handlers = ".var player.a; .var account.a; .var zone.a; .var world.a";
  gather();
  go_to_the_inn(ann);
  run_as(
      *ann,
      R"(start_quest "tour"; advance_quest "tour", "bell", 3; set player.a, 1; set account.a, 2; set zone.a, 3; set world.a, 4)");
  world->step(10);

  std::filesystem::rename(folder.path("config/maps/inn.tmj"), folder.path("config/maps/tavern.tmj"));
  replace_in("quests.json", "tour", "trip");
  folder.script("player", handlers = ".var player.b; .var account.b; .var zone.b; .var world.b");
  folder.write("config/renames.json", R"({"quests": {"tour": "trip"}, "maps": {"inn": "tavern"},
      "player": {"A": "b"}, "account": {"a": "b"}, "zone": {"a": "b"}, "world": {"a": "b"}})");
  for (int restart = 0; restart < 2; ++restart) {
    world->crash_into(folder);
    ann = &join("Ann");
    EXPECT_EQ(ann->next(Message::kQuests).quests().active(0).objectives(0).have(), 3);
    run_as(*ann, R"(print "{map} {player.b} {account.b} {zone.b} {world.b}")");
    world->step(10);
  }
  EXPECT_THAT(world->log, ElementsAre("tavern 1 2 3 4", "tavern 1 2 3 4"));
}

TEST_F(Renaming, ANameThatAScriptStoredStillFindsItsItemWhichStacksWithTheNewOnes) {
  handlers = ".table pots";
  gather();
  run_as(*ann, R"(give "bone", 7; put_row "pots", 1, {item: "bone"}; escrow "pots", 1, "bone", 4)");
  for (const char* file : {"items.json", "npcs.json"}) replace_in(file, R"("bone")", R"("rib")");
  folder.write("config/renames.json", R"({"items": {"bone": "rib"}})");
  run_as(*ann, R"(get_row n, "pots", 1; release "pots", 1, n.item, 4)");
  world->step(12);
  const records::Container bag = world->stored("Ann").bag();
  ASSERT_EQ(bag.stacks_size(), 1);
  EXPECT_EQ(std::pair(bag.stacks(0).item(), bag.stacks(0).count()), std::pair(std::string("rib"), 7U));
}

TEST_F(Renaming, ThoseWhoStandInAMapThatIsRenamedStayOnTheirSpot) {
  gather();
  go_to_the_inn(ann);
  run_as(*ann, R"(print "{x} {y}")");
  std::filesystem::rename(folder.path("config/maps/inn.tmj"), folder.path("config/maps/tavern.tmj"));
  folder.write("config/renames.json", R"({"maps": {"inn": "tavern"}})");
  folder.script("player", "");
  world->reload(folder);
  ann->until("the tavern", [&] { return ann->zone() == "tavern"; });
  run_as(*ann, R"(print map; print "{x} {y}")");
  ASSERT_FALSE(world->log.empty());
  EXPECT_THAT(world->log, ElementsAre(testing::_, "tavern", world->log[0]));
}

TEST_F(Renaming, ASlipCanNeitherDestroyNorOrphan) {
  folder.write("config/renames.json", R"({"items": {"bone": null, "old": "dager", "a": "b", "b": "a"}})");
  const std::vector<std::string> faults = folder.faults();
  EXPECT_THAT(faults, Contains(HasSubstr("error: the game still has the item 'bone'")));
  EXPECT_THAT(faults, Contains(HasSubstr("error: the game has no item")).Times(3));
}

TEST_F(Renaming, AMigrationRunsOnceForThoseWhoAreOlderAndAgainIfItFaults) {
  faults_are_meant = true;
  gather();
  world->step(200);
  const auto restart_with = [&](const std::string& second) {
    folder.script("player", R"(.var n; .migrate first, first; .migrate second, second; .on login, login
        first: give "bone", 1; return; login: count_item n, "bone"; print "{name} {n}"; return
        second: give "bone", 2; )" +
                                second);
    world->crash_into(folder);
    join("Ann");
    join("Di");
    world->step(200);
  };
  restart_with("div n, 0");
  restart_with("return");
  restart_with("return");
  EXPECT_THAT(world->log,
              ElementsAre(HasSubstr("division by zero"), "Ann 1", "Di 0", "Ann 3", "Di 0", "Ann 3", "Di 0"));
}

}  // namespace
}  // namespace passerby::test
