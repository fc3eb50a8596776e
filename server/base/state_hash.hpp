#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <type_traits>

#include "base/geometry.hpp"
#include "base/random.hpp"
#include "base/ticks.hpp"

namespace passerby {

/// A fingerprint of simulation state, for telling whether two runs went the same way.
class StateHash {
 public:
  template <class... Parts>
  void add(const Parts&... parts) {
    (mix(parts), ...);
  }

  [[nodiscard]] std::uint64_t value() const { return value_; }

 private:
  template <class Number>
    requires std::is_integral_v<Number> || std::is_enum_v<Number>
  void mix(Number number) {
    value_ = scramble(value_ + 1) ^ static_cast<std::uint64_t>(number);
  }

  void mix(Vec vec) { add(vec.x, vec.y); }
  void mix(Tile tile) { add(tile.x, tile.y); }
  void mix(Tick tick) { mix(tick.number); }

  template <class Part>
  void mix(const std::optional<Part>& part) {
    mix(part.has_value());
    if (part) mix(*part);
  }

  void mix(std::string_view text) {
    mix(text.size());
    for (const char byte : text) mix(static_cast<unsigned char>(byte));
  }

  std::uint64_t value_ = 0;
};

}  // namespace passerby
