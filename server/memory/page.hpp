#pragma once

#include <cstddef>
#include <cstdint>

#include "memory/size_class.hpp"

namespace passerby::memory {

/// A released segment, waiting to be used again.
struct ReleasedSegment {
  ReleasedSegment* next;
};

/// What an arena knows of one page. It is kept apart from the page itself: headers 64 KiB apart
/// would all compete for the same cache sets.
struct Page {
  enum class Use : std::uint8_t { untouched, empty, segments, run };

  ReleasedSegment* released = nullptr;
  /// Neighbours in the garbage station, or among the empty pages.
  Page* previous = nullptr;
  Page* next = nullptr;
  /// Segments in use; for the first page of a run, its length in pages.
  std::uint32_t live = 0;
  /// Where the next segment would be cut.
  std::uint32_t uncut_offset = 0;
  BinId bin{};
  Use use = Use::untouched;
  /// Pre-warmed: the page stays with its bin even when nothing lives in it.
  bool pinned = false;

  [[nodiscard]] bool is_free() const { return use <= Use::empty; }
};

/// Pages linked through themselves. The latest comes first, since its memory is the warmest.
class PageList {
 public:
  [[nodiscard]] Page* front() const { return front_; }

  void push(Page& page) {
    page.previous = nullptr;
    page.next = front_;
    if (front_ != nullptr) front_->previous = &page;
    front_ = &page;
  }

  void remove(Page& page) {
    (page.previous != nullptr ? page.previous->next : front_) = page.next;
    if (page.next != nullptr) page.next->previous = page.previous;
  }

 private:
  Page* front_ = nullptr;
};

}  // namespace passerby::memory
