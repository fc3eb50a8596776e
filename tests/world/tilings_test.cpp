#include "support/tilings.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <map>

#include "world/pathfinder.hpp"

namespace passerby::test {

namespace {

/// What is expected here is worked out from the tiles' centres alone.
class OnATiling : public testing::TestWithParam<Tiling> {
 protected:
  static constexpr TileArea area{{-7, 3}, 21, 19};

  Tile any_tile() { return clamped_tile(random.between(-7, 13), random.between(3, 21)); }
  Vec any_point() {
    return terrain.centre_of(any_tile()) + Vec{static_cast<Millitiles>(random.between(-400, 400)),
                                               static_cast<Millitiles>(random.between(-400, 400))};
  }

  [[nodiscard]] double length(Tile from, Tile to) const {
    return std::sqrt(static_cast<double>(squared_distance(terrain.centre_of(from), terrain.centre_of(to)))) /
           one_tile;
  }

  /// Across a side, or across a corner whose two other tiles are open.
  [[nodiscard]] bool is_a_step(Tile from, Tile to) const {
    if (!terrain.is_open(to) || length(from, to) > 1.5) return false;
    int flanks = 0;
    TileArea{{from.x - 1, from.y - 1}, 3, 3}.for_each([&](Tile each) {
      flanks += terrain.is_open(each) && length(each, from) < 1.1 && length(each, to) < 1.1 ? 1 : 0;
    });
    return length(from, to) < 1.1 || flanks == 2;
  }

  /// Whether such ground is at the point, give or take the rounding.
  [[nodiscard]] bool is_by(bool open, Vec point) const {
    bool is_found = false;
    TileArea{{-1, -1}, 3, 3}.for_each([&](Tile aside) {
      is_found = is_found || terrain.is_open_at(point + Vec{3 * aside.x, 3 * aside.y}) == open;
    });
    return is_found;
  }

  /// By cell.
  [[nodiscard]] std::map<int, double> shortest_from(Tile start) const {
    std::map<int, double> settled;
    for (std::multimap<double, Tile> front{{0, start}}; !front.empty();) {
      const auto nearest = front.extract(front.begin());
      const Tile tile = nearest.mapped();
      if (!settled.emplace(terrain.cell_of(tile), nearest.key()).second) continue;
      TileArea{{tile.x - 2, tile.y - 2}, 5, 5}.for_each([&](Tile next) {
        if (is_a_step(tile, next)) front.emplace(nearest.key() + length(tile, next), next);
      });
    }
    return settled;
  }

  Random random{Seed{5}};
  world::Terrain terrain{area, scattered_walls(area, 33, random), {}, GetParam()};
};

TEST_P(OnATiling, APointIsOnTheTileWhoseCentreIsNearest) {
  for (int round = 0; round < 500; ++round) {
    const Vec point = any_point() + Vec{300, 250};
    const Tile found = terrain.tile_of(point);
    EXPECT_TRUE(!area.contains(found) || GetParam().box_of(area).contains(point));
    TileArea{{found.x - 2, found.y - 2}, 5, 5}.for_each([&](Tile other) {
      EXPECT_LE(squared_distance(terrain.centre_of(found), point),
                squared_distance(terrain.centre_of(other), point));
    });
  }
}

TEST_P(OnATiling, RegionsAndPathsAgreeWithAPlainSearchWhileTilesChange) {
  world::Pathfinder pathfinder;
  int paths = 0;
  for (int round = 0; round < 12; ++round) {
    const Tile start = any_tile();
    for (int changes = 0; changes < 6; ++changes) terrain.set_open(any_tile(), random.between(0, 2) > 0);
    terrain.set_open(start, true);
    const std::map<int, double> shortest = shortest_from(start);
    area.for_each([&](Tile goal) {
      ASSERT_EQ(terrain.connects(start, goal), shortest.contains(terrain.cell_of(goal)));
      if (!terrain.connects(start, goal) || random.between(0, 9) != 0) return;
      std::int64_t nodes = 100'000;
      pathfinder.begin(terrain, start, goal);
      ASSERT_EQ(pathfinder.advance(nodes), world::Pathfinder::Progress::found);
      double walked = 0;
      Tile last = start;
      for (const Tile corner : pathfinder.corners()) {
        EXPECT_TRUE(terrain.is_walkable(last, corner));
        walked += length(std::exchange(last, corner), corner);
      }
      EXPECT_NEAR(walked, shortest.at(terrain.cell_of(goal)), 0.02);
      ++paths;
    });
  }
  EXPECT_GT(paths, 50);
}

TEST_P(OnATiling, ALineStopsWhereItFirstMeetsAWall) {
  int clear = 0;
  for (int round = 0; round < 600; ++round) {
    const Vec from = any_point();
    const Vec to = from + part_of(any_point() - from, 1, 3);
    if (!terrain.is_open_at(from)) continue;
    const std::optional<Vec> wall = terrain.wall_between(from, to);
    clear += wall ? 0 : 1;
    for (int part = 0; part < 50; ++part)
      EXPECT_TRUE(is_by(true, from + part_of(wall.value_or(to) - from, part, 50)));
    EXPECT_TRUE(!wall || is_by(false, *wall));
    EXPECT_TRUE(!wall || !terrain.is_open_between(terrain.tile_of(from), terrain.tile_of(to)) ||
                length(terrain.tile_of(from), terrain.tile_of(to)) < 1.1);
  }
  EXPECT_GT(clear, 50);
}

INSTANTIATE_TEST_SUITE_P(Tilings, OnATiling, testing::ValuesIn(other_tilings()));

}  // namespace

}  // namespace passerby::test
