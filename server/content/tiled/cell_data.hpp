#pragma once

#include <string_view>
#include <vector>

#include "base/diagnostic.hpp"
#include "content/tiled/gid.hpp"

/// The encodings of a tile layer's cells. Each throws a `SourceError` at `where`.
namespace passerby::content::tiled {

std::vector<Gid> decode_csv(std::string_view text, const Location& where);

/// `compression` is empty, zlib, gzip or zstd. No more than `expected` cells are unpacked.
std::vector<Gid> decode_base64(std::string_view text, std::string_view compression, std::size_t expected,
                               const Location& where);

}  // namespace passerby::content::tiled
