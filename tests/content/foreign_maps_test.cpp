// Worlds that were drawn for another engine.
#include <gmock/gmock.h>

#include "support/local_world.hpp"
#include "support/process.hpp"

namespace passerby::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(ForeignMaps, ABadObjectIsNamedAndTheRestIsPlayed) {
  const GameFolder folder;
  folder.settings(R"({"start_map": "town"})");
  folder.map("cave", {"#.", ".."}, {});
  folder.map("town", open_ground(6, 2),
             {{"start", "", {0, 0}},
              {"portal", "Lost", {1, 1}, {{"map", "moon"}, {"x", "1"}, {"y", "1"}}},
              {"portal", "Walled", {2, 1}, {{"map", "cave"}, {"x", "0"}, {"y", "0"}}},
              {"npc", "Nobody", {3, 1}, {{"kind", "dragon"}}},
              {"portal", "", {5, 1}, {{"map", "cave"}, {"x", "1"}, {"y", "1"}}}});
  EXPECT_THAT(folder.faults(),
              ElementsAre(AllOf(HasSubstr("moon"), HasSubstr("'Lost' of town.tmj is left out")),
                          HasSubstr("'Walled'"), HasSubstr("'Nobody'")));
  EXPECT_EQ(passerby({"check", folder.path()}).status, 1);

  LocalWorld world(folder);
  LocalPlayer& ann = world.join("Ann");
  for (const Tile tile : {Tile{1, 1}, Tile{2, 1}}) {
    ann.send(command::move(tile.x, tile.y));
    ann.see_standing("Ann", tile);
  }
  ann.send(command::move(5, 1));
  ann.until("the cave", [&] { return ann.zone() == "cave"; });
}

TEST(ForeignMaps, ASpawnWithoutASizeCanMeanTheWholeMap) {
  const GameFolder folder;
  test::Drawing ground = open_ground(12, 12);
  ground[0][0] = '#';
  folder.write("config/npcs.json", R"({"rat": {}})");
  folder.map("town", ground,
             {{"start", "", {6, 6}}, {"spawn", "", {0, 0}, {{"kind", "rat"}, {"count", "20"}}, 0, 0}});
  EXPECT_THAT(folder.faults(), ElementsAre(HasSubstr("sizeless_spawns")));

  folder.write("config/tiled.json", R"({"sizeless_spawns": "map"})");
  LocalWorld world(folder);
  LocalPlayer& ann = world.join("Ann");
  ann.until("the rats", [&] { return ann.view.all("npc").size() == 20; });
  EXPECT_TRUE(std::ranges::any_of(ann.view.all("npc"), [](const wire::Entity& rat) { return rat.x() > 6; }));
}

TEST(ForeignMaps, AnyClassCanHaveAScriptThatReadsAllItsProperties) {
  const GameFolder folder;
  folder.settings(R"({"start_map": "town"})");
  folder.write("config/tiled.json", R"({"scripts": {"Event": "event"}})");
  folder.script("event", R"(.var words; .var to; .var column; .var row; .on enter, act
    act: print [object_class, bounds.width]
         split words, properties.act1, " "; get words, words, 1; split words, words, ","
         get to, words, 0; replace to, ".tmx", ""
         get column, words, 1; to_number column, column; get row, words, 2; to_number row, row
         teleport player, column, row, to)");
  folder.map("cave", open_ground(8, 8), {});
  folder.map(
      "town", open_ground(6, 2),
      {{"start", "", {0, 0}}, {"event", "", {3, 0}, {{"act1", "transition_teleport cave.tmx,4,7,0.3"}}, 2}});
  LocalWorld world(folder);
  LocalPlayer& ann = world.join("Ann");
  ann.send(command::move(3, 0));
  ann.until("the cave", [&] { return ann.zone() == "cave"; });
  ann.see_standing("Ann", {4, 7});
  EXPECT_THAT(world.log, ElementsAre(R"(["event", 2])"));
}

}  // namespace
}  // namespace passerby::test
