#pragma once

#include <array>
#include <cstdint>
#include <numeric>
#include <string_view>
#include <utility>

#include "base/random.hpp"

namespace passerby::world {

/// Pearson's hash (CACM 33(6), 1990) in four lanes. Two lanes give only 65,536 values, which a zone
/// outgrows. The lanes are independent, so the processor runs them side by side.
class PearsonHash {
 public:
  /// Players choose their names, so they must not know the permutation.
  explicit PearsonHash(Seed seed) {
    std::iota(permutation_.begin(), permutation_.end(), 0);
    Random random(seed);
    for (std::int64_t last = 255; last > 0; --last) {
      std::swap(permutation_[last], permutation_[random.between(0, last)]);
    }
  }

  std::uint32_t operator()(std::string_view name) const {
    std::uint32_t a = permutation_[0];
    std::uint32_t b = permutation_[1];
    std::uint32_t c = permutation_[2];
    std::uint32_t d = permutation_[3];
    for (const char character : name) {
      const auto byte = static_cast<std::uint8_t>(character);
      a = permutation_[a ^ byte];
      b = permutation_[b ^ byte];
      c = permutation_[c ^ byte];
      d = permutation_[d ^ byte];
    }
    return a | b << 8 | c << 16 | d << 24;
  }

 private:
  std::array<std::uint8_t, 256> permutation_{};
};

}  // namespace passerby::world
