#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "script/program.hpp"
#include "world/stat_definitions.hpp"

namespace passerby::sim {

/// The condition of a `.when`, such as `hp < 30%`, as it is written.
struct Condition {
  std::string_view stat;
  /// The `script::Order`s in which it holds.
  std::uint8_t orders = 0;
  /// If it is empty, the bound is the number.
  std::string_view other_stat;
  std::int64_t number = 0;
  bool is_percentage = false;

  static std::optional<Condition> parse(std::string_view text);
};

/// The same, with the game's stats filled in.
struct Threshold {
  static constexpr std::string_view directive = ".when";
  /// A character keeps a bit for each.
  static constexpr std::size_t most_in_a_script = 64;

  std::string event;
  world::StatId stat{};
  std::uint8_t orders = 0;
  world::Amount bound;
  /// Of what the stat is when it is full.
  bool is_percentage = false;
};

}  // namespace passerby::sim
