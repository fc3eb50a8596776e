#include <gmock/gmock.h>

#include <sstream>

#include "content/maps/drawn_maps.hpp"
#include "support/game_folder.hpp"
#include "support/process.hpp"
#include "support/tilings.hpp"

namespace passerby::test {

namespace {

using content::tiled::Point;

/// A map as the server reads it, and as Tiled itself draws it.
class AsTiledDraws : public testing::TestWithParam<Tiling> {
 protected:
  static constexpr TileArea area{{}, 9, 8};
  static constexpr int side = 20;
  const int width = GetParam().kind == Tiling::Kind::hexagonal ? 40 : 48;
  const int height = GetParam().kind == Tiling::Kind::hexagonal ? 40 : 24;

  /// White where `is_painted` says, from the middle of the image, and transparent elsewhere.
  void paint_tile(int its_height, const std::function<bool(double x, double y)>& is_painted) const {
    std::string image = fmt::format("P6 {} {} 255\n", width, its_height);
    TileArea{{}, width, its_height}.for_each([&](Tile pixel) {
      image.append(3,
                   is_painted(pixel.x + 0.5 - width / 2.0, pixel.y + 0.5 - its_height / 2.0) ? '\xFF' : '\0');
    });
    folder.write("tile.ppm", image);
  }

  void draw(const std::string& layers, int tile_height) {
    folder.write(
        "a.tmx",
        fmt::format(R"(<map {0} width="9" height="8" tilewidth="{1}" tileheight="{2}" hexsidelength="{3}">
        <tileset firstgid="1" name="t" tilewidth="{1}" tileheight="{4}"><image source="tile.ppm" trans="000000"/></tileset>{5}</map>)",
                    attributes_of(GetParam()), width, height, side, tile_height, layers));
    const Result drawn =
        run_program({"tmxrasterizer", "-platform", "offscreen", folder.path("a.tmx"), folder.path("a.ppm")});
    ASSERT_EQ(drawn.status, 0) << drawn.err;
    Diagnostics diagnostics;
    lone = content::LoneMap::read(folder.path("a.tmx"), {}, diagnostics);
    ASSERT_TRUE(lone);
  }

  /// In the server's pixels, with whether each is lit.
  void for_each_pixel(const std::function<void(Point, bool)>& visit) const {
    std::istringstream image(read_file(folder.path("a.ppm")));
    std::string skipped;
    TileArea pixels;
    (image >> skipped >> pixels.width >> pixels.height >> skipped).get();
    const double left = GetParam().kind == Tiling::Kind::isometric ? -area.height * width / 2.0 : 0;
    pixels.for_each([&](Tile pixel) {
      const int light = image.get();
      visit({left + pixel.x + 0.5, pixel.y + 0.5}, light + image.get() + image.get() > 0);
    });
  }

