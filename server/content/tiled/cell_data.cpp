#include "content/tiled/cell_data.hpp"

#include <fmt/core.h>
#include <sodium.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <charconv>
#include <optional>

#include "base/unicode.hpp"

namespace passerby::content::tiled {
namespace {

using Bytes = std::vector<unsigned char>;

constexpr const char* blanks = " \t\r\n";

Bytes from_base64(std::string_view text, const Location& where) {
  Bytes bytes(text.size() / 4 * 3 + 3);
  std::size_t size = 0;
  if (sodium_base642bin(bytes.data(), bytes.size(), text.data(), text.size(), blanks, &size, nullptr,
                        sodium_base64_VARIANT_ORIGINAL) != 0) {
    throw SourceError(where, "the layer's data is not valid base64; it is damaged or truncated");
  }
  bytes.resize(size);
  return bytes;
}

struct Unpacked {
  /// Nothing if the data is damaged, cut off or too long.
  std::optional<std::size_t> size;
  bool is_too_long = false;
};

/// `out` has room for a byte more than is wanted.
Unpacked inflate_into(Bytes& packed, Bytes& out) {
  constexpr int either_header = MAX_WBITS + 32;
  z_stream stream{.next_in = packed.data(), .avail_in = static_cast<uInt>(packed.size())};
  stream.next_out = out.data();
  stream.avail_out = static_cast<uInt>(out.size());
  const bool whole =
      inflateInit2(&stream, either_header) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
  inflateEnd(&stream);
  return {whole ? std::optional(stream.total_out) : std::nullopt, stream.avail_out == 0};
}

Unpacked unzstd_into(const Bytes& packed, Bytes& out) {
  const std::size_t result = ZSTD_decompress(out.data(), out.size(), packed.data(), packed.size());
  return {ZSTD_isError(result) == 0 ? std::optional(result) : std::nullopt,
          result == out.size() || ZSTD_getErrorCode(result) == ZSTD_error_dstSize_tooSmall};
}

Bytes unpack(Bytes packed, std::string_view compression, std::size_t most_bytes, const Location& where) {
  if (compression.empty()) return packed;
  if (compression != "zlib" && compression != "gzip" && compression != "zstd")
    throw SourceError(where, fmt::format("unknown compression '{}'", unicode::printable(compression)));
  Bytes out(most_bytes + 1);
  const Unpacked unpacked = compression == "zstd" ? unzstd_into(packed, out) : inflate_into(packed, out);
  if (unpacked.is_too_long)
    throw SourceError(where,
                      fmt::format("the layer's {} data is too large: it unpacks to more than its {} cells",
                                  compression, most_bytes / sizeof(Gid)));
  if (!unpacked.size)
    throw SourceError(where, fmt::format("the layer's {} data is damaged or truncated", compression));
  out.resize(*unpacked.size);
  return out;
}

}  // namespace

std::vector<Gid> decode_csv(std::string_view text, const Location& where) {
  std::vector<Gid> cells;
  const auto skip_blanks = [&] { text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size())); };
  for (skip_blanks(); !text.empty(); skip_blanks()) {
    const auto [end, error] = std::from_chars(text.begin(), text.end(), cells.emplace_back());
    if (error != std::errc())
      throw SourceError(where, fmt::format("cell {} of the layer is not a tile number", cells.size()));
    text = {end, text.end()};
    skip_blanks();
    if (text.starts_with(',')) text.remove_prefix(1);
  }
  return cells;
}

std::vector<Gid> decode_base64(std::string_view text, std::string_view compression, std::size_t expected,
                               const Location& where) {
  const Bytes bytes = unpack(from_base64(text, where), compression, expected * sizeof(Gid), where);
  if (bytes.size() % sizeof(Gid) != 0)
    throw SourceError(where, "the layer's data is truncated: it ends within a cell");
  std::vector<Gid> cells(bytes.size() / sizeof(Gid));
  const unsigned char* next = bytes.data();
  for (Gid& cell : cells) {
    cell = Gid{next[0]} | Gid{next[1]} << 8 | Gid{next[2]} << 16 | Gid{next[3]} << 24;
    next += sizeof(Gid);
  }
  return cells;
}

}  // namespace passerby::content::tiled
