#include <gmock/gmock.h>

#include "support/game_folder.hpp"

namespace passerby::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

std::string tmx(const std::string& body, const std::string& attributes = "") {
  return R"(<map width="2" height="2" tilewidth="16" tileheight="16" )" + attributes + ">\n" + body +
         "\n</map>";
}

std::string collision_layer(const std::string& data) {
  return R"(<layer name="Wall COLLISIONS" visible="0" width="2" height="2">)" + data + "</layer>";
}

TEST(Maps, EveryLayerEncodingGivesTheSameWall) {
  // Each holds the cells 0, 1 flipped, 0, 0.
  for (const char* data : {
           R"(<data encoding="csv"> 0,2147483649, 0,0 </data>)",
           R"(<data><tile/><tile gid="2147483649"/><tile/><tile/></data>)",
           R"(<data encoding="base64"> AAAAAAEAAIAAAAAAAAAAAA== </data>)",
           R"(<data encoding="base64" compression="zlib">eJxjYGBgYGRgaGCAAgAEnACC</data>)",
           R"(<data encoding="base64" compression="gzip">H4sIAAAAAAACA2NgYGBgZGBoYIACAHUHSxEQAAAA</data>)",
           R"(<data encoding="base64" compression="zstd">KLUv/SAQgQAAAAAAAAEAAIAAAAAAAAAAAA==</data>)",
       }) {
    const GameFolder folder;
    folder.write("config/maps/a.tmx", tmx("<group>" + collision_layer(data) + "</group>"));
    const content::Game game = folder.load();
    const world::Terrain& terrain = game.content->maps.at("a").terrain;
    EXPECT_FALSE(terrain.is_open(Tile{1, 0})) << data;
    EXPECT_TRUE(terrain.connects({0, 0}, {1, 1})) << data;
  }
}

TEST(Maps, ACellMayHaveAPointAndACoordinateMayNotBeNull) {
  const GameFolder folder;
  const std::string start = R"({"width": 2, "height": 1, "tilewidth": 16, "tileheight": 16, "layers": [)";
  folder.write("config/maps/a.tmj", start + R"({"name": "collision", "data": [0.0, 1.0]}]})");
  EXPECT_FALSE(folder.load().content->maps.at("a").terrain.is_open(Tile{1, 0}));
  folder.write("config/maps/a.tmj", start + R"({"type": "objectgroup", "objects": [{"x": null}]}]})");
  EXPECT_THAT(folder.faults(), ElementsAre(HasSubstr("error: 'x' must be a number")));
}

TEST(Maps, AnInfiniteMapKeepsTiledsCoordinates) {
  const GameFolder folder;
  folder.write(
      "config/maps/a.tmx",
      tmx(collision_layer(
              R"(<data encoding="csv"><chunk x="-4" y="-2" width="2" height="2">1,0,0,0</chunk></data>)") +
              R"(<group offsetx="-32"><objectgroup offsety="-16"><object class="Start" gid="1" x="-16" y="16" width="16" height="16"/>
                          </objectgroup></group>)",
          R"(infinite="1")"));
  const content::Game game = folder.load();
  EXPECT_EQ(game.content->start.position, squares::centre_of({-3, -1}));
  EXPECT_FALSE(game.content->maps.at("a").terrain.is_open(Tile{-4, -2}));
}

TEST(Maps, OneMapAloneIsAGameWhateverLiesBesideIt) {
  const GameFolder folder;
  folder.map("only", {"###", "##.", "###"}, {{"signpost", "passed over", {0, 0}}});
  folder.write("config/maps/tiles.json", R"({"type": "tileset"})");
  folder.write("scripts/.smith.npc", "an editor's leftover");
  const content::Game game = folder.load();
  EXPECT_EQ(game.content->maps.size(), 1U);
  EXPECT_EQ(game.content->start.position, squares::centre_of({2, 1}));
}

TEST(Maps, TheStartIsInTheFirstMapThatHasOne) {
  const GameFolder folder;
  folder.map("a", {"."}, {});
  folder.map("b", {"."}, {{"start", "", {0, 0}}});
  folder.map("c", {"."}, {{"start", "", {0, 0}}});
  EXPECT_EQ(folder.load().content->start.zone, "b");
  folder.settings(R"({"start_map": "c"})");
  EXPECT_EQ(folder.load().content->start.zone, "c");
}

