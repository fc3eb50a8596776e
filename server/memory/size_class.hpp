#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

namespace passerby::memory {

/// A set of pages that are cut into segments of one size: a size class, or the pages of one kind.
enum class BinId : std::uint16_t {};

/// Segments are aligned to this, and sized in multiples of it.
constexpr std::size_t granule_bytes = 16;

/// Anything larger takes a run of whole pages.
constexpr std::size_t largest_segment_bytes = std::size_t{16} * 1024;

namespace size_class {

// Classes are a granule apart up to 512 bytes. Above that, each doubling has four.
constexpr std::size_t fine_limit = 512;
constexpr std::size_t fine_count = fine_limit / granule_bytes;
constexpr std::size_t per_doubling = 4;

constexpr std::size_t of(std::size_t bytes) {
  const std::size_t last_byte = bytes == 0 ? 0 : bytes - 1;
  if (last_byte < fine_limit) return last_byte / granule_bytes;
  const auto doublings = static_cast<std::size_t>(std::bit_width(last_byte / fine_limit)) - 1;
  const std::size_t spacing = (fine_limit << doublings) / per_doubling;
  return fine_count + doublings * per_doubling + last_byte / spacing - per_doubling;
}

constexpr std::size_t bytes(std::size_t index) {
  if (index < fine_count) return (index + 1) * granule_bytes;
  const std::size_t start = fine_limit << ((index - fine_count) / per_doubling);
  return start + ((index - fine_count) % per_doubling + 1) * (start / per_doubling);
}

constexpr std::size_t count = of(largest_segment_bytes) + 1;

}  // namespace size_class
}  // namespace passerby::memory
