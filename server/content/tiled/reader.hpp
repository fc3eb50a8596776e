#pragma once

#include <optional>
#include <string>

#include "base/encoding.hpp"
#include "content/tiled/map.hpp"

namespace passerby::content::tiled {

/// The most tiles along either side of a map.
constexpr std::int32_t longest_side = 4096;

/// Reads a `.tmx` file as XML, and any other as JSON. Nothing for a `.json` file that is no map, such
/// as a tileset. Throws `SourceError`.
std::optional<Map> read_map(const std::string& path, const LegacyEncoding& encoding = {});

}  // namespace passerby::content::tiled
