#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <new>
#include <span>
#include <utility>

#include "memory/page.hpp"
#include "memory/poison.hpp"

namespace passerby::memory {

/// The released segments of one size. It keeps them by page, so that a page in which nothing lives any more
/// can leave with all of them at once.
///
/// The last few wait on a shelf, by their address alone. Most are taken again from there, and so neither a
/// release nor an allocation need touch a segment that has long left the processor's cache.
class GarbageStation {
 public:
  /// Null if the shelf is empty.
  void* take_from_shelf() { return shelved_ == 0 ? nullptr : shelf_[--shelved_]; }
  /// The page that the next segment would come from; null when there are none but those on the shelf.
  [[nodiscard]] Page* next_page() const { return pages_.front(); }

  void* take(Page& page) {
    ReleasedSegment* segment = page.released;
    unpoison(segment, sizeof(ReleasedSegment));
    page.released = segment->next;
    if (page.released == nullptr) pages_.remove(page);
    return segment;
  }

  void keep(Page& page, void* segment, std::size_t bytes) {
    if (shelved_ < shelf_.size()) {
      shelf_[shelved_++] = segment;
    } else {
      if (page.released == nullptr) pages_.push(page);
      unpoison(segment, sizeof(ReleasedSegment));
      page.released = new (segment) ReleasedSegment{page.released};
    }
    poison(segment, bytes);
  }

  void forget(Page& page, std::span<const std::byte> its_memory) {
    if (std::exchange(page.released, nullptr) != nullptr) pages_.remove(page);
    const auto is_in_it = [&](const void* each) {
      return each >= its_memory.data() && each < its_memory.data() + its_memory.size();
    };
    shelved_ = static_cast<std::size_t>(std::remove_if(shelf_.begin(), shelf_.begin() + shelved_, is_in_it) -
                                        shelf_.begin());
  }

 private:
  std::size_t shelved_ = 0;
  PageList pages_;
  std::array<void*, 32> shelf_{};
};

}  // namespace passerby::memory
