#pragma once

#include <functional>

#include "base/geometry.hpp"
#include "content/tiled/figure.hpp"
#include "content/tiled/projection.hpp"

namespace passerby::content {

/// Gives `cover` the tiles of `window` that a figure, measured in tiles, takes up: those whose centres lie in
/// it. Where it is too thin for that, it takes the tile under it, so that no step between two centres crosses
/// it. Returns the work done, in tiles.
std::size_t rasterise(const tiled::Figure& figure, const Tiling& tiling, TileArea window,
                      const std::function<void(TileArea)>& cover);

}  // namespace passerby::content
