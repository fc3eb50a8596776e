#include "world/pathfinder.hpp"

#include <algorithm>
#include <cstdlib>

namespace passerby::world {
namespace {

/// 577/408 is √2 to six places, and the longest path of the largest map still fits in 32 bits.
constexpr std::uint32_t straight_cost = 408;
constexpr std::uint32_t diagonal_cost = 577;

constexpr int longest_jump = 16;
constexpr int longest_diagonal = 4;

std::uint32_t octile_distance(Tile from, Tile to) {
  const auto across = static_cast<std::uint32_t>(std::abs(to.x - from.x));
  const auto down = static_cast<std::uint32_t>(std::abs(to.y - from.y));
  return std::max(across, down) * straight_cost + std::min(across, down) * (diagonal_cost - straight_cost);
}

/// Of the shortest path over open ground.
std::uint32_t least_cost(const Tiling& tiling, Tile from, Tile to) {
  if (tiling.has_squares()) return octile_distance(from, to);
  const std::int32_t along = std::abs(tiling.node_of(to).x - tiling.node_of(from).x);
  const std::int32_t rows = std::abs(tiling.node_of(to).y - tiling.node_of(from).y);
  if (tiling.kind == Tiling::Kind::hexagonal) return std::max(rows, (along + rows) / 2) * straight_cost;
  return octile_distance({}, {(along + rows) / 2, (along - rows) / 2});
}

Tile heading(const Tiling& tiling, Tile from, Tile to) {
  if (!tiling.has_squares()) {
    from = tiling.node_of(from);
    to = tiling.node_of(to);
  }
  return {std::clamp(to.x - from.x, -1, 1), std::clamp(to.y - from.y, -1, 1)};
}

/// The order is total, so every heap agrees.
constexpr auto is_worse = [](const auto& a, const auto& b) {
  return a.rank != b.rank ? a.rank > b.rank : a.tip.cell > b.tip.cell;
};

}  // namespace

void Pathfinder::begin(const Terrain& terrain, Tile from, Tile to) {
  terrain_ = &terrain;
  open_.clear();
  equally_good_.clear();
  if (!terrain.connects(from, to)) return;
  if (terrain.cell_count() > table_size_) nodes_ = &table_.emplace(table_size_ = terrain.cell_count())[0];
  if (++search_ == 0) {
    std::fill_n(nodes_, table_size_, Node{});
    search_ = 1;
  }
  goal_ = to;
  goal_cell_ = terrain.cell_of(to);
  least_estimate_ = 0;
  reach({.tile = from, .cell = terrain.cell_of(from)}, terrain.cell_of(from));
}

Pathfinder::Progress Pathfinder::advance(std::int64_t& budget) {
  while (!open_.empty() || !equally_good_.empty()) {
    if (budget <= 0) return Progress::searching;
    --budget;
    const Tip best = take_best();
    if (best.cell == goal_cell_) {
      trace_back();
      return Progress::found;
    }
    if (best.cost != nodes_[best.cell].cost) continue;
    terrain_->tiling().has_squares() ? expand(best) : step_to_neighbours(best);
  }
  return Progress::no_path;
}

Pathfinder::Tip Pathfinder::take_best() {
  if (!equally_good_.empty()) {
    const Tip best = equally_good_.back();
    equally_good_.pop_back();
    return best;
  }
  std::ranges::pop_heap(open_, is_worse);
  const Candidate best = open_.back();
  open_.pop_back();
  least_estimate_ = static_cast<Cost>(best.rank >> 32);
  return best.tip;
}

void Pathfinder::expand(const Tip& tip) {
  if (tip.dx == 0 && tip.dy == 0) {
    for (const int sign : {1, -1}) {
      jump_straight(tip, sign, 0);
      jump_straight(tip, 0, sign);
      jump_diagonally(tip, sign, 1);
      jump_diagonally(tip, sign, -1);
    }
  } else if (tip.dx != 0 && tip.dy != 0) {
    jump_straight(tip, tip.dx, 0);
    jump_straight(tip, 0, tip.dy);
    jump_diagonally(tip, tip.dx, tip.dy);
  } else {
    jump_straight(tip, tip.dx, tip.dy);
    for (const int sign : {1, -1}) {
      const Tile side{tip.dy * sign, tip.dx * sign};
      if (!opens_up(tip.cell, tip.dx + tip.dy * terrain_->stride(), side.x + side.y * terrain_->stride()))
        continue;
      jump_straight(tip, side.x, side.y);
      jump_diagonally(tip, tip.dx + side.x, tip.dy + side.y);
    }
  }
}

void Pathfinder::step_to_neighbours(const Tip& tip) {
  const Tiling& tiling = terrain_->tiling();
  const Tile node = tiling.node_of(tip.tile);
  const auto tile_by = [&](int dx, int dy) { return tiling.tile_at({node.x + dx, node.y + dy}); };
  const auto step = [&](Tile offset, Cost cost) {
    const Tile next = tile_by(offset.x, offset.y);
    if (terrain_->is_open(next))
      reach({next, terrain_->cell_of(next), tip.cost + cost, static_cast<std::int8_t>(offset.x),
             static_cast<std::int8_t>(offset.y)},
            tip.cell);
  };
  // Of those that are equally good, the last is followed first.
  for (const bool goes_straight_on : {false, true}) {
    for (const Tile side : tiling.sides()) {
      if ((side == Tile{tip.dx, tip.dy}) == goes_straight_on) step(side, straight_cost);
    }
    for (const Tile corner : tiling.corners()) {
      const auto [x, y] = corner;
      if ((corner == Tile{tip.dx, tip.dy}) == goes_straight_on &&
          terrain_->is_open(tile_by((x + y) / 2, (y - x) / 2)) &&
          terrain_->is_open(tile_by((x - y) / 2, (x + y) / 2)))
        step(corner, diagonal_cost);
    }
  }
}

/// Along a diagonal, each cell is expanded as it is passed. That is cheaper than its trip through the heap.
void Pathfinder::jump_diagonally(Tip tip, int dx, int dy) {
  const Cell down = dy * terrain_->stride();
  for (int length = 1; terrain_->is_open(tip.cell + dx) && terrain_->is_open(tip.cell + down) &&
                       terrain_->is_open(tip.cell + dx + down);
       ++length) {
    const Cell parent = tip.cell;
    tip = {{tip.tile.x + dx, tip.tile.y + dy},
           tip.cell + dx + down,
           tip.cost + diagonal_cost,
           static_cast<std::int8_t>(dx),
           static_cast<std::int8_t>(dy)};
    if (tip.cell == goal_cell_ || length == longest_diagonal) return reach(tip, parent);
    if (!improve(tip, parent)) return;
    jump_straight(tip, dx, 0);
    jump_straight(tip, 0, dy);
  }
}

void Pathfinder::jump_straight(const Tip& from, int dx, int dy) {
  const Cell ahead = dx + dy * terrain_->stride();
  const Cell side = dx != 0 ? terrain_->stride() : 1;
  Cell cell = from.cell + ahead;
  for (int length = 1; terrain_->is_open(cell); ++length, cell += ahead) {
    if (cell == goal_cell_ || length == longest_jump || opens_up(cell, ahead, side) ||
        opens_up(cell, ahead, -side)) {
      reach({{from.tile.x + dx * length, from.tile.y + dy * length},
             cell,
             from.cost + length * straight_cost,
             static_cast<std::int8_t>(dx),
             static_cast<std::int8_t>(dy)},
            from.cell);
      return;
    }
  }
}

/// Whether a wall on that side ends here, so that a shortest path may turn round it.
bool Pathfinder::opens_up(Cell cell, Cell ahead, Cell side) const {
  return terrain_->is_open(cell + side) && !terrain_->is_open(cell + side - ahead);
}

bool Pathfinder::improve(const Tip& tip, Cell parent) {
  Node& node = nodes_[tip.cell];
  if (node.search == search_ && node.cost <= tip.cost) return false;
  node = {search_, tip.cost, parent};
  return true;
}

void Pathfinder::reach(const Tip& tip, Cell parent) {
  if (!improve(tip, parent)) return;
  const Cost estimate = tip.cost + least_cost(terrain_->tiling(), tip.tile, goal_);
  if (estimate == least_estimate_) return equally_good_.push_back(tip);
  open_.push_back({std::uint64_t{estimate} << 32 | ~tip.cost, tip});
  std::ranges::push_heap(open_, is_worse);
}

void Pathfinder::trace_back() {
  corners_.assign(1, goal_);
  Tile last_heading;
  for (Cell cell = goal_cell_; nodes_[cell].parent != cell; cell = nodes_[cell].parent) {
    const Tile parent = terrain_->tile_at(nodes_[cell].parent);
    const Tile next_heading = heading(terrain_->tiling(), corners_.back(), parent);
    if (next_heading == last_heading) corners_.pop_back();
    corners_.push_back(parent);
    last_heading = next_heading;
  }
  std::ranges::reverse(corners_);
}

}  // namespace passerby::world
