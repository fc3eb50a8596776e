#include "sim/content.hpp"

#include <algorithm>

namespace passerby::sim {

std::vector<world::StatDefinition> engine_stat_definitions() {
  using Type = world::StatDefinition::Type;
  using Shown = world::StatDefinition::Shown;
  constexpr std::int64_t furthest_sight = 64;
  return {
      // Until a game declares it, hp is a plain number.
      {.key = "hp", .type = Type::resource, .least = {INT64_MIN}, .most = {INT64_MAX}},
      {.key = "max_hp", .initial = world::default_hp, .least = {1}},
      {.key = "speed", .initial = world::Speed().percent, .least = {0}, .most = {world::Speed::most_percent}},
      {.key = "sight", .initial = 8, .least = {0}, .most = {furthest_sight}, .shown = Shown::nobody},
      {.key = "leash", .initial = 16, .least = {0}, .most = {furthest_tile}, .shown = Shown::nobody},
  };
}

std::optional<world::StatId> Content::find_stat(std::string_view key) const {
  const auto found = std::ranges::find(stats, key, &world::StatDefinition::key);
  return found == stats.end() ? std::nullopt
                              : std::optional(static_cast<world::StatId>(found - stats.begin()));
}

const Personality* Content::find_personality(std::string_view name) const {
  const auto found = std::ranges::find(personalities, name, &Personality::name);
  return found == personalities.end() ? nullptr : &*found;
}

}  // namespace passerby::sim
