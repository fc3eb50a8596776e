#pragma once

#include <fmt/format.h>

#include <string>
#include <vector>

#include "base/random.hpp"
#include "base/tiling.hpp"

namespace passerby::test {

/// All but the orthogonal.
inline std::vector<Tiling> other_tilings() {
  std::vector<Tiling> all{{Tiling::Kind::isometric}};
  for (const Tiling::Kind kind : {Tiling::Kind::staggered, Tiling::Kind::hexagonal}) {
    for (const int variant : {0, 1, 2, 3}) all.push_back({kind, variant / 2 == 1, variant % 2 == 1});
  }
  return all;
}

/// Those of a `<map>`.
inline std::string attributes_of(const Tiling& tiling) {
  return fmt::format(R"(orientation="{}" staggeraxis="{}" staggerindex="{}")", tiling.name(),
                     tiling.shifts_columns ? "x" : "y", tiling.shifts_even ? "even" : "odd");
}

inline std::vector<bool> scattered_walls(TileArea area, int percent, Random& random) {
  std::vector<bool> blocked(static_cast<std::size_t>(area.size()));
  for (auto&& tile : blocked) tile = random.between(1, 100) <= percent;
  return blocked;
}

/// A layer that has the tile 1 wherever it is blocked.
inline std::string layer_of(const std::string& name, TileArea area, const std::vector<bool>& blocked) {
  std::string cells;
  for (const bool each : blocked) cells += each ? ",1" : ",0";
  return fmt::format(R"(<layer name="{}" width="{}" height="{}"><data encoding="csv">{}</data></layer>)",
                     name, area.width, area.height, cells.substr(1));
}

}  // namespace passerby::test
