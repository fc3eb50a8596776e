#include <fmt/core.h>
#include <gmock/gmock.h>
#include <zlib.h>

#include <nlohmann/json.hpp>

#include "support/game_folder.hpp"
#include "support/path_problems.hpp"
#include "support/process.hpp"
#include "tools/map_view/map_view.hpp"

namespace passerby::test {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using testing::HasSubstr;

content::LoneMap read(const fs::path& file) {
  Diagnostics diagnostics;
  std::optional<content::LoneMap> lone = content::LoneMap::read(file, {}, diagnostics);
  if (!lone) throw std::runtime_error(diagnostics.sorted().front().to_string());
  return std::move(*lone);
}

Drawing walls_of(const world::Terrain& terrain) {
  Drawing rows(terrain.area().height);
  terrain.area().for_each(
      [&](Tile tile) { rows[tile.y - terrain.area().origin.y] += terrain.is_open(tile) ? '.' : '#'; });
  return rows;
}

fs::path samples() {
  return source_dir() / "tests/content/samples";
}

TEST(Tiled, EveryWayOfMarkingAWallBlocksItsTiles) {
  // clang-format off
  EXPECT_THAT(walls_of(read(samples() / "everything.tmx").terrain), testing::ElementsAre(
      // A property; a fence; a pebble, which is too small. Then a tree's trunk: plain, and flipped three ways.
      "#.#..........#..........",
      "........................",
      ".......#.#.......#......",
      "........................",
      // A rectangle, an ellipse, a polygon, a line, a turned rectangle, a thin one, and a point.
      "##..###..####.###.#.#..#",
      "##.#####.###....#.#.#...",
      "...#####.##.....#.#.#...",
      "...#####.#..............",
      "....###.................",
      "........................",
      "........................",
      "........................",
      // A tree as an object, placed by its centre; and an object that is a wall by its class.
      "..#..##.................",
      "........................"));
  // clang-format on
}

TEST(Tiled, AnObjectInheritsFromItsTemplateAndThenFromItsTile) {
  EXPECT_THAT(
      tools::map_as_text(read(samples() / "everything.tmx")),
      testing::AllOf(
          HasSubstr(R"(N (8, 12) NPC "Guard" collides="1" mood="tile's" post="template's" rank=2)"),
          HasSubstr(R"(S (10, 12) start "Here" next=11 note="two\nlines" tint="#ff102030" weight="1.5")")));
}

TEST(Tiled, AnAreaHasItsShape) {
  const GameFolder folder;
  fs::create_directories(folder.path("config"));
  fs::copy(samples(), folder.path("config/maps"));
  const Outline wedge = folder.load().content->maps.at("everything").placements.back().outline;
  EXPECT_TRUE(wedge.contains(squares::centre_of({13, 13})));
  EXPECT_FALSE(wedge.contains(squares::centre_of({16, 10})));
}

TEST(Tiled, TheDialectSaysWhatBlocks) {
  const GameFolder folder;
  const auto walls_with = [&](const std::string& dialect) {
    folder.write("config/tiled.json", R"({"collision": )" + dialect + "}");
    return walls_of(read(folder.path("config/maps/a.tmj")).terrain).at(0);
  };
  folder.write("config/maps/a.tmj", R"({"width": 6, "height": 1, "tilewidth": 8, "tileheight": 8,
    "tilesets": [{"firstgid": 1, "tilewidth": 8, "tileheight": 8, "tiles": [
      {"id": 1, "properties": [{"name": "Deep", "value": "TRUE"}]},
      {"id": 2, "objectgroup": {"objects": [{"x": 3, "y": 3, "width": 2, "height": 2}]}},
      {"id": 3, "class": "Rock"}]}],
    "layers": [{"type": "tilelayer", "name": "Water", "data": [1, 1, 0, 0, 0, 0]},
               {"type": "tilelayer", "name": "Bridges", "data": [0, 1, 0, 0, 0, 0]},
               {"type": "tilelayer", "name": "Ground", "data": [1, 1, 2, 3, 4, 0]},
               {"type": "group", "properties": [{"name": "collidable", "type": "int", "value": 2}], "layers": [
                 {"type": "tilelayer", "name": "Rim", "data": [0, 0, 0, 0, 0, 1], "properties": [{"name": "solid", "value": "wall"}]}]}]})");
  EXPECT_EQ(walls_with("{}"), ".....#");
  EXPECT_EQ(walls_with(R"({"layers": "WATER", "open_layers": "bridge", "properties": []})"), "#.....");
  EXPECT_EQ(walls_with(R"({"properties": "deep", "least_tile_shape": 0, "classes": ["rock"]})"), "..###.");
  EXPECT_EQ(walls_with(R"({"least_tile_shape": 0, "tile_shapes": false})"), ".....#");
}

TEST(Tiled, TheNewestShapesAndPropertiesReadAlikeInBothFormats) {
  const TempDir folder;
  folder.write(
      "a.tmx",
      R"(<map width="5" height="3" tilewidth="2" tileheight="2"><novelty/><objectgroup name="collision">
    <object class="pill" width="10" height="6"><capsule/><properties>
      <property name="gear" type="class"><properties><property name="Hat" type="int" value="3"/></properties></property>
      <property name="way" type="list"><item type="int" value="1"/><item type="list"><item value='a "{b'/><item type="bool" value="true"/></item></property>
    </properties></object></objectgroup></map>)");
  folder.write("a.tmj",
               R"({"width": 5, "height": 3, "tilewidth": 2, "tileheight": 2, "layers": [{"type": "novelty"},
    {"type": "objectgroup", "name": "collision", "objects": [{"class": "pill", "width": 10, "height": 6, "capsule": true, "ellipse": false, "properties": [
      {"name": "gear", "type": "class", "value": {"Hat": 3}},
      {"name": "way", "type": "list", "value": [{"type": "int", "value": 1},
        {"type": "list", "value": [{"type": "string", "value": "a \"{b"}, {"type": "bool", "value": true}]}]}]}]}]})");
  const std::string text = tools::map_as_text(read(folder.path("a.tmx")));
  EXPECT_THAT(text, HasSubstr(R"(pill "" gear.hat=3 way=[1, ["a \"{{b", true]])"));
  EXPECT_THAT(text, HasSubstr("15 blocked"));
  EXPECT_EQ(tools::map_as_text(read(folder.path("a.tmj"))), text);
}

