#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/geometry.hpp"
#include "world/definitions.hpp"

namespace passerby::sim {

/// What a character attacks with, unless a weapon or its kind names another skill.
constexpr std::string_view default_attack = "melee";
/// An attack starts this cooldown beside its own, so that changing weapons gains nothing.
constexpr std::string_view attack_cooldown = "attack";
constexpr std::string_view players_team = "players";

using StatValues = std::vector<std::pair<world::StatId, std::int64_t>>;

struct SkillDefinition {
  enum class Target : std::uint8_t { enemy, ally, tile, self };

  std::string key;
  Target target = Target::enemy;
  Millitiles range = 3 * one_tile / 2;
  world::CooldownRule cooldown;
  /// Resources that it uses up.
  StatValues cost;
  /// The least that the caster's stats must be.
  StatValues requirements;
  /// Whether a client may ask for it.
  bool is_for_players = false;
  /// Its key among the game's guest scripts.
  std::string guest;
};

struct ProjectileDefinition {
  Millitiles per_second = 10 * one_tile;
  Millitiles range = 10 * one_tile;
  /// Characters are points, so this is how near it must come.
  Millitiles radius = 2 * one_tile / 5;
  /// Its key among the game's guest scripts.
  std::string guest;
};

/// One line of a loot table. Each is rolled by itself.
struct Loot {
  static constexpr std::int64_t certain = 1'000'000;

  /// For a field of the item's state: one of the texts, or else a number of the range.
  struct Roll {
    std::int32_t least = 0;
    std::int32_t most = 0;
    std::vector<std::string> texts;
  };

  /// One of them is drawn.
  std::vector<std::string> items;
  std::int64_t chance = certain;
  std::uint32_t least = 1;
  std::uint32_t most = 1;
  std::map<std::string, Roll> state;
};

}  // namespace passerby::sim
