#include "script/library/search.hpp"

#include <array>
#include <bit>
#include <cstring>

#include "script/vm/host.hpp"

namespace passerby::script {
namespace {

using Block [[gnu::vector_size(16)]] = char;

Block block_at(const char* bytes) {
  Block block;
  std::memcpy(&block, bytes, sizeof block);
  return block;
}

/// Linear for any text, and some nanoseconds a byte for a repetitive one.
std::size_t search_steadily(Host& host, std::string_view text, std::string_view part, std::size_t from) {
  const void* found = memmem(text.data() + from, text.size() - from, part.data(), part.size());
  const std::size_t offset =
      found == nullptr ? std::string_view::npos : static_cast<const char*>(found) - text.data();
  host.weigh(std::min(offset, text.size()) - from + part.size());
  return offset;
}

}  // namespace

/// Tests sixteen places at a time for the part's first and last bytes, until too many of them are false
/// alarms.
std::size_t search(Host& host, std::string_view text, std::string_view part) {
  if (part.empty()) return 0;
  if (part.size() > text.size()) return std::string_view::npos;
  const std::size_t places = text.size() - part.size() + 1;
  std::size_t wasted = 0;
  for (std::size_t start = 0; start < places; start += sizeof(Block)) {
    if (start + sizeof(Block) <= places) {
      const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(
          (block_at(&text[start]) == part.front()) &
          (block_at(&text[start + part.size() - 1]) == part.back()));
      if ((halves[0] | halves[1]) == 0) continue;
    }
    if (wasted > start + 64) return search_steadily(host, text, part, start);
    std::size_t work = 3;
    for (std::size_t at = start; at < std::min(start + sizeof(Block), places); ++at) {
      if (text[at] != part.front() || text[at + part.size() - 1] != part.back()) continue;
      if (text.substr(at, part.size()) == part) {
        host.weigh(work);
        return at;
      }
      work += 1 + part.size() / 128;
    }
    host.weigh(work);
    wasted += work;
  }
  return std::string_view::npos;
}

}  // namespace passerby::script