TEST(Maps, ABrokenFileIsNamedWithItsPlaceAndCause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {tmx(collision_layer(R"(<data encoding="csv">0,0,0</data>)")),
       "2:1: error: the layer 'Wall COLLISIONS' has 3 cells"},
      {tmx(collision_layer(R"(<data encoding="csv">0,x</data>)")),
       "2:1: error: cell 2 of the layer is not a tile number"},
      {tmx(collision_layer(R"(<data encoding="base64" compression="zlib">AAAA</data>)")),
       "2:1: error: the layer's zlib data is damaged"},
      {tmx(" <layer>"), "3:3: error: not valid XML"},
      {tmx("", R"(orientation="oblique")"), "1:1: error: this map is oblique"},
      {R"(<map width="4097" height="2" tilewidth="1" tileheight="1"/>)",
       "1:1: error: a width of 4097 tiles is too large"},
      {tmx(R"(<layer><data encoding="csv"><chunk x="-1" width="1" height="1">0</chunk><chunk x="4095" width="1" height="1">0</chunk></data></layer>)",
           R"(infinite="1")"),
       "2:73: error: with this chunk the map is too large"},
      // Each unpacks to four cells.
      {tmx(R"(<layer width="1" height="1"><data encoding="base64" compression="zlib">eJxjYGBgYGRgaGCAAgAEnACC</data></layer>)"),
       "2:1: error: the layer's zlib data is too large"},
      {tmx(R"(<layer width="1" height="1"><data encoding="base64" compression="zstd">KLUv/SAQgQAAAAAAAAEAAIAAAAAAAAAAAA==</data></layer>)"),
       "2:1: error: the layer's zstd data is too large"},
      {tmx(collision_layer(R"(<data encoding="base64" compression="zlib">eJxjYGBgYGRgaGCA</data>)")),
       "2:1: error: the layer's zlib data is damaged or truncated"},
      {tmx(R"(<tileset firstgid="1" source="gone.tsx"/>)"), "2:1: error: the tileset "},
      {tmx(R"(<objectgroup><object template="gone.tx"/></objectgroup>)"), "2:14: error: the template "},
      {tmx(R"(<objectgroup><object><polygon points="0,0 1"/></object></objectgroup>)"),
       "2:14: error: 'points' must be pairs"},
      {"<tileset/>", "1:1: error: this is no Tiled map"},
  };
  for (const auto& [text, fault] : cases) {
    const GameFolder folder;
    folder.write("config/maps/a.tmx", text);
    EXPECT_THAT(folder.faults(), ElementsAre(StartsWith("config/maps/a.tmx:" + fault)));
  }
}

TEST(Maps, AnotherEnginesNamesNeedNoEditsToTheMaps) {
  const GameFolder folder;
  folder.script("greeter", ".param dest_x; print dest_x");
  folder.map("inn", {"..#"}, {{"Player_Start", "", {1, 0}}, {"start", "not ours now", {2, 0}}});
  folder.map("road", {".#."},
             {{"WARP",
               "",
               {0, 0},
               {{"Dest_Map", "maps/inn.tmx"}, {"dest_x", "0"}, {"DEST_Y", "0"}, {"to", "theirs"}}},
              {"npc", "", {0, 0}, {{"script", "mes \"theirs\";"}, {"ai", "greeter"}, {"dest_x", "kept"}}}});
  folder.write("config/tiled.json",
               R"({"classes": {"portal": "warp", "start": ["spawn_point", "player_start"]},
      "properties": {"map": "dest_map", "x": "dest_x", "y": "dest_y", "to": [], "script": "ai"}})");
  const content::Game game = folder.load();
  EXPECT_EQ(game.content->start.position, squares::centre_of({1, 0}));
  const sim::ZoneMap& road = game.content->maps.at("road");
  EXPECT_EQ(road.portals.at(0).destination.zone, "inn");
  EXPECT_EQ(road.portals.at(0).destination.position, squares::centre_of({0, 0}));
  EXPECT_EQ(road.placements.at(0).behaviour.parameters.at("dest_x").spelling(), "\"kept\"");

  folder.map("road", {".#."}, {{"portal", "", {0, 0}, {{"x", "40"}, {"y", "8.5"}}}});
  folder.write("config/tiled.json", R"({"classes": {"start": []}, "portal_unit": "pixels"})");
  EXPECT_EQ(folder.load().content->maps.at("road").portals.at(0).destination.position,
            squares::centre_of({2, 0}));
  folder.write("config/tiled.json",
               R"({"classes": {"protal": "warp", "start": []}, "collision": {"layers": 1},
                   "ignore": "player_start"})");
  EXPECT_THAT(folder.faults(),
              ElementsAre(HasSubstr("which is off the map"), HasSubstr("did you mean 'portal'?"),
                          HasSubstr("a name, or a list of names")));
}

