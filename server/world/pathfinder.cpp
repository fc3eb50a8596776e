#include "world/pathfinder.hpp"

#include <algorithm>
#include <cstdlib>
#include <tuple>

namespace passerby::world {
namespace {

/// 577/408 is √2 to six places, and the longest path of the largest map still fits in 32 bits.
constexpr std::uint32_t straight_cost = 408;
constexpr std::uint32_t diagonal_cost = 577;

constexpr int longest_jump = 16;

std::uint32_t octile_distance(Tile from, Tile to) {
  const auto across = static_cast<std::uint32_t>(std::abs(to.x - from.x));
  const auto down = static_cast<std::uint32_t>(std::abs(to.y - from.y));
  return std::max(across, down) * straight_cost + std::min(across, down) * (diagonal_cost - straight_cost);
}

Tile heading(Tile from, Tile to) {
  return {std::clamp(to.x - from.x, -1, 1), std::clamp(to.y - from.y, -1, 1)};
}

}  // namespace

void Pathfinder::begin(const Terrain& terrain, Tile from, Tile to) {
  terrain_ = &terrain;
  if (terrain.cell_count() > table_size_) nodes_ = &table_.emplace(table_size_ = terrain.cell_count())[0];
  open_.clear();
  if (!terrain_->connects(from, to)) return;
  if (++search_ == 0) {
    std::fill_n(nodes_, table_size_, Node{});
    search_ = 1;
  }
  goal_ = to;
  goal_cell_ = terrain_->cell_of(to);
  const Cell start = terrain_->cell_of(from);
  reach(start, start, 0);
}

Pathfinder::Progress Pathfinder::advance(std::int64_t& budget) {
  while (!open_.empty()) {
    if (budget <= 0) return Progress::searching;
    --budget;
    std::ranges::pop_heap(open_, is_worse);
    const Candidate best = open_.back();
    open_.pop_back();
    if (best.cell == goal_cell_) {
      trace_back();
      return Progress::found;
    }
    if (best.cost == nodes_[best.cell].cost) expand(best.cell);
  }
  return Progress::no_path;
}

/// Ties go to the longer path, which is nearer the goal. The order is total, so every heap agrees.
bool Pathfinder::is_worse(const Candidate& a, const Candidate& b) {
  return std::tie(a.estimate, b.cost, a.cell) > std::tie(b.estimate, a.cost, b.cell);
}

void Pathfinder::expand(Cell cell) {
  const Cell stride = terrain_->stride();
  const Tile arrival = heading(terrain_->tile_at(nodes_[cell].parent), terrain_->tile_at(cell));
  const Cell across = arrival.x;
  const Cell down = arrival.y * stride;
  if (across == 0 && down == 0) {
    for (const Cell sign : {1, -1}) {
      jump_straight(cell, sign, stride);
      jump_straight(cell, sign * stride, 1);
      step_diagonally(cell, sign, stride);
      step_diagonally(cell, sign, -stride);
    }
  } else if (across != 0 && down != 0) {
    jump_straight(cell, across, stride);
    jump_straight(cell, down, 1);
    step_diagonally(cell, across, down);
  } else {
    const Cell ahead = across + down;
    const Cell sideways = across != 0 ? stride : 1;
    jump_straight(cell, ahead, sideways);
    for (const Cell side : {sideways, -sideways}) {
      if (!opens_up(cell, ahead, side)) continue;
      jump_straight(cell, side, ahead);
      step_diagonally(cell, ahead, side);
    }
  }
}

void Pathfinder::step_diagonally(Cell from, Cell across, Cell down) {
  if (terrain_->is_open(from + across) && terrain_->is_open(from + down) &&
      terrain_->is_open(from + across + down)) {
    reach(from + across + down, from, nodes_[from].cost + diagonal_cost);
  }
}

void Pathfinder::jump_straight(Cell from, Cell ahead, Cell side) {
  Cell cell = from + ahead;
  for (int length = 1; terrain_->is_open(cell); ++length, cell += ahead) {
    if (cell == goal_cell_ || length == longest_jump || opens_up(cell, ahead, side) ||
        opens_up(cell, ahead, -side)) {
      reach(cell, from, nodes_[from].cost + length * straight_cost);
      return;
    }
  }
}

/// Whether a wall on that side ends here, so that a shortest path may turn round it.
bool Pathfinder::opens_up(Cell cell, Cell ahead, Cell side) const {
  return terrain_->is_open(cell + side) && !terrain_->is_open(cell + side - ahead);
}

void Pathfinder::reach(Cell cell, Cell parent, Cost cost) {
  Node& node = nodes_[cell];
  if (node.search == search_ && node.cost <= cost) return;
  node = {search_, cost, parent};
  open_.push_back({cost + octile_distance(terrain_->tile_at(cell), goal_), cost, cell});
  std::ranges::push_heap(open_, is_worse);
}

void Pathfinder::trace_back() {
  corners_.assign(1, goal_);
  Tile last_heading;
  for (Cell cell = goal_cell_; nodes_[cell].parent != cell; cell = nodes_[cell].parent) {
    const Tile parent = terrain_->tile_at(nodes_[cell].parent);
    const Tile next_heading = heading(corners_.back(), parent);
    if (next_heading == last_heading) corners_.pop_back();
    corners_.push_back(parent);
    last_heading = next_heading;
  }
  std::ranges::reverse(corners_);
}

}  // namespace passerby::world
