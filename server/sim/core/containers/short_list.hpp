#pragma once

#include <algorithm>
#include <span>

#include "memory/array.hpp"
#include "sim/core/checkpoint/archive.hpp"

namespace passerby::sim {

/// A few plain entries in an arena, which take no room until there is one.
template <class Entry, std::size_t Most>
class ShortList {
 public:
  [[nodiscard]] Entry* begin() const { return room_.begin(); }
  [[nodiscard]] Entry* end() const { return room_.begin() + size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] bool full() const { return size_ == Most; }

  /// False if it is full, or the arena refuses.
  bool add(memory::Arena& arena, Entry entry) {
    if (full()) return false;
    if (size_ == room_.size()) {
      auto larger = memory::Array<Entry>::make(arena, std::clamp<std::size_t>(2 * size_, 4, Most));
      if (!larger) return false;
      std::ranges::copy(*this, larger->begin());
      room_ = std::move(*larger);
    }
    room_[size_++] = entry;
    return true;
  }

  /// It is asked once about each, in order, and may change those that it keeps.
  template <class Predicate>
  void keep_if(const Predicate& stays) {
    Entry* kept = begin();
    for (Entry& entry : *this) {
      if (stays(entry)) *kept++ = entry;
    }
    size_ = static_cast<std::size_t>(kept - begin());
  }

  void checkpoint(Archive& archive) { archive(room_, size_); }

 private:
  memory::Array<Entry> room_;
  std::size_t size_ = 0;
};

}  // namespace passerby::sim
