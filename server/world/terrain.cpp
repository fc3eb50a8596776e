#include "world/terrain.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include "world/sight_line.hpp"

namespace passerby::world {
namespace {

/// The cell (0, 0) is the tile before the area's first.
Regions::Links links_of(const Tiling& tiling, TileArea area) {
  Regions::Links links;
  if (tiling.has_squares()) return links;
  TileArea{{}, 2, 2}.for_each([&](Tile cell) {
    const Tile tile{area.origin.x - 1 + cell.x, area.origin.y - 1 + cell.y};
    const Tile node = tiling.node_of(tile);
    for (const Tile side : tiling.sides()) {
      const Tile other = tiling.tile_at({node.x + side.x, node.y + side.y});
      if (std::pair(other.y, other.x) > std::pair(tile.y, tile.x))
        links[2 * cell.y + cell.x].push_back({other.x - tile.x, other.y - tile.y});
    }
  });
  return links;
}

}  // namespace

Terrain::Terrain(TileArea area, const std::vector<bool>& blocked, const std::vector<bool>& low, Tiling tiling)
    : area_(area),
      tiling_(tiling),
      open_(static_cast<std::size_t>(area.width + 2) * (area.height + 2)),
      low_(open_.size()),
      regions_(area.width + 2, area.height + 2, links_of(tiling, area)) {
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
  return !sight_line::trace(tiling_, from, to,
                            [this, goal = tile_of(to)](Tile tile) { return tile == goal || is_clear(tile); });
}

std::optional<Vec> Terrain::wall_between(Vec from, Vec to) const {
  return sight_line::trace(tiling_, from, to, [this](Tile tile) { return is_clear(tile); });
}

bool Terrain::is_open_between(Tile from, Tile to) const {
  if (tiling_.has_squares()) return is_all_open(from, to);
  const Vec start = centre_of(from);
  const Vec end = centre_of(to);
  if (within(start, end, one_tile)) return is_open(from) && is_open(to);
  const Vec margin = tiling_.pitch();
  return is_open_within(Vec{std::min(start.x, end.x), std::min(start.y, end.y)} - part_of(margin, 1, 2),
                        Vec{std::max(start.x, end.x), std::max(start.y, end.y)} + part_of(margin, 1, 2));
}

bool Terrain::is_open_within(Vec low, Vec high) const {
  if (tiling_.has_squares()) return is_all_open(tile_of(low), tile_of(high));
  const auto [origin, width, height] = tiling_.tiles_of({low, high + Vec{1, 1}});
  return is_all_open({origin.x - 1, origin.y - 1}, {origin.x + width, origin.y + height});
}

bool Terrain::can_step(Vec from, Vec to) const {
  if (!tiling_.has_squares())
    return !sight_line::across_shifted_rows(tiling_, from, to, [this](Tile tile) { return is_open(tile); });
  const Tile here = squares::tile_of(from);
  const Tile there = squares::tile_of(to);
  return there == here || is_all_open(here, there);
}

bool Terrain::is_all_open(Tile one, Tile other) const {
  if (!area_.contains(one) || !area_.contains(other)) return false;
  const auto [left, right] = std::minmax(one.x, other.x);
  const auto [top, bottom] = std::minmax(one.y, other.y);
  for (std::int32_t y = top; y <= bottom; ++y) {
    if (std::memchr(&open_[cell_of({left, y})], 0, right - left + 1) != nullptr) return false;
  }
  return true;
}

bool Terrain::is_walkable(Tile from, Tile to) const {
  if (!tiling_.has_squares()) return is_open(from) && can_step(centre_of(from), centre_of(to));
  if (std::abs(to.x - from.x) != std::abs(to.y - from.y)) return is_all_open(from, to);
  for (; from != to; from = squares::step_towards(from, to)) {
    if (!is_all_open(from, squares::step_towards(from, to))) return false;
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
  const Millitiles least_pitch = std::min(tiling_.pitch().x, tiling_.pitch().y);
  for (std::int32_t ring = 0; ring <= reach; ++ring) {
    if (best && distance(centre_of(*best), centre_of(middle)) < (ring - 1) * least_pitch) break;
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
