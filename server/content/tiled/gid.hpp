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

}  // namespace passerby::content::tiled
