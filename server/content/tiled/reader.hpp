#pragma once

#include <optional>
#include <string>

#include "content/tiled/assets.hpp"
#include "content/tiled/map.hpp"

namespace passerby::content::tiled {

/// The most tiles along either side of a map.
constexpr std::int32_t longest_side = 4096;

/// Nothing for a `.json` file that is no map, such as a tileset. Throws `SourceError`.
std::optional<Map> read_map(const std::string& path, Assets& assets);

}  // namespace passerby::content::tiled
