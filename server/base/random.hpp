#pragma once

#include <cstdint>

namespace passerby {

enum class Seed : std::uint64_t {};

/// Spreads every bit of `word` over the result (the SplitMix64 finaliser).
constexpr std::uint64_t scramble(std::uint64_t word) {
  word = (word ^ (word >> 30)) * 0xbf58476d1ce4e5b9;
  word = (word ^ (word >> 27)) * 0x94d049bb133111eb;
  return word ^ (word >> 31);
}

/// SplitMix64. The standard's distributions differ between libraries, and a replay must not.
class Random {
 public:
  explicit Random(Seed seed) : state_(static_cast<std::uint64_t>(seed)) {}

  std::uint64_t next() { return scramble(state_ += 0x9e3779b97f4a7c15); }

  /// Uniform from `low` to `high`, both included.
  std::int64_t between(std::int64_t low, std::int64_t high) {
    const std::uint64_t choices = static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low) + 1;
    if (choices == 0) return static_cast<std::int64_t>(next());
    // A draw from the last, incomplete round of choices would favour the low ones.
    while (true) {
      const std::uint64_t draw = next();
      const std::uint64_t choice = draw % choices;
      if (draw - choice <= 0 - choices) {
        return static_cast<std::int64_t>(static_cast<std::uint64_t>(low) + choice);
      }
    }
  }

  [[nodiscard]] std::uint64_t state() const { return state_; }

 private:
  std::uint64_t state_;
};

}  // namespace passerby
