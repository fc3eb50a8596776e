#pragma once

#include <cstdint>

#include "content/tiled/figure.hpp"

namespace passerby::content::tiled {

/// A tile's number across all of a map's tilesets, under four bits that say how it is flipped. 0 is no tile.
using Gid = std::uint32_t;

constexpr Gid gid_mask = 0x0FFFFFFF;

constexpr bool is_transposed(Gid gid) {
  return (gid & 0x20000000) != 0;
}

/// Where a point of the unit square goes.
inline Point flipped(Point point, Gid gid) {
  if (is_transposed(gid)) point = {point.y, point.x};
  return {(gid & 0x80000000) != 0 ? 1 - point.x : point.x, (gid & 0x40000000) != 0 ? 1 - point.y : point.y};
}

/// On a hexagonal map, two of the bits turn a tile about its middle instead. Gives the rest, and the degrees.
inline std::pair<Gid, int> turn_of_hexagon(Gid gid) {
  constexpr Gid by_a_sixth = 0x2000'0000;
  constexpr Gid by_a_third = 0x1000'0000;
  return {gid & ~(by_a_sixth | by_a_third),
          ((gid & by_a_sixth) != 0 ? 60 : 0) + ((gid & by_a_third) != 0 ? 120 : 0)};
}

}  // namespace passerby::content::tiled
