#include <gmock/gmock.h>

#include "support/game_folder.hpp"
#include "support/local_world.hpp"

namespace passerby::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class DroppedIn : public testing::Test {
 protected:
  DroppedIn() { folder.map("field", open_ground(2, 2), {}, {{"copy_players", "1"}}); }

  std::vector<std::string> log_of_a_login() {
    LocalWorld world(folder);
    world.join("Ann");
    world.step(3);
    return world.log;
  }

  GameFolder folder;
};

TEST_F(DroppedIn, SystemsRunBesideEachOtherWithOrWithoutAPlayerScript) {
  folder.script("lib/shared", R"(.on login, hello; hello: print "shared")");
  folder.script("systems/one", R"(.include "lib/shared"; .var n, 1; .on login, hello; hello: print n)");
  folder.script("systems/two/player",
                R"(.include "lib/shared"; .var n, 2; .on login, hello; hello: print n)");
  EXPECT_THAT(log_of_a_login(), ElementsAre("shared", "1", "2"));

  folder.script("hub", R"(.include "systems/one"; .on login, hello; hello: print "hub")");
  folder.settings(R"({"player_script": "hub"})");
  EXPECT_THAT(folder.faults(), ElementsAre());
  EXPECT_THAT(log_of_a_login(), ElementsAre("hub", "shared", "1", "2"));
}

TEST_F(DroppedIn, TheWorldsPartRunsOnceHoweverManyCopiesTheMapHas) {
  folder.script("systems/clock/world", R"(print "{name} is a {kind}")");
  LocalWorld world(folder);
  world.join("Ann");
  EXPECT_NE(world.join("Bo").zone(), "field");
  EXPECT_THAT(world.log, ElementsAre("clock is a system"));
}

TEST_F(DroppedIn, AFileThatFallsOutOfUseDoesNotStopTheGame) {
  folder.script("needs_a_routine", ".on login, hello; hello: call supplied_by_the_hub");
  folder.script("needs_a_player", R"(.on ring, ring; ring: tell "Time")");
  folder.script("needs_a_variable", ".on login, hello; hello: add player.visits, 1");
  EXPECT_THAT(folder.faults(), testing::AllOf(testing::SizeIs(3), testing::Each(HasSubstr("warning: "))));
  EXPECT_THAT(log_of_a_login(), ElementsAre());
}

TEST_F(DroppedIn, CheckKnowsTablesAndTransactions) {
  folder.write("config/items.json", R"({"gold": {}})");
  folder.script("systems/shop",
                R"(.table lots; .index lots.cheap, price; .index lots.cheap, "-price"; .var n; .on login, go
      go: take "gold", 1
          require_row "lot", 1
          list_rows n, "lots.chaep"
          webhook "shop", "sold", 1)");
  EXPECT_THAT(
      folder.faults(),
      ElementsAre(HasSubstr("declared with other fields"), HasSubstr("this 'take' stands even if"),
                  HasSubstr("unknown table 'lot'; did you mean 'lots'?"),
                  HasSubstr("no index 'chaep'; did you mean 'cheap'?"), HasSubstr("'services' has none")));
}

}  // namespace
}  // namespace passerby::test