TEST(Tiled, OtherOrientationsAreInspectedByTheirColumnsAndRows) {
  const TempDir folder;
  for (const std::string orientation : {"isometric", "hexagonal", "staggered"}) {
    folder.write("a.tmx", R"(<map orientation=")" + orientation +
                              R"(" width="3" height="3" tilewidth="32" tileheight="16" hexsidelength="16">
        <layer name="collision"><data encoding="csv">0,1,0,0,0,0,0,0,0</data></layer><objectgroup><object x="40" y="20"/></objectgroup></map>)");
    EXPECT_EQ(tools::map_as_json(read(folder.path("a.tmx"))),
              R"({"width":3,"height":3,"blocked":1,"objects":1,"layers":[{"name":"collision","tiles":1}]})"
              "\n");
    EXPECT_THAT(tools::map_as_text(read(folder.path("a.tmx"))),
                HasSubstr(orientation == "isometric" ? "o (2, 1)" : "o (0, 1)"));
  }
}

/// Has the real Tiled save a copy of the map's folder in the other format, and back.
void expect_to_survive_tiled(const fs::path& map) {
  const TempDir folder;
  fs::copy(map.parent_path(), folder.path(), fs::copy_options::recursive);
  const std::string expected = tools::map_as_text(read(map));
  fs::path last = folder.path(map.filename());
  for (int hop = 0; hop < 2; ++hop) {
    const std::string format = last.extension() == ".tmx" ? "json" : "tmx";
    const fs::path next = folder.path(fmt::format("resaved{}.{}", hop, format));
    Process tiled({"/usr/bin/tiled", "--export-map", format, last, next},
                  {"QT_QPA_PLATFORM=offscreen", "XDG_CONFIG_HOME=" + folder.path("settings"),
                   "XDG_RUNTIME_DIR=" + folder.path()});
    ASSERT_EQ(tiled.wait(), 0) << map << tiled.err();
    EXPECT_EQ(tools::map_as_text(read(next)), expected) << map;
    last = next;
  }
}

