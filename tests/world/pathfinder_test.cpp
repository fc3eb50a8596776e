#include "world/pathfinder.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <fstream>
#include <map>
#include <set>

#include "base/random.hpp"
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

Terrain read_benchmark_map(const std::string& path) {
  std::ifstream file(path);
  std::string word;
  TileArea area;
  file >> word >> word >> word >> area.height >> word >> area.width >> word;
  std::vector<bool> blocked;
  for (char tile = 0; file >> tile;) blocked.push_back(tile != '.');
  return {area, blocked};
}

TEST(Pathfinder, MatchesPublishedOptimalLengths) {
  const auto corpus = test::corpus_dir();
  if (!corpus) GTEST_SKIP() << "PASSERBY_CORPUS is not set";
  int problems = 0;
  for (const auto& entry : std::filesystem::directory_iterator(*corpus / "paths")) {
    if (entry.path().extension() != ".map") continue;
    const Terrain terrain = read_benchmark_map(entry.path());
    Pathfinder pathfinder;
    std::ifstream scenarios(entry.path().string() + ".scen");
    std::string skipped;
    std::getline(scenarios, skipped);
    Tile from;
    Tile to;
    for (double optimal = 0; scenarios >> skipped >> skipped >> skipped >> skipped >> from.x >> from.y >>
                             to.x >> to.y >> optimal;) {
      if (++problems % 10 != 0) continue;
      ASSERT_NEAR(length_of_path(pathfinder, terrain, from, to, 10'000), optimal, 0.01) << entry.path();
    }
  }
  EXPECT_GT(problems, 100);
}

}  // namespace
}  // namespace passerby::world
