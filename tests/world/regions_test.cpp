#include <gtest/gtest.h>

#include <map>

#include "base/random.hpp"
#include "world/terrain.hpp"

namespace passerby::world {
namespace {

/// Floods each region, and fails the test unless the terrain has one number for it and another for each
/// other.
std::size_t count_checked_regions(const Terrain& terrain) {
  std::vector<bool> is_flooded(terrain.cell_count());
  std::map<Terrain::Region, Tile> seeds;
  terrain.area().for_each([&](Tile seed) {
    if (!terrain.is_open(seed) || is_flooded[terrain.cell_of(seed)]) return;
    ASSERT_TRUE(seeds.emplace(terrain.region_of(seed), seed).second);
    for (std::vector<Tile> front{seed}; !front.empty();) {
      const Tile tile = front.back();
      front.pop_back();
      if (!terrain.is_open(tile) || is_flooded[terrain.cell_of(tile)]) continue;
      is_flooded[terrain.cell_of(tile)] = true;
      ASSERT_TRUE(terrain.connects(seed, tile));
      front.insert(front.end(),
                   {{tile.x + 1, tile.y}, {tile.x - 1, tile.y}, {tile.x, tile.y + 1}, {tile.x, tile.y - 1}});
    }
  });
  return seeds.size();
}

TEST(Regions, AgreeWithAFloodAfterAnyBatchOfChanges) {
  Random random(Seed{4});
  constexpr TileArea area{{-9, 3}, 37, 29};
  std::vector<bool> blocked(area.size());
  for (auto&& tile : blocked) tile = random.between(1, 100) <= 40;
  Terrain terrain(area, blocked);
  for (int batch = 0; batch < 150; ++batch) {
    ASSERT_GT(count_checked_regions(terrain), 5U);
    for (std::int64_t changes = random.between(1, 12); changes > 0; --changes) {
      terrain.set_open(clamped_tile(random.between(-9, 27), random.between(3, 31)),
                       random.between(1, 100) > 40);
    }
  }
}

TEST(Regions, ADoorThatHalvesALargeMapCostsAFractionOfIt) {
  constexpr TileArea area{{0, 0}, 1024, 1024};
  std::vector<bool> blocked(area.size());
  for (int y = 0; y < area.height; ++y) blocked[y * area.width + 512] = true;
  Terrain terrain(area, blocked);
  for (const bool open : {true, false, true}) {
    EXPECT_LT(terrain.set_open({512, 700}, open), area.size() / 100);
    EXPECT_EQ(terrain.connects({0, 0}, {1023, 1023}), open);
  }
}

}  // namespace
}  // namespace passerby::world