  TempDir folder;
  std::optional<content::LoneMap> lone;
};

TEST_P(AsTiledDraws, EachPixelIsOnAWallIfItIsDrawnSo) {
  paint_tile(height, [&](double x, double y) {
    const double flat = GetParam().kind == Tiling::Kind::hexagonal ? 1.0 * side / height : 0;
    Point unit{std::abs(2 * x / width), std::abs(2 * y / height)};
    if (GetParam().shifts_columns) std::swap(unit.x, unit.y);
    return unit.y <= 1 - (1 - flat) * unit.x;
  });
  Random random(Seed{1});
  ASSERT_NO_FATAL_FAILURE(draw(layer_of("collision", area, scattered_walls(area, 45, random)), height));

  int compared = 0;
  int wrong = 0;
  for_each_pixel([&](Point pixel, bool is_lit) {
    const Tile tile = lone->map.projection.tile_at(pixel);
    for (const Point aside : {Point{1, 0}, Point{-1, 0}, Point{0, 1}, Point{0, -1}}) {
      if (lone->map.projection.tile_at(pixel + aside) != tile) return;
    }
    ++compared;
    wrong += is_lit != (area.contains(tile) && !lone->terrain.is_open(tile)) ? 1 : 0;
  });
  EXPECT_GT(compared, 30'000);
  EXPECT_EQ(wrong, 0);
}

TEST_P(AsTiledDraws, EachShapeOfObjectHasItsBounds) {
  paint_tile(50, [](double, double) { return true; });
  for (
      const char* object :
      {R"(<object x="70" y="40" width="50" height="30"/>)",
       R"(<object x="80" y="30" width="40" height="30" rotation="30"/>)",
       R"(<object x="80" y="50" rotation="-20"><polygon points="0,0 40,-10 30,35 -30,20 -20,-25"/></object>)",
       R"(<object gid="1" x="100" y="90"/>)"}) {
    ASSERT_NO_FATAL_FAILURE(draw(fmt::format("<objectgroup>{}</objectgroup>", object), 50));
    content::tiled::Figure lit;
    for_each_pixel([&](Point pixel, bool is_lit) {
      if (is_lit) lit.corners.push_back(pixel);
    });
    ASSERT_FALSE(lit.corners.empty()) << object;
    const content::tiled::Figure& read = lone->map.objects.at(0).figure;
    // Outlines have a width and a shadow.
    for (const Point gap : {lit.low() - read.low(), lit.high() - read.high()})
      EXPECT_LT(std::max(std::abs(gap.x), std::abs(gap.y)), 3.5) << object;
  }
}

INSTANTIATE_TEST_SUITE_P(Tilings, AsTiledDraws, testing::ValuesIn(other_tilings()));

content::LoneMap read_walls(const Tiling& tiling, const std::string& body) {
  const TempDir folder;
  folder.write(
      "a.tmx",
      fmt::format(
          R"(<map {} width="20" height="20" tilewidth="64" tileheight="32" hexsidelength="16">{}</map>)",
          attributes_of(tiling), body));
  Diagnostics diagnostics;
  return content::LoneMap::read(folder.path("a.tmx"), {}, diagnostics).value();
}

TEST(OtherTilings, ALineIsAWallThatNoPathCrosses) {
  Random random(Seed{2});
  for (const Tiling& tiling : other_tilings()) {
    for (int round = 0; round < 20; ++round) {
      const content::LoneMap lone = read_walls(
          tiling,
          fmt::format(
              R"(<objectgroup name="collision"><object x="{}" y="-500"><polyline points="0,0 {},1700"/></object></objectgroup>)",
              random.between(200, 400), random.between(-100, 100)));
      EXPECT_FALSE(lone.terrain.connects({0, 10}, {19, 10})) << attributes_of(tiling);
      EXPECT_TRUE(lone.terrain.connects({19, 0}, {19, 19}));
      EXPECT_LT(lone.terrain.blocked_count(), 45);
    }
  }
}

TEST(OtherTilings, AHexagonsShapesAreTurnedWithIt) {
  const auto blocks = [](const char* gid, Tile tile) {
    // Its shape lies on the tile to the east of it.
    std::string cells;
    for (int index = 0; index < 400; ++index) cells += fmt::format(",{}", index == 4 * 20 + 4 ? gid : "0");
    return !read_walls(
                {Tiling::Kind::hexagonal},
                fmt::format(
                    R"(<tileset firstgid="1" tilewidth="64" tileheight="32"><tile id="0"><objectgroup><object x="78" y="8" width="36" height="16"/>
                           </objectgroup></tile></tileset><layer width="20" height="20"><data encoding="csv">{}</data></layer>)",
                    cells.substr(1)))
                .terrain.is_open(tile);
  };
  EXPECT_TRUE(blocks("1", {5, 4}));
  EXPECT_TRUE(blocks("805306369", {3, 4}));
  EXPECT_FALSE(blocks("805306369", {5, 4}));
}

TEST(OtherTilings, ATallTileBlocksItsFootWhetherItsShapeIsDrawnFlatOrIsometric) {
  const TileArea area{{}, 20, 20};
  std::vector<bool> cells(area.size());
  for (const int index : {3 * 20 + 4, 8 * 20 + 9}) cells[index] = true;
  for (const Tiling& tiling : other_tilings()) {
    for (const auto& [grid, shape] :
         {std::pair{"", R"(<object x="32" y="68"><polygon points="0,0 24,12 0,24 -24,12"/></object>)"},
          {R"(<grid orientation="isometric" width="64" height="32"/>)",
           R"(<object x="4" y="4" width="24" height="24"/>)"}}) {
      const content::LoneMap lone = read_walls(
          tiling,
          fmt::format(
              R"(<tileset firstgid="1" tilewidth="64" tileheight="96">{}<tile id="0"><objectgroup>{}</objectgroup></tile></tileset>{})",
              grid, shape, layer_of("trees", area, cells)));
      EXPECT_EQ(lone.terrain.blocked_count(), 2) << attributes_of(tiling) << grid;
      EXPECT_FALSE(lone.terrain.is_open(Tile{4, 3}) || lone.terrain.is_open(Tile{9, 8}));
    }
  }
}

}  // namespace

}  // namespace passerby::test