TEST(Maps, WarnsOfNpcsThatNoPlayerCanReachAndOfOpenGround) {
  const GameFolder folder;
  const Drawing cells{"..###.###.###.###.###.###.###."};
  folder.script(
      "gate",
      R"(.on talk, open; open: unblock 2, 0; unblock 28, 0; unblock 27, 0; unblock 26, 0; teleport player, 21, 0; teleport_to player, "Spot")");
  folder.map("a", cells,
             {{"start", "", {0, 0}},
              {"npc", "In a niche", {3, 0}, {{"script", "gate"}}},
              {"npc", "Walled in", {5, 0}},
              {"portal", "", {1, 0}, {{"to", "By portal"}}},
              {"npc", "By portal", {9, 0}},
              {"portal", "", {5, 0}, {{"to", "By a portal out of reach"}}},
              {"npc", "By a portal out of reach", {13, 0}},
              {"npc", "Meant", {17, 0}, {{"Unreachable", "true"}}},
              {"npc", "By teleport", {21, 0}},
              {"npc", "Spot", {25, 0}},
              {"npc", "Behind a thick gate", {29, 0}},
              {"portal", "", {2, 0}, {{"to", "Spot"}}}});
  folder.map("b", {"."}, {{"npc", "Alone", {0, 0}}});
  EXPECT_THAT(folder.faults(true),
              ElementsAre(HasSubstr("warning: no player can reach the NPC 'Walled in'"),
                          HasSubstr("the NPC 'By a portal out of reach'"),
                          HasSubstr("warning: nobody can step into this portal"),
                          StartsWith("config/maps/b.tmj:1:1: warning: nothing in this map is blocked"),
                          HasSubstr("the NPC 'Alone'")));
}

TEST(Maps, AnNpcMaySayWhyItIsUnreachable) {
  const GameFolder folder;
  folder.map("a", {".#####.#."},
             {{"start", "", {0, 0}},
              {"npc", "Meant", {6, 0}, {{"unreachable", "behind glass"}}},
              {"npc", "Not meant", {8, 0}, {{"unreachable", "false"}}}});
  EXPECT_THAT(folder.faults(), ElementsAre(HasSubstr("warning: no player can reach the NPC 'Not meant'")));
}

TEST(Maps, EveryObjectThatLeadsNowhereIsReported) {
  const GameFolder folder;
  folder.script("broken", "sing");
  folder.script("namer", R"(.var r; spawn_item r, "pear", 1; signal_in "moon", "x", y)");
  folder.map("a", {".#"},
             {{"npc", "", {0, 0}, {{"script", "broken"}}},
              {"npc", "", {0, 0}, {{"script", "missing"}}},
              {"npc", "", {5, 0}},
              {"portal", "", {0, 0}},
              {"portal", "", {0, 0}, {{"map", "b"}, {"to", "x"}}},
              {"portal", "", {0, 0}, {{"to", "x"}}},
              {"start", "", {1, 0}}});
  EXPECT_THAT(folder.faults(),
              ElementsAre(HasSubstr("unknown script 'missing'"), HasSubstr("off the map"),
                          HasSubstr("needs the property 'to'"), HasSubstr("unknown map 'b'"),
                          HasSubstr("no object named 'x'"), HasSubstr("tile (1, 0) of 'a', which is blocked"),
                          "scripts/broken.npc:1:1: error: unknown instruction 'sing'",
                          "scripts/namer.npc:1:23: error: unknown item 'pear'",
                          "scripts/namer.npc:1:44: error: unknown map 'moon'",
                          "scripts/namer.npc:1:57: warning: no script handles 'y'"));
}

}  // namespace
}  // namespace passerby::test
