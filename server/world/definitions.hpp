#pragma once

#include <cstdint>
#include <string>

namespace passerby::world {

/// A share of the game's walking speed.
struct Speed {
  static constexpr std::int32_t most_percent = 1000;

  std::int32_t percent = 100;
};

constexpr std::int64_t default_hp = 100;

struct ItemDefinition {
  /// What scripts and clients call it.
  std::string key;
  /// What players read.
  std::string name;
  /// How many fit in one pile.
  std::uint32_t stack = 1;
};

struct Personality {
  std::string name;
  /// Its share of the draws.
  std::int64_t weight = 1;
  std::int64_t hp = default_hp;
  Speed speed;
};

}  // namespace passerby::world
