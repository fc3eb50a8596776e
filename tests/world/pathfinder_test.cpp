#include "world/pathfinder.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <set>

#include "base/random.hpp"
#include "support/path_problems.hpp"
#include "support/paths.hpp"

namespace passerby::world {
namespace {

using Progress = Pathfinder::Progress;

/// Walks the path step by step, and fails the test at a wall or a cut corner. -1 if there is no path.
double length_of_path(Pathfinder& pathfinder, const Terrain& terrain, Tile from, Tile to,
                      std::int64_t slice) {
  pathfinder.begin(terrain, from, to);
  Progress progress = Progress::searching;
  while (progress == Progress::searching) {
    std::int64_t budget = slice;
    progress = pathfinder.advance(budget);
  }
  if (progress == Progress::no_path) return -1;
  double length = 0;
  Tile at = from;
  for (const Tile corner : pathfinder.corners()) {
    while (at != corner) {
      const Tile next{at.x + std::clamp(corner.x - at.x, -1, 1), at.y + std::clamp(corner.y - at.y, -1, 1)};
      EXPECT_TRUE(terrain.is_open(next) && terrain.is_open(Tile{at.x, next.y}) &&
                  terrain.is_open(Tile{next.x, at.y}));
      length += std::hypot(next.x - at.x, next.y - at.y);
      at = next;
    }
  }
  EXPECT_EQ(at, to);
  return length;
}

double dijkstra(const Terrain& terrain, Tile from, Tile to) {
  std::set<std::tuple<double, int, int>> open;
  std::set<std::pair<int, int>> done;
  if (terrain.is_open(from)) open.emplace(0, from.x, from.y);
  while (!open.empty()) {
    const auto [length, x, y] = open.extract(open.begin()).value();
    if (Tile{x, y} == to) return length;
    if (!done.emplace(x, y).second) continue;
    for (const int dx : {-1, 0, 1}) {
      for (const int dy : {-1, 0, 1}) {
        if (terrain.is_open(Tile{x + dx, y + dy}) && terrain.is_open(Tile{x + dx, y}) &&
            terrain.is_open(Tile{x, y + dy}) && !done.contains({x + dx, y + dy})) {
          open.emplace(length + std::hypot(dx, dy), x + dx, y + dy);
        }
      }
    }
  }
  return -1;
}

TEST(Pathfinder, IsAsShortAsDijkstraHoweverItsBudgetIsSliced) {
  Random random(Seed{5});
  constexpr TileArea area{{-7, -3}, 40, 24};
  const auto any_tile = [&] {
    return Tile{static_cast<int>(random.between(-8, 33)), static_cast<int>(random.between(-3, 20))};
  };
  std::map<bool, int> outcomes;
  for (int percent_blocked = 0; percent_blocked < 45; ++percent_blocked) {
    std::vector<bool> blocked(area.size());
    for (auto&& tile : blocked) tile = random.between(1, 100) <= percent_blocked;
    const Terrain terrain(area, blocked);
    Pathfinder pathfinder;
    for (int problem = 0; problem < 10; ++problem) {
      const Tile from = any_tile();
      const Tile to = any_tile();
      const double shortest = dijkstra(terrain, from, to);
      ASSERT_NEAR(length_of_path(pathfinder, terrain, from, to, random.between(1, 50)), shortest, 0.001);
      ++outcomes[shortest >= 0];
    }
  }
  EXPECT_GT(std::min(outcomes[true], outcomes[false]), 100);
}

TEST(Pathfinder, KnowsWithoutSearchingThatAGoalIsWalledOff) {
  const Terrain terrain({{0, 0}, 2, 2}, {false, true, true, false});
  Pathfinder pathfinder;
  pathfinder.begin(terrain, {0, 0}, {1, 1});
  std::int64_t budget = 0;
  EXPECT_EQ(pathfinder.advance(budget), Progress::no_path);
}

TEST(Terrain, KeepsItsRegionsRightAsTilesAreBlockedAndOpened) {
  Random random(Seed{3});
  constexpr TileArea area{{-2, 1}, 7, 6};
  std::vector<bool> blocked(area.size());
  Terrain edited(area, blocked);
  for (int change = 0; change < 400; ++change) {
    const auto index = static_cast<int>(random.between(0, area.size() - 1));
    blocked[index] = random.between(1, 100) <= 42;
    edited.set_open({area.origin.x + index % area.width, area.origin.y + index / area.width},
                    !blocked[index]);
    const Terrain fresh(area, blocked);
    ASSERT_TRUE(edited.has_same_tiles_as(fresh));
    int wrong = 0;
    area.for_each([&](Tile from) {
      area.for_each([&](Tile to) { wrong += edited.connects(from, to) != fresh.connects(from, to) ? 1 : 0; });
    });
    ASSERT_EQ(wrong, 0) << change;
  }
}

/// By brute force: whether the line touches the tile's square at all.
bool touches(Vec from, Vec to, Tile tile) {
  const Vec low{tile.x * one_tile, tile.y * one_tile};
  const Vec high = low + Vec{one_tile, one_tile};
  if (std::max(from.x, to.x) < low.x || std::min(from.x, to.x) > high.x || std::max(from.y, to.y) < low.y ||
      std::min(from.y, to.y) > high.y)
    return false;
  std::vector<std::int64_t> sides;
  for (const Vec corner : {low, high, Vec{low.x, high.y}, Vec{high.x, low.y}})
    sides.push_back(std::int64_t{to.x - from.x} * (corner.y - from.y) -
                    std::int64_t{to.y - from.y} * (corner.x - from.x));
  return std::ranges::min(sides) <= 0 && std::ranges::max(sides) >= 0;
}

TEST(Terrain, SightIsStoppedByExactlyTheTilesThatTheLineTouches) {
  Random random(Seed{8});
  constexpr TileArea area{{-5, -4}, 10, 9};
  std::vector<bool> blocked(area.size());
  for (auto&& tile : blocked) tile = random.between(1, 100) <= 15;
  const Terrain terrain(area, blocked);
  // Quarters of a tile make lines through corners common.
  const auto any_point = [&] {
    const auto within_tile = [&] { return static_cast<Millitiles>(random.between(1, 3)) * one_tile / 4; };
    return Vec{static_cast<Millitiles>(random.between(-5, 4)) * one_tile + within_tile(),
               static_cast<Millitiles>(random.between(-4, 4)) * one_tile + within_tile()};
  };
  std::map<bool, int> outcomes;
  for (int line = 0; line < 3000; ++line) {
    const Vec from = any_point();
    const Vec to = any_point();
    bool is_clear = true;
    area.for_each([&](Tile tile) {
      if (!terrain.is_open(tile) && tile != squares::tile_of(from) && tile != squares::tile_of(to) &&
          touches(from, to, tile))
        is_clear = false;
    });
    ASSERT_EQ(terrain.has_sight(from, to), is_clear) << from.x << ',' << from.y << ' ' << to.x << ',' << to.y;
    ++outcomes[is_clear];
  }
  EXPECT_GT(std::min(outcomes[true], outcomes[false]), 500);
}

TEST(Pathfinder, MatchesPublishedOptimalLengths) {
  const auto corpus = test::corpus_dir();
  if (!corpus) GTEST_SKIP() << "PASSERBY_CORPUS is not set";
  const std::vector<test::PathProblems> sets = test::read_path_problems(*corpus / "paths");
  ASSERT_FALSE(sets.empty());
  Pathfinder pathfinder;
  for (const test::PathProblems& set : sets) {
    // Every step of these is checked. All of them go through `passerby map` in another test.
    for (std::size_t index = 0; index < set.problems.size(); index += 20) {
      const auto& [from, to, optimal] = set.problems[index];
      ASSERT_NEAR(length_of_path(pathfinder, set.terrain, from, to, 10'000), optimal, 0.01) << set.name;
    }
  }
}

}  // namespace
}  // namespace passerby::world
