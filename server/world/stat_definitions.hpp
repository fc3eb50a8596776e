#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace passerby::world {

/// A stat's slot. The engine's own come first, and the game's follow.
enum class StatId : std::uint16_t { hp, max_hp, speed, sight, leash };

constexpr std::size_t engine_stats = 5;
constexpr std::size_t most_stats = 256;
/// A client's numbers are exact up to here.
constexpr std::int64_t largest_stat = std::int64_t{1} << 53;
constexpr std::int64_t default_hp = 100;

/// A fixed number, or whatever a stat is at the time.
struct Amount {
  std::int64_t number = 0;
  std::optional<StatId> stat;
};

struct StatDefinition {
  enum class Type : std::uint8_t {
    /// It has a base, which equipment, statuses and a personality add to.
    attribute,
    /// It is spent and gained.
    resource,
  };
  enum class Shown : std::uint8_t { nobody, owner, all };

  /// Case-folded.
  std::string key;
  Type type = Type::attribute;
  /// A resource without one starts full, if a stat says how much that is.
  std::optional<std::int64_t> initial;
  /// Only a resource's amounts name stats, and only attributes. So no stat depends on itself.
  Amount least{-largest_stat};
  Amount most{largest_stat};
  /// For each second: in a fight, and out of one.
  Amount regen;
  Amount rest_regen;
  Shown shown = Shown::owner;

  [[nodiscard]] bool regenerates() const {
    return regen.stat || regen.number != 0 || rest_regen.stat || rest_regen.number != 0;
  }
};

/// What something does to an attribute. All flat parts are added first, and then the sum of the percentages.
struct Modifier {
  StatId stat{};
  std::int32_t flat = 0;
  std::int32_t percent = 0;
};

using Modifiers = std::vector<Modifier>;

/// A timed effect on a character.
struct StatusDefinition {
  static constexpr std::int32_t most_stacks = 1000;

  std::string key;
  std::chrono::milliseconds duration = std::chrono::seconds(10);
  /// Between its `pulse` events. 0 for none.
  std::chrono::milliseconds interval{};
  /// How many times it can be had at once. Its modifiers count that many times.
  std::int32_t stack = 1;
  bool stuns = false;
  Modifiers modifiers;
  /// Its key among the game's guest scripts.
  std::string guest;
};

}  // namespace passerby::world
