#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "world/terrain.hpp"

namespace passerby::test {

struct PathProblems {
  struct Problem {
    Tile from;
    Tile to;
    double optimal_length = 0;
  };

  std::string name;
  world::Terrain terrain;
  std::vector<Problem> problems;
};

/// Reads each `.map` and its `.map.scen`, in the form of the Moving AI Lab's grid benchmarks. By name.
std::vector<PathProblems> read_path_problems(const std::filesystem::path& folder);

}  // namespace passerby::test
