#include "sim/definitions/content.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace passerby::sim {

std::vector<world::StatDefinition> engine_stat_definitions() {
  using Shown = world::StatDefinition::Shown;
  constexpr std::int64_t furthest_sight = 64;
  return {
      // Until a game declares it, hp is a plain number.
      {.key = "hp", .type = world::StatDefinition::Type::resource, .least = {INT64_MIN}, .most = {INT64_MAX}},
      {.key = "max_hp", .initial = world::default_hp, .least = {1}},
      {.key = "speed", .initial = world::Speed().percent, .least = {0}, .most = {world::Speed::most_percent}},
      {.key = "sight", .initial = 8, .least = {0}, .most = {furthest_sight}, .shown = Shown::nobody},
      {.key = "leash", .initial = 16, .least = {0}, .most = {furthest_tile}, .shown = Shown::nobody},
  };
}

std::vector<std::string> Content::zone_names() const {
  std::vector<std::string> names;
  for (const auto& [name, map] : maps) {
    for (std::uint32_t copy = 1; copy <= map.most_copies; ++copy)
      names.push_back(records::address::copy_name(name, copy));
  }
  return names;
}

const ByName<std::any>& Content::table(std::string_view category) const {
  static const ByName<std::any> none;
  const ByName<std::any>* found = find_in(tables, category);
  return found == nullptr ? none : *found;
}

std::optional<world::StatId> Content::find_stat(std::string_view key) const {
  const auto found = std::ranges::find(stats, key, &world::StatDefinition::key);
  return found == stats.end() ? std::nullopt
                              : std::optional(static_cast<world::StatId>(found - stats.begin()));
}

std::vector<std::string> Content::former_addresses(const std::string& address) const {
  std::vector<std::string> addresses;
  for (const auto& [old, now] : renames.maps) {
    if (records::address::zone(now) == address) addresses.push_back(records::address::zone(old));
  }
  return addresses;
}

std::optional<std::chrono::milliseconds> Content::longest_cooldown(std::string_view name) const {
  std::int64_t longest = -1;
  bool is_fixed = true;
  const auto note = [&](const world::CooldownRule& rule) {
    longest = std::max(longest, rule.duration.number);
    is_fixed &= !rule.duration.stat;
  };
  for (const auto& [key, skill] : skills) {
    if (skill.cooldown.name == name || name == attack_cooldown) note(skill.cooldown);
  }
  for (const auto& [key, item] : items) {
    if (item.cooldown.name == name) note(item.cooldown);
  }
  return longest >= 0 && is_fixed ? std::optional(std::chrono::milliseconds(longest)) : std::nullopt;
}

const Personality* Content::find_personality(std::string_view name) const {
  const auto found = std::ranges::find(personalities, name, &Personality::name);
  return found == personalities.end() ? nullptr : &*found;
}

std::vector<script::Field> fields_of(const std::vector<world::StatDefinition>& stats) {
  std::vector<script::Field> fields;
  const auto count = static_cast<std::uint16_t>(stats.size());
  for (auto slot = std::uint16_t{world::engine_stats}; slot < count; ++slot) {
    const std::string& key = stats[slot].key;
    const bool has_base = stats[slot].type == world::StatDefinition::Type::attribute;
    const std::string of_base = has_base ? "base_" + key : "";
    fields.push_back({key, key, slot, of_base});
    if (has_base) fields.push_back({of_base, key, slot});
  }
  return fields;
}

std::vector<std::string> dropped_definitions(const Content& before, const Content& after) {
  std::vector<std::string> dropped;
  const auto note = [&](std::string_view category, const std::string& key) {
    dropped.push_back(fmt::format("{} '{}'", category, key));
  };
  const auto compare = [&](std::string_view category, const auto& had, const auto& has) {
    for (const auto& [key, definition] : had) {
      const Renames::Table& renamed = category == "item" ? after.renames.items : after.renames.quests;
      if (!has.contains(key) && (category == "status" || !renamed.contains(key))) note(category, key);
    }
  };
  compare("item", before.items, after.items);
  for (const world::StatDefinition& stat : before.stats) {
    if (!after.find_stat(stat.key)) note("stat", stat.key);
  }
  compare("status", before.statuses, after.statuses);
  for (const auto& [category, table] : before.tables) compare(category, table, after.table(category));
  return dropped;
}

}  // namespace passerby::sim
