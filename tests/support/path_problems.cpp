#include "support/path_problems.hpp"

#include <algorithm>
#include <fstream>

namespace passerby::test {
namespace {

world::Terrain read_terrain(const std::filesystem::path& path) {
  std::ifstream file(path);
  std::string word;
  TileArea area;
  file >> word >> word >> word >> area.height >> word >> area.width >> word;
  std::vector<bool> blocked;
  for (char tile = 0; file >> tile;) blocked.push_back(tile != '.');
  return {area, blocked};
}

}  // namespace

std::vector<PathProblems> read_path_problems(const std::filesystem::path& folder) {
  std::vector<PathProblems> sets;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.path().extension() != ".map") continue;
    PathProblems& set = sets.emplace_back(PathProblems{entry.path().stem(), read_terrain(entry.path())});
    std::ifstream file(entry.path().string() + ".scen");
    std::string skipped;
    std::getline(file, skipped);
    for (PathProblems::Problem next; file >> skipped >> skipped >> skipped >> skipped >> next.from.x >>
                                     next.from.y >> next.to.x >> next.to.y >> next.optimal_length;)
      set.problems.push_back(next);
  }
  std::ranges::sort(sets, {}, &PathProblems::name);
  return sets;
}

}  // namespace passerby::test
