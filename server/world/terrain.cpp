#include "world/terrain.hpp"

#include <algorithm>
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

Terrain::Terrain(TileArea area, const std::vector<bool>& blocked, const std::vector<bool>& low)
    : area_(area),
      open_(static_cast<std::size_t>(area.width + 2) * (area.height + 2)),
      low_(open_.size()),
      regions_(area.width + 2, area.height + 2) {
  std::size_t index = 0;
  area.for_each([&](Tile tile) {
    open_[cell_of(tile)] = blocked.empty() || !blocked[index] ? 1 : 0;
    if (!low.empty() && low[index]) low_[cell_of(tile)] = true;
    ++index;
  });
  regions_.refresh(open_);
}

bool Terrain::connects(Tile from, Tile to) const {
  return is_open(from) && is_open(to) && region_of(from) == region_of(to);
}

Terrain::Region Terrain::region_of(Tile tile) const {
  if (regions_.is_stale()) regions_.refresh(open_);
  return regions_.at(tile.x - area_.origin.x + 1, tile.y - area_.origin.y + 1);
}

std::int64_t Terrain::blocked_count() const {
  return area_.size() - std::ranges::count(open_, 1);
}

bool Terrain::has_sight(Vec from, Vec to) const {
  return !trace(from, to, [this, goal = tile_of(to)](Tile tile) { return tile == goal || is_clear(tile); });
}

std::optional<Vec> Terrain::wall_between(Vec from, Vec to) const {
  return trace(from, to, [this](Tile tile) { return is_clear(tile); });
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

std::size_t Terrain::set_open(Tile tile, bool open) {
  if (is_open(tile) == open) return 0;
  open_[cell_of(tile)] = open ? 1 : 0;
  return regions_.touch(tile.x - area_.origin.x + 1, tile.y - area_.origin.y + 1);
}

}  // namespace passerby::world
