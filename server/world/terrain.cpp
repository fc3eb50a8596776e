#include "world/terrain.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>

namespace passerby::world {
namespace {

/// Follows a line from tile to tile, and gives the point where it first meets one that is not clear.
template <class Predicate>
std::optional<Vec> trace(Vec from, Vec to, const Predicate& is_clear) {
  const Tile goal = tile_of(to);
  const Vec span{std::abs(to.x - from.x), std::abs(to.y - from.y)};
  for (Tile at = tile_of(from); at != goal;) {
    const Tile ahead = step_towards(at, goal);
    const std::int64_t to_column = std::abs(std::max(at.x, ahead.x) * one_tile - from.x);
    const std::int64_t to_row = std::abs(std::max(at.y, ahead.y) * one_tile - from.y);
    // The tile's next edge along each axis, in units that make the two comparable.
    const std::int64_t across = to_column * span.y;
    const std::int64_t down = to_row * span.x;
    const Tile next{ahead.y == at.y || across <= down ? ahead.x : at.x,
                    ahead.x == at.x || down <= across ? ahead.y : at.y};
    const bool is_diagonal = next.x != at.x && next.y != at.y;
    if (!is_clear(next) || (is_diagonal && !(is_clear({next.x, at.y}) && is_clear({at.x, next.y}))))
      return from +
             (next.x != at.x ? part_of(to - from, to_column, span.x) : part_of(to - from, to_row, span.y));
    at = next;
  }
  return std::nullopt;
}

}  // namespace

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

std::int64_t Terrain::blocked_count() const {
  return area_.size() - std::ranges::count(open_, 1);
}

bool Terrain::has_sight(Vec from, Vec to) const {
  return !trace(from, to, [this, goal = tile_of(to)](Tile tile) { return tile == goal || is_open(tile); });
}

std::optional<Vec> Terrain::wall_between(Vec from, Vec to) const {
  return trace(from, to, [this](Tile tile) { return is_open(tile); });
}

bool Terrain::is_open_between(Tile from, Tile to) const {
  if (!area_.contains(from) || !area_.contains(to)) return false;
  const auto [left, right] = std::minmax(from.x, to.x);
  const auto [top, bottom] = std::minmax(from.y, to.y);
  for (std::int32_t y = top; y <= bottom; ++y) {
    if (std::memchr(&open_[cell_of({left, y})], 0, right - left + 1) != nullptr) return false;
  }
  return true;
}

bool Terrain::is_walkable(Tile from, Tile to) const {
  if (std::abs(to.x - from.x) != std::abs(to.y - from.y)) return is_open_between(from, to);
  for (; from != to; from = step_towards(from, to)) {
    if (!is_open_between(from, step_towards(from, to))) return false;
  }
  return is_open(to);
}

std::optional<Tile> Terrain::open_tile_near(Vec point, std::int32_t reach) const {
  if (area_.size() == 0) return std::nullopt;
  const Tile middle{std::clamp(tile_of(point).x, area_.origin.x, area_.origin.x + area_.width - 1),
                    std::clamp(tile_of(point).y, area_.origin.y, area_.origin.y + area_.height - 1)};
  std::optional<Tile> best;
  const auto consider = [&](Tile tile) {
    if (is_open(tile) &&
        (!best || squared_distance(centre_of(tile), point) < squared_distance(centre_of(*best), point)))
      best = tile;
  };
  for (std::int32_t ring = 0; ring <= reach; ++ring) {
    if (best && distance(centre_of(*best), centre_of(middle)) < (ring - 1) * one_tile) break;
    for (std::int32_t along = -ring; along <= ring; ++along) {
      for (const std::int32_t side : {-ring, ring}) {
        consider({middle.x + along, middle.y + side});
        consider({middle.x + side, middle.y + along});
      }
    }
  }
  return best;
}

/// Only the smaller of two sides is relabelled, so a door to a room costs the room and not the map.
std::size_t Terrain::set_open(Tile tile, bool open) {
  const Cell cell = cell_of(tile);
  if (is_open(cell) == open) return 0;
  open_[cell] = open ? 1 : 0;
  region_[cell] = ++last_region_;
  const std::array<Cell, 4> neighbours{cell - 1, cell + 1, cell - stride(), cell + stride()};
  std::size_t work = 0;
  for (const Cell a : neighbours) {
    if (!is_open(a)) continue;
    if (open && region_[a] != region_[cell]) {
      const std::vector<Cell> side = smaller_side(cell, a, work);
      const Region other = region_[side.front() == a ? cell : a];
      for (const Cell each : side) region_[each] = other;
    }
    for (const Cell b : neighbours) {
      if (open || b <= a || !is_open(b) || region_[a] != region_[b]) continue;
      ++last_region_;
      for (const Cell each : smaller_side(a, b, work)) region_[each] = last_region_;
    }
  }
  return work;
}

std::vector<Terrain::Cell> Terrain::smaller_side(Cell a, Cell b, std::size_t& work) {
  // While this runs, an open cell's byte also tells which flood has it.
  const auto mark_of = [](std::size_t side) { return static_cast<std::uint8_t>(2 + side); };
  std::array<std::vector<Cell>, 2> sides{{{a}, {b}}};
  open_[a] = mark_of(0);
  open_[b] = mark_of(1);
  bool have_met = false;
  std::size_t turn = 0;
  for (; !have_met && turn / 2 < sides[turn % 2].size(); ++turn) {
    const Cell cell = sides[turn % 2][turn / 2];
    for (const Cell next : {cell - 1, cell + 1, cell - stride(), cell + stride()}) {
      if (!is_open(next) || region_[next] != region_[cell]) continue;
      have_met = have_met || open_[next] == mark_of(1 - turn % 2);
      if (open_[next] != 1) continue;
      open_[next] = mark_of(turn % 2);
      sides[turn % 2].push_back(next);
    }
  }
  for (const std::vector<Cell>& side : sides) {
    for (const Cell cell : side) open_[cell] = 1;
  }
  work += turn;
  return have_met ? std::vector<Cell>() : std::move(sides[turn % 2]);
}

/// With no corner cutting, a diagonal step joins nothing that straight steps do not.
void Terrain::label_regions() {
  std::vector<Cell> frontier;
  for (Cell seed = 0; seed < static_cast<Cell>(open_.size()); ++seed) {
    if (!is_open(seed) || region_[seed] != 0) continue;
    ++last_region_;
    const auto reach = [&](Cell cell) {
      if (!is_open(cell) || region_[cell] != 0) return;
      region_[cell] = last_region_;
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
