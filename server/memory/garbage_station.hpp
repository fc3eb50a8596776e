#pragma once

#include <cstddef>
#include <new>

#include "memory/page.hpp"
#include "memory/poison.hpp"

namespace passerby::memory {

/// The released segments of one size. It keeps them by page, so that a page in which nothing
/// lives any more can leave with all of them at once.
class GarbageStation {
 public:
  /// The page that the next segment would come from; null when the station is empty.
  [[nodiscard]] Page* next_page() const { return pages_.front(); }

  void* take(Page& page) {
    ReleasedSegment* segment = page.released;
    unpoison(segment, sizeof(ReleasedSegment));
    page.released = segment->next;
    if (page.released == nullptr) pages_.remove(page);
    return segment;
  }

  void keep(Page& page, void* segment, std::size_t bytes) {
    if (page.released == nullptr) pages_.push(page);
    unpoison(segment, sizeof(ReleasedSegment));
    page.released = new (segment) ReleasedSegment{page.released};
    poison(segment, bytes);
  }

  void forget(Page& page) {
    pages_.remove(page);
    page.released = nullptr;
  }

 private:
  PageList pages_;
};

}  // namespace passerby::memory
