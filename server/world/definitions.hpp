#pragma once

#include <cstdint>
#include <map>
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
  /// The equipment slot that it is worn in, if any.
  std::string equip;
  /// The numbers that each one carries, as they start. Only an item that does not stack has any.
  std::map<std::string, std::int32_t, std::less<>> state;
};

struct ShopDefinition {
  /// By item, in the currency.
  using Prices = std::map<std::string, std::uint32_t>;

  std::string key;
  std::string name;
  std::string currency = "gold";
  Prices sells;
  Prices buys;

  bool operator==(const ShopDefinition&) const = default;
};

struct Personality {
  std::string name;
  /// Its share of the draws.
  std::int64_t weight = 1;
  std::int64_t hp = default_hp;
  Speed speed;
};

}  // namespace passerby::world
