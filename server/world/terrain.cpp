#include "world/terrain.hpp"

#include <algorithm>

namespace passerby::world {

Terrain::Terrain(TileArea area, const std::vector<bool>& blocked)
    : area_(area),
      open_(static_cast<std::size_t>(area.width + 2) * (area.height + 2)),
      region_(open_.size()) {
  std::size_t index = 0;
  for (std::int32_t y = 0; y < area.height; ++y) {
    for (std::int32_t x = 0; x < area.width; ++x, ++index) {
      open_[(y + 1) * stride() + x + 1] = blocked.empty() || !blocked[index] ? 1 : 0;
    }
  }
  label_regions();
}

bool Terrain::connects(Tile from, Tile to) const {
  return is_open(from) && is_open(to) && region_[cell_of(from)] == region_[cell_of(to)];
}

bool Terrain::is_open_between(Tile from, Tile to) const {
  if (!area_.contains(from) || !area_.contains(to)) return false;
  const auto [left, right] = std::minmax(from.x, to.x);
  const auto [top, bottom] = std::minmax(from.y, to.y);
  for (std::int32_t y = top; y <= bottom; ++y) {
    for (std::int32_t x = left; x <= right; ++x) {
      if (!is_open(cell_of({x, y}))) return false;
    }
  }
  return true;
}

/// With no corner cutting, a diagonal step joins nothing that straight steps do not.
void Terrain::label_regions() {
  std::vector<Cell> frontier;
  for (Cell seed = 0; seed < static_cast<Cell>(open_.size()); ++seed) {
    const auto reach = [&](Cell cell) {
      if (!is_open(cell) || region_[cell] != 0) return;
      region_[cell] = seed;
      frontier.push_back(cell);
    };
    reach(seed);
    while (!frontier.empty()) {
      const Cell cell = frontier.back();
      frontier.pop_back();
      for (const Cell step : {stride(), -stride(), 1, -1}) reach(cell + step);
    }
  }
}

}  // namespace passerby::world
