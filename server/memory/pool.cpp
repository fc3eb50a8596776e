#include "memory/pool.hpp"

#include <fmt/core.h>
#include <sys/mman.h>

#include <algorithm>
#include <cstdint>
#include <stdexcept>

#include "memory/poison.hpp"

namespace passerby::memory {
namespace {

/// Pages are aligned to their size, so that a segment's address leads to its page.
std::byte* next_page_boundary(std::byte* address) {
  return address + (0 - reinterpret_cast<std::uintptr_t>(address)) % page_bytes;
}

}  // namespace

Pool::Grant::Grant(Pool& pool, Pages pages) : pool_(pool), pages_(pages), first_(pool.take(pages)) {
  // Huge pages spare a large zone many address translations. A small one, which only touches the two ends of
  // its grant, would pay for them in memory.
  constexpr std::size_t small_start = std::size_t{8} << 20;
  constexpr std::size_t small_end = std::size_t{2} << 20;
  if (const std::size_t bytes = pages.count * page_bytes; bytes > small_start + small_end)
    madvise(begin() + small_start, bytes - small_start - small_end, MADV_HUGEPAGE);
}

Pool::Grant::~Grant() {
  unpoison(begin(), pages_.count * page_bytes);
  madvise(begin(), pages_.count * page_bytes, MADV_DONTNEED);
  pool_.give_back(first_, pages_);
}

Pool::Pool(Pages pages)
    : block_((pages.count + 1) * page_bytes),
      first_page_(next_page_boundary(block_.begin())),
      free_{{0, pages.count}} {}

std::size_t Pool::take(Pages pages) {
  const std::scoped_lock lock(mutex_);
  const auto found =
      std::ranges::find_if(free_, [&](const auto& each) { return each.second >= pages.count; });
  if (found == free_.end()) {
    throw std::runtime_error(fmt::format("the memory pool has no room for {} more pages", pages.count));
  }
  const auto [first, length] = *found;
  free_.erase(found);
  if (length > pages.count) free_[first + pages.count] = length - pages.count;
  return first;
}

void Pool::give_back(std::size_t first, Pages pages) {
  const std::scoped_lock lock(mutex_);
  const auto after = free_.extract(first + pages.count);
  const auto given = free_.emplace(first, pages.count + (after ? after.mapped() : 0)).first;
  if (given == free_.begin()) return;
  if (auto& [start, length] = *std::prev(given); start + length == first)
    length += free_.extract(given).mapped();
}

}  // namespace passerby::memory
