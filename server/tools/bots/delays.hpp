#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <vector>

namespace passerby::tools {

/// Counts delays by the millisecond.
class Delays {
 public:
  void add(std::chrono::nanoseconds delay) {
    const auto index = static_cast<std::size_t>(
        std::min(std::chrono::ceil<std::chrono::milliseconds>(delay), longest).count());
    counts_.resize(std::max(counts_.size(), index + 1));
    ++counts_[index];
    ++size_;
  }

  [[nodiscard]] std::uint64_t size() const { return size_; }

  /// The least that so many in a hundred do not exceed. It is 0 if there are none.
  [[nodiscard]] std::chrono::milliseconds percentile(std::uint64_t percent) const {
    std::size_t index = 0;
    for (std::uint64_t within = 0; index < counts_.size(); ++index) {
      within += counts_[index];
      if (100 * within >= percent * size_) break;
    }
    return std::chrono::milliseconds(index);
  }

 private:
  static constexpr std::chrono::milliseconds longest{60'000};

  std::vector<std::uint64_t> counts_;
  std::uint64_t size_ = 0;
};

}  // namespace passerby::tools
