#pragma once

#include <cstdint>
#include <string>

#include "base/geometry.hpp"

namespace passerby::sim {

/// Tells the copies of a map apart. No two instances ever have the same.
enum class InstanceId : std::uint64_t { none };

/// Which zone: a map, and which copy of it. The shared world's own has no instance, and nor has a public copy
/// of it, which is the same place to all who are in it.
struct ZoneId {
  std::string map;
  InstanceId copy = InstanceId::none;

  [[nodiscard]] bool is_instance() const { return copy != InstanceId::none; }
  bool operator==(const ZoneId&) const = default;
};

/// A `Place`, with the copy of its map settled.
struct Destination {
  ZoneId zone;
  Vec position;
  /// Which public copy of the map is wanted. With 0 it is this zone, or whichever the realm chooses.
  std::uint32_t public_copy = 0;
};

}  // namespace passerby::sim
