#pragma once

#include <cstddef>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#endif

/// Tells AddressSanitizer which parts of the pool must not be touched. Without it, these do nothing.
namespace passerby::memory {

#ifdef __SANITIZE_ADDRESS__
constexpr bool is_poisoning = true;

inline void poison(const void* begin, std::size_t bytes) {
  __asan_poison_memory_region(begin, bytes);
}

inline void unpoison(const void* begin, std::size_t bytes) {
  __asan_unpoison_memory_region(begin, bytes);
}
#else
constexpr bool is_poisoning = false;

inline void poison(const void* /*begin*/, std::size_t /*bytes*/) {}
inline void unpoison(const void* /*begin*/, std::size_t /*bytes*/) {}
#endif

}  // namespace passerby::memory
