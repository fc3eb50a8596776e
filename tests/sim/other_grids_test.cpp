#include <gmock/gmock.h>

#include "content/tiled/projection.hpp"
#include "support/local_world.hpp"
#include "support/tilings.hpp"

namespace passerby::test {

namespace {

class OnAnotherGrid : public testing::TestWithParam<Tiling> {
 protected:
  static constexpr TileArea area{{}, 16, 16};

  /// A point at the tile's centre.
  static std::string object_at(Tile tile, const std::string& attributes, const std::string& properties = "") {
    const content::tiled::Projection projection{
        GetParam(), {32, 32}, GetParam().kind == Tiling::Kind::hexagonal ? 16.0 : 0};
    const auto ground = content::tiled::in_tiles(GetParam().centre_of(tile));
    const auto [x, y] =
        GetParam().has_squares() ? ground * projection.tile_size : projection.to_pixels(ground);
    return fmt::format(R"(<object {} x="{}" y="{}"><properties>{}</properties><point/></object>)", attributes,
                       x, y, properties);
  }

  LocalPlayer& start(std::vector<bool> walls, const std::string& objects) {
    walls[8 * area.width + 8] = false;
    folder.write(
        "config/maps/field.tmx",
        fmt::format(R"(<map {} width="16" height="16" tilewidth="32" tileheight="32" hexsidelength="16">
                     <tileset firstgid="1" tilewidth="32" tileheight="32"/>{}<objectgroup>{}{}</objectgroup></map>)",
                    attributes_of(GetParam()), layer_of("collision", area, walls),
                    object_at({8, 8}, R"(type="start")"), objects));
    return world.emplace(folder).join("Ann");
  }

  [[nodiscard]] const world::Terrain& terrain() const { return world->content().maps.at("field").terrain; }

  GameFolder folder;
  std::optional<LocalWorld> world;
};

TEST_P(OnAnotherGrid, NobodyEverStandsInAWallAndEveryWalkArrives) {
  Random random(Seed{6});
  folder.script("stroller", "again: wander 6; jump again");
  LocalPlayer& ann = start(
      scattered_walls(area, 25, random),
      object_at({8, 8}, R"(type="npc" name="Stroller")", R"(<property name="script" value="stroller"/>)"));
  std::set<std::pair<int, int>> strolled;
  world->on_tick = [&](const std::string&, const sim::TickInput&) {
    for (const char* name : {"Ann", "Stroller"})
      ASSERT_TRUE(terrain().is_open_at(world->object(name).position)) << name;
    const Tile tile = terrain().tile_of(world->object("Stroller").position);
    strolled.emplace(tile.x, tile.y);
  };
  for (int round = 0; round < 40; ++round) {
    ann.send(
        command::steer(static_cast<int>(random.between(-3, 3)), static_cast<int>(random.between(-3, 3))));
    world->step(random.between(1, 20));
    const Tile goal = clamped_tile(random.between(0, 15), random.between(0, 15));
    if (!terrain().connects({8, 8}, goal)) continue;
    ann.send(command::move(goal.x, goal.y));
    world->until("the goal", [&] { return world->object("Ann").position == terrain().centre_of(goal); });
  }
  EXPECT_GT(strolled.size(), 20);
  EXPECT_FALSE(ann.has_unread(Message::kError));
}

TEST_P(OnAnotherGrid, NorDoThoseWhoSlideAlongWallsAndThenWalk) {
  folder.script("slider", R"(.var a; .var b; .var pause
again: random a, -2, 2; random b, -2, 2; steer a, b; random pause, 50, 900; wait pause
       random a, -1, 1; random b, -1, 1; add a, x; add b, y; walk a, b; iffail again; jump again)");
  Random random(Seed{7});
  std::string sliders;
  for (int count = 0; count < 40; ++count)
    sliders += object_at({8, 8}, R"(type="npc")", R"(<property name="script" value="slider"/>)");
  start(scattered_walls(area, 30, random), sliders).disconnect();
  for (int tick = 0; tick < (GetParam().kind == Tiling::Kind::hexagonal ? 3000 : 300); ++tick) {
    world->step();
    for (const sim::ObjectReport& each : world->zone("field").objects())
      ASSERT_TRUE(terrain().is_open_at(each.position)) << tick;
  }
}

TEST_P(OnAnotherGrid, AThinSlantingSpawnHasTheTileUnderItsMiddle) {
  folder.write("config/npcs.json", R"({"rat": {"name": "Rat"}})");
  start(std::vector<bool>(area.size()),
        R"(<object type="spawn" x="100" y="105" width="90" height="1" rotation="40">
      <properties><property name="kind" value="rat"/></properties></object>)");
  EXPECT_TRUE(terrain().is_open_at(world->object("Rat").position));
}

TEST_P(OnAnotherGrid, ScriptsCountInColumnsAndRowsAndEachNeighbourIsOneTileAway) {
  folder.script("surveyor", R"(.var gap; .on talk, tell
tell: distance gap, player; say "{x},{y} to {player.x},{player.y}: {gap}")");
  LocalPlayer& ann = start(
      std::vector<bool>(area.size()),
      object_at({5, 6}, R"(type="npc" name="Surveyor")", R"(<property name="script" value="surveyor"/>)") +
          object_at({12, 3}, R"(type="portal")",
                    R"(<property name="x" value="1"/><property name="y" value="13"/>)"));
  int neighbours = 0;
  TileArea{{4, 5}, 3, 3}.for_each([&](Tile tile) {
    if (tile == Tile{5, 6} || !within(terrain().centre_of(tile), terrain().centre_of({5, 6}), 1100)) return;
    ++neighbours;
    ann.send(command::move(tile.x, tile.y));
    world->until("the tile", [&] { return world->object("Ann").position == terrain().centre_of(tile); });
    ann.send(command::talk(ann.see("Surveyor").id()));
    const wire::Dialogue page = ann.next_page();
    EXPECT_EQ(page.text(), fmt::format("5,6 to {},{}: 1", tile.x, tile.y));
    ann.send(command::answer(page.prompt()));
  });
  EXPECT_EQ(neighbours, GetParam().kind == Tiling::Kind::hexagonal ? 6 : 4);
  ann.send(command::move(12, 3));
  ann.next(Message::kTeleport);
  EXPECT_EQ(world->object("Ann").position, terrain().centre_of({1, 13}));
}

INSTANTIATE_TEST_SUITE_P(Tilings, OnAnotherGrid, testing::ValuesIn(other_tilings()));

}  // namespace

}  // namespace passerby::test
