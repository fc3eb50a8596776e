#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "content/behaviours.hpp"
#include "content/definitions/definitions.hpp"
#include "content/definitions/fields.hpp"
#include "content/definitions/table.hpp"
#include "content/numbers.hpp"
#include "sim/definitions/category.hpp"
#include "sim/definitions/content.hpp"

namespace passerby::content {
namespace {

using world::StatId;

std::int64_t hp_in(const JsonNode& field) {
  return field.integer(1, world::largest_stat);
}

std::int64_t speed_in(const JsonNode& field) {
  return field.integer(1, world::Speed::most_percent);
}

/// A number stands for the range of only itself.
template <class Number>
std::optional<std::pair<Number, Number>> range_in(const nlohmann::json& value) {
  const auto number = [](const nlohmann::json& each) {
    return parse_number<Number>(each.dump(), std::numeric_limits<Number>::min(),
                                std::numeric_limits<Number>::max());
  };
  const bool is_range = value.is_array() && value.size() == 2;
  const std::optional<Number> least = number(is_range ? value[0] : value);
  const std::optional<Number> most = number(is_range ? value[1] : value);
  return least && most && least <= most ? std::optional(std::pair(*least, *most)) : std::nullopt;
}

void read_count(const JsonNode& field, sim::Loot& loot) {
  const auto bounds = range_in<std::uint32_t>(field.value());
  if (!bounds) field.must_be("a whole number, or a range such as [1, 5]");
  std::tie(loot.least, loot.most) = *bounds;
}

sim::Loot::Roll roll_in(const JsonNode& field) {
  const nlohmann::json& value = field.value();
  if (value.is_string() || (value.is_array() && !value.empty() && value[0].is_string())) {
    sim::Loot::Roll roll;
    for (std::string& text : words_in(field)) roll.texts.push_back(text_of_state(field, std::move(text)));
    return roll;
  }
  const auto bounds = range_in<std::int32_t>(value);
  if (!bounds)
    field.must_be("a whole number, a range such as [1, 5], a text, or a list of texts to draw from");
  return {bounds->first, bounds->second};
}

void read_rolls(const JsonNode& state, sim::Loot& loot, const sim::Content& content) {
  for (const JsonNode& field : state.members()) {
    const sim::Loot::Roll& roll = loot.state[field.key()] = roll_in(field);
    for (const std::string& key : loot.items) {
      const world::ItemDefinition* item = sim::find_in(content.items, key);
      if (item != nullptr &&
          !(roll.texts.empty() ? item->state.contains(field.key()) : item->texts.contains(field.key())))
        throw SourceError(field.key_location(),
                          fmt::format("the state of '{}' has no such field that holds {}", key,
                                      roll.texts.empty() ? "a number" : "text"));
    }
  }
}

sim::Loot loot_in(const JsonNode& line, Loading& loading) {
  sim::Loot loot;
  for (const JsonNode& field : line.members()) {
    if (field.key() == "item") {
      loot.items = words_in(field);
      for (const std::string& item : loot.items) loading.require(sim::category::item, item, field.location());
    } else if (field.key() == "count") {
      read_count(field, loot);
    } else if (field.key() == "chance") {
      const std::optional<double> percent = parse_number(field.value().dump(), 0.0, 100.0);
      if (!percent) field.must_be("a percentage, from 0 to 100");
      loot.chance = std::llround(*percent * (sim::Loot::certain / 100.0));
    } else if (field.key() != "state") {
      field.unknown_key({"item", "count", "chance", "state"});
    }
  }
  if (loot.items.empty()) throw SourceError(line.location(), R"(a line of loot needs an "item")");
  if (const std::optional<JsonNode> state = line.member("state")) read_rolls(*state, loot, loading.content);
  for (const std::string& key : loot.items) {
    if (const world::ItemDefinition* item = sim::find_in(loading.content.items, key);
        item != nullptr && loot.most > item->stack)
      line.member("count")->must_be(
          fmt::format("{} at most, which is a full pile of '{}'", item->stack, key));
  }
  return loot;
}

void read_personalities(const JsonNode& field, sim::NpcKind& kind, const Loading& loading) {
  const std::vector<sim::Personality>& table = loading.content.personalities;
  for (const std::string& name : words_in(field)) {
    if (const sim::Personality* known = loading.content.find_personality(name)) {
      kind.personalities.push_back(static_cast<std::size_t>(known - table.data()));
    } else if (!loading.unreadable.contains("personality")) {
      Guess guess(name);
      for (const sim::Personality& each : table) guess.consider(each.name);
      throw SourceError(field.location(),
                        fmt::format("unknown personality '{}'{}", unicode::printable(name), guess.hint()));
    }
  }
}

void set_stat(const JsonNode& field, StatId id, std::int64_t value, sim::NpcKind& kind, Loading& loading) {
  const world::StatDefinition& stat = loading.content.stat(id);
  const bool was_given = std::exchange(kind.stats[raw(id)], value).has_value();
  if (loading.unreadable.contains("stat")) return;
  if (was_given)
    loading.diagnostics.warning(
        field.key_location(), fmt::format("this replaces the '{}' that the kind was given above", stat.key));
  if (value < stat.least.number || value > stat.most.number)
    loading.diagnostics.warning(field.location(), fmt::format("'{}' is kept between {} and {}", stat.key,
                                                              stat.least.number, stat.most.number));
}

void read_stats(const JsonNode& field, sim::NpcKind& kind, Loading& loading) {
  for (const JsonNode& each : field.members()) {
    const StatId stat = stat_named(each.key(), each.key_location(), loading);
    // An NPC starts whole.
    set_stat(each, stat == StatId::hp ? StatId::max_hp : stat,
             each.integer(-world::largest_stat, world::largest_stat), kind, loading);
  }
}

void read_field(const JsonNode& entry, const JsonNode& field, sim::NpcKind& kind, Loading& loading) {
  if (field.key() == "name") {
    kind.name = name_in(field);
  } else if (field.key() == "hp") {
    set_stat(field, StatId::max_hp, hp_in(field), kind, loading);
  } else if (field.key() == "speed") {
    set_stat(field, StatId::speed, speed_in(field), kind, loading);
  } else if (field.key() == "stats") {
    read_stats(field, kind, loading);
  } else if (field.key() == "team") {
    kind.team = name_in(field);
  } else if (field.key() == "attack") {
    kind.attack = attack_in(field, loading);
  } else if (field.key() == "loot") {
    for (const JsonNode& line : field.elements())
      loading.diagnostics.attempt([&] { kind.loot.push_back(loot_in(line, loading)); });
  } else if (field.key() == "look") {
    kind.look = words_in(field);
  } else if (field.key() == "personalities") {
    read_personalities(field, kind, loading);
  } else if (field.key() == "script") {
    kind.behaviour = behaviour_of(field, entry.member("params"), loading);
  } else if (field.key() == "params") {
    require_script_for(entry, field);
  } else {
    field.unknown_key({"name", "hp", "speed", "stats", "team", "attack", "loot", "look", "personalities",
                       "script", "params"});
  }
}

void read_field(const JsonNode& field, sim::Personality& personality, Loading& loading) {
  if (field.key() == "weight") {
    personality.weight = field.integer(1, INT32_MAX);
  } else if (field.key() == "hp") {
    personality.hp = hp_in(field);
  } else if (field.key() == "speed") {
    personality.speed = speed_in(field);
  } else if (field.key() == "stats") {
    personality.modifiers = modifiers_in(field, loading);
  } else if (field.key() == "params") {
    personality.parameters = parameters_for_any_script(field, loading);
  } else {
    field.unknown_key({"weight", "hp", "speed", "stats", "params"});
  }
}

}  // namespace

void load_npc_kinds(const std::string& path, Loading& loading) {
  load_table(path, sim::category::kind, loading, [&](const JsonNode& entry, const auto& read_fields) {
    sim::NpcKind& kind = loading.content.npc_kinds[entry.key()];
    kind.name = kind.key = kind.team = entry.key();
    kind.stats.resize(loading.content.stats.size());
    read_fields([&](const JsonNode& field) { read_field(entry, field, kind, loading); });
  });
}

void load_personalities(const std::string& path, Loading& loading) {
  std::vector<sim::Personality> table;
  load_table(path, "personality", loading, [&](const JsonNode& entry, const auto& read_fields) {
    sim::Personality& personality = table.emplace_back(sim::Personality{.name = entry.key()});
    read_fields([&](const JsonNode& field) { read_field(field, personality, loading); });
  });
  if (!table.empty()) loading.content.personalities = std::move(table);
}

}  // namespace passerby::content
