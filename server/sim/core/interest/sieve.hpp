#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "base/geometry.hpp"

namespace passerby::sim {

/// Picks out, from a list of points, those that a viewer may have to be told of: all that are near the edge
/// of the view, and those inside it that have news. It errs on the side of picking, so floating point will
/// do. The loop has no branch and a fixed length, so the compiler makes vector instructions of it, on any
/// processor.
class Sieve {
 public:
  struct Ring {
    Vec centre;
    Millitiles inner;
    Millitiles outer;
  };

  void resize(std::size_t size) {
    for (std::vector<float>* column : {&x_, &y_, &quiet_}) column->resize(size + lanes);
  }

  void set(std::size_t index, Vec point, bool has_news) {
    x_[index] = static_cast<float>(point.x);
    y_[index] = static_cast<float>(point.y);
    quiet_[index] = has_news ? 0 : 1;
  }

  /// Calls `visit(index)`, in order.
  template <class Visitor>
  void pick(Ring ring, std::uint32_t begin, std::uint32_t end, const Visitor& visit) const {
    for (; begin < end; begin += lanes) {
      std::uint32_t picked = pick_block(ring, begin);
      if (end - begin < lanes) picked &= lane_bits[end - begin] - 1;
      for (; picked != 0; picked &= picked - 1) visit(begin + std::countr_zero(picked));
    }
  }

 private:
  static constexpr std::uint32_t lanes = 16;
  /// More than a float is out by, on the largest map.
  static constexpr Millitiles slack = 32;
  static constexpr std::array<std::uint32_t, lanes> lane_bits = [] {
    std::array<std::uint32_t, lanes> bits{};
    for (std::uint32_t lane = 0; lane < lanes; ++lane) bits[lane] = 1U << lane;
    return bits;
  }();

  [[nodiscard]] std::uint32_t pick_block(Ring ring, std::size_t first) const {
    const auto inner = static_cast<float>(std::max(ring.inner - slack, 0));
    const auto outer = static_cast<float>(ring.outer + slack);
    std::uint32_t picked = 0;
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      const float dx = x_[first + lane] - static_cast<float>(ring.centre.x);
      const float dy = y_[first + lane] - static_cast<float>(ring.centre.y);
      const float square = dx * dx + dy * dy;
      const std::uint32_t not_within = square >= quiet_[first + lane] * (inner * inner) ? ~0U : 0;
      const std::uint32_t not_beyond = square <= outer * outer ? ~0U : 0;
      picked |= not_within & not_beyond & lane_bits[lane];
    }
    return picked;
  }

  std::vector<float> x_;
  std::vector<float> y_;
  std::vector<float> quiet_;
};

}  // namespace passerby::sim