TEST(Tiled, AMapThatTiledHasSavedInTheOtherFormatReadsTheSame) {
  if (!fs::exists("/usr/bin/tiled")) GTEST_SKIP() << "Tiled is not installed";
  for (const fs::path& map : {samples() / "everything.tmx", source_dir() / "config/maps/town.tmx",
                              source_dir() / "config/maps/wilds.tmj"})
    expect_to_survive_tiled(map);
}

json digest(const content::tiled::TileLayer& layer) {
  std::map<std::pair<int, int>, content::tiled::Gid> by_row;
  layer.for_each_tile([&](Tile tile, content::tiled::Gid gid) { by_row[{tile.y, tile.x}] = gid; });
  std::string cells;
  TileArea box;
  int flipped = 0;
  for (const auto& [at, gid] : by_row) {
    cells += fmt::format("{},{},{};", at.second, at.first, gid & content::tiled::gid_mask);
    box = bounds_of(box, area_of({at.second, at.first}));
    flipped += gid > content::tiled::gid_mask ? 1 : 0;
  }
  return {{"name", layer.name},
          {"non_empty", by_row.size()},
          {"flipped", flipped},
          {"bbox", by_row.empty() ? json()
                                  : json{box.origin.x, box.origin.y, box.origin.x + box.width - 1,
                                         box.origin.y + box.height - 1}},
          {"crc32", crc32_z(0, reinterpret_cast<const Bytef*>(cells.data()), cells.size())}};
}

TEST(Corpus, EveryMapMatchesAnIndependentReader) {
  if (!corpus_dir()) GTEST_SKIP() << "PASSERBY_CORPUS is not set";
  const fs::path folder = *corpus_dir() / "tiled";
  const json expectations = json::parse(read_file(folder / "expected.json"));
  ASSERT_FALSE(expectations.empty());
  for (const auto& entry : expectations.items()) {
    json expected = entry.value();
    const content::tiled::Map map = read(folder / entry.key()).map;
    json actual{{"orientation", map.tiling().name()},
                {"infinite", map.is_infinite},
                {"objects", map.objects.size()},
                {"tile_layers", json::array()},
                {"width", map.is_infinite ? expected["width"] : json(map.area.width)},
                {"height", map.is_infinite ? expected["height"] : json(map.area.height)}};
    for (const content::tiled::TileLayer& layer : map.layers) actual["tile_layers"].push_back(digest(layer));
    for (json& layer : expected["tile_layers"]) {
      layer.erase("path");
      layer.erase("encoding");
    }
    EXPECT_EQ(actual, expected) << entry.key();
  }
}

TEST(Corpus, EveryRouteHasItsOptimalLength) {
  if (!corpus_dir()) GTEST_SKIP() << "PASSERBY_CORPUS is not set";
  for (const PathProblems& set : read_path_problems(*corpus_dir() / "paths")) {
    const GameFolder folder;
    folder.map("a", walls_of(set.terrain), {});
    std::string routes;
    for (const auto& [from, to, optimal] : set.problems)
      routes += fmt::format("{} {} {} {}\n", from.x, from.y, to.x, to.y);
    folder.write("routes", routes);
    Process map({built_program("passerby"), "map", folder.path("config/maps/a.tmj"), "--routes",
                 folder.path("routes")});
    ASSERT_EQ(map.wait(), 0) << map.err();
    std::istringstream lengths(map.out());
    for (const PathProblems::Problem& problem : set.problems) {
      double length = -1;
      lengths >> length;
      ASSERT_NEAR(length, problem.optimal_length, 0.01) << set.name;
    }
  }
}

}  // namespace
}  // namespace passerby::test
