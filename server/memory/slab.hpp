#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <utility>

#include "memory/arena.hpp"

namespace passerby::memory {

struct Release {
  template <class Object>
  void operator()(Object* object) const {
    Arena& arena = Arena::of(object);
    std::destroy_at(object);
    arena.release(object);
  }
};

/// Sole ownership of an object in an arena.
template <class Object>
using Owned = std::unique_ptr<Object, Release>;

struct Quota {
  std::size_t most = 0;
  /// Storage for this many is ready from the start, and no other kind can take it.
  std::size_t prewarmed = 0;
};

/// The objects of one kind, in pages of their own and within a quota.
template <class Object>
class Slab {
 public:
  /// Throws `std::length_error` if the arena cannot hold what is to be pre-warmed. `bytes` may leave room
  /// behind each object.
  Slab(Arena& arena, Quota quota, const char* purpose = "objects", std::size_t bytes = sizeof(Object))
      : arena_(arena),
        bin_(arena.open_bin(bytes, std::min(quota.prewarmed, quota.most), purpose)),
        most_(quota.most) {
    static_assert(alignof(Object) <= granule_bytes);
  }

  /// A newly constructed object; null when the quota or the arena is used up.
  template <class... Arguments>
  [[nodiscard]] Owned<Object> create(Arguments&&... arguments) {
    // The last one to go is the warmest.
    arena_.sort_released();
    void* segment = full() ? nullptr : arena_.allocate(bin_);
    if (segment == nullptr) return nullptr;
    return Owned<Object>(new (segment) Object(std::forward<Arguments>(arguments)...));
  }

  [[nodiscard]] std::size_t size() const { return arena_.live_segments(bin_); }
  [[nodiscard]] bool full() const { return size() >= most_; }

 private:
  Arena& arena_;
  BinId bin_;
  std::size_t most_;
};

}  // namespace passerby::memory
