#pragma once

#include <array>
#include <cstdint>
#include <numeric>
#include <string_view>
#include <utility>

#include "base/random.hpp"

namespace passerby::world {

/// Pearson's hash (CACM 33(6), 1990): each byte takes a step through a shuffled table. The end of that walk
/// has only 256 values. So each entry has 24 random bits above its own, and the hash sums up all that were
/// visited.
class PearsonHash {
 public:
  /// Players choose their names, so they must not know the permutation.
  explicit PearsonHash(Seed seed) {
    std::iota(table_.begin(), table_.end(), 0);
    Random random(seed);
    for (std::int64_t last = 255; last > 0; --last) std::swap(table_[last], table_[random.between(0, last)]);
    for (std::uint32_t& entry : table_) entry |= static_cast<std::uint32_t>(random.next()) << 8;
  }

  std::uint32_t operator()(std::string_view name) const {
    std::uint32_t entry = table_[0];
    std::uint64_t sum = 0;
    for (const char character : name) {
      entry = table_[static_cast<std::uint8_t>(entry ^ static_cast<std::uint8_t>(character))];
      sum = (sum + entry) * 0x9e3779b97f4a7c15;
    }
    return static_cast<std::uint32_t>(sum >> 32);
  }

 private:
  std::array<std::uint32_t, 256> table_{};
};

}  // namespace passerby::world
