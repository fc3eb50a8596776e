#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <string>

#include "world/stat_definitions.hpp"

namespace passerby::world {

/// A share of the game's walking speed.
struct Speed {
  static constexpr std::int32_t most_percent = 1000;

  std::int32_t percent = 100;

  bool operator==(const Speed&) const = default;
};

/// A time that must pass before something can be done again. All that have the same name wait together.
struct CooldownRule {
  std::string name;
  /// In milliseconds.
  Amount duration;
};

struct ItemDefinition {
  /// What scripts and clients call it.
  std::string key;
  /// What players read.
  std::string name;
  std::string description;
  /// How many fit in one pile.
  std::uint32_t stack = 1;
  /// The equipment slot that it is worn in, if any.
  std::string equip;
  /// The numbers that each one carries, as they start. Only an item that does not stack has any.
  std::map<std::string, std::int32_t, std::less<>> state;
  /// The same for the fields of its state that hold text.
  std::map<std::string, std::string, std::less<>> texts;
  /// Each names a field of its state, or is empty. A use takes one of its charges, and with no wear left it
  /// is broken.
  std::string charges;
  std::string wear;
  /// When it comes to belong to one character for good.
  enum class Binding : std::uint8_t { never, on_pickup, on_equip };
  Binding binding = Binding::never;
  /// What it adds to its wearer's look, if anything.
  std::string look;
  /// While it is worn.
  Modifiers modifiers;
  /// The same, for each point of a field of its state.
  std::map<std::string, Modifiers, std::less<>> modifiers_per_state;
  /// The skill that its wearer attacks with, if it has a say in that.
  std::string attack;
  /// Between uses. Without a name, there is none.
  CooldownRule cooldown;
  /// Its key among the game's guest scripts.
  std::string guest;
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

}  // namespace passerby::world
