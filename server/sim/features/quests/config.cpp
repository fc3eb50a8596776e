#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "content/behaviours.hpp"
#include "content/definitions/definitions.hpp"
#include "content/definitions/fields.hpp"
#include "content/definitions/table.hpp"
#include "content/feature_configs.hpp"
#include "sim/definitions/category.hpp"
#include "sim/definitions/content.hpp"
#include "sim/features/quests/definitions.hpp"

namespace passerby::content {
namespace {

namespace category = sim::category;
using sim::Objective;

constexpr std::size_t most_objectives = 32;

/// Scripts can make NPCs and names up, so one that no map has is only a warning.
void look_for_target(const Objective& objective, const Location& where, Loading& loading) {
  const bool is_visit = objective.kind == Objective::Kind::visit;
  std::set<std::string_view> known;
  for (const auto& [name, map] : loading.content.maps) {
    if (is_visit) known.insert(name);
    for (const sim::Placement& each : map.placements) {
      if (each.role == (is_visit ? sim::Role::area : sim::Role::npc)) known.insert(each.name);
    }
  }
  for (const auto& [key, kind] : loading.content.npc_kinds) {
    if (!is_visit) known.insert(kind.name);
  }
  if (known.contains(objective.target) || loading.diagnostics.has_errors()) return;
  loading.diagnostics.warning(
      where,
      fmt::format("no {} is named '{}'{}", is_visit ? "map or area" : "NPC of a map or a kind",
                  unicode::printable(objective.target), Guess(objective.target).consider_all(known).hint()));
}

void check_target(const Objective& objective, const Location& where, Loading& loading) {
  switch (objective.kind) {
    case Objective::Kind::kill: return loading.require(category::kind, objective.target, where);
    case Objective::Kind::collect: return loading.require(category::item, objective.target, where);
    case Objective::Kind::visit:
    case Objective::Kind::talk: return look_for_target(objective, where, loading);
    case Objective::Kind::step: return;
  }
}

sim::Whereabouts whereabouts_in(const JsonNode& field, Loading& loading) {
  const std::vector<std::string> words = words_in(field);
  if (words.empty() || words.size() > 2)
    field.must_be(R"(a map, or a map and one of its objects: ["town", "Bran"])");
  loading.require(category::map, words[0], field.location());
  const sim::ZoneMap* map = sim::find_in(loading.content.maps, words[0]);
  if (words.size() == 1 || map == nullptr || map->terrain.area().size() == 0) return {words[0]};
  const Vec* spot = sim::find_in(map->spots, words[1]);
  if (spot == nullptr)
    throw SourceError(field.location(),
                      fmt::format("that map has no object named '{}'{}", unicode::printable(words[1]),
                                  Guess(words[1]).consider_keys(map->spots).hint()));
  return {words[0], words[1], *spot};
}

Objective objective_in(const JsonNode& line, Loading& loading) {
  Objective objective;
  int kinds = 0;
  for (const JsonNode& field : line.members()) {
    if (const auto* kind = std::ranges::find(Objective::kind_names, field.key());
        kind != Objective::kind_names.end()) {
      ++kinds;
      objective.kind = static_cast<Objective::Kind>(kind - Objective::kind_names.begin());
      objective.target = name_in(field);
      check_target(objective, field.location(), loading);
    } else if (field.key() == "count") {
      objective.count = static_cast<std::int32_t>(field.integer(1, INT32_MAX));
    } else if (field.key() == "text") {
      objective.text = name_in(field);
    } else if (field.key() == "where") {
      objective.where = whereabouts_in(field, loading);
    } else {
      field.unknown_key({"kill", "collect", "visit", "talk", "step", "count", "text", "where"});
    }
  }
  if (kinds != 1)
    throw SourceError(line.location(),
                      R"(an objective has one of "kill", "collect", "visit", "talk" and "step")");
  return objective;
}

void read_objectives(const JsonNode& field, sim::QuestDefinition& quest, Loading& loading) {
  if (field.elements().size() > most_objectives) field.must_be(fmt::format("{} at most", most_objectives));
  for (const JsonNode& line : field.elements()) {
    loading.diagnostics.attempt([&] {
      const Objective objective = objective_in(line, loading);
      if (std::ranges::count(quest.objectives, objective.key(), &Objective::key) > 0)
        throw SourceError(line.location(), R"(the quest has this objective already; give that a "count")");
      quest.objectives.push_back(objective);
    });
  }
}

void read_rewards(const JsonNode& rewards, sim::QuestDefinition& quest, Loading& loading) {
  for (const JsonNode& field : rewards.members()) {
    if (field.key() == "stats") {
      quest.reward_stats = values_in(field, std::nullopt, loading);
      continue;
    }
    if (field.key() != "items") field.unknown_key({"items", "stats"});
    for (const JsonNode& each : field.members()) {
      loading.require(category::item, each.key(), each.key_location());
      quest.reward_items.emplace_back(each.key(), static_cast<std::uint32_t>(each.integer(1, UINT32_MAX)));
    }
  }
}

sim::Period period_in(const JsonNode& field) {
  const std::string text = field.value().is_string() ? field.text() : field.value().dump();
  if (const std::optional<sim::Period> named = sim::Period::named(text)) return *named;
  const std::optional<std::chrono::milliseconds> duration = duration_from(text);
  if (!duration) field.must_be(R"("daily", "weekly", or a duration such as "2h" or 0)");
  return {.duration = *duration};
}

void read_field(const JsonNode& field, sim::QuestDefinition& quest, Loading& loading) {
  constexpr std::size_t longest_text = 2000;
  if (field.key() == "name") {
    quest.name = name_in(field);
  } else if (field.key() == "text") {
    quest.text = field.text();
    if (unicode::length(quest.text) > longest_text)
      field.must_be(fmt::format("{} characters at most", longest_text));
  } else if (field.key() == "after") {
    quest.after = words_in(field);
  } else if (field.key() == "requires") {
    quest.requirements = values_in(field, std::nullopt, loading);
  } else if (field.key() == "repeat") {
    quest.repeat = period_in(field);
  } else if (field.key() == "objectives") {
    read_objectives(field, quest, loading);
  } else if (field.key() == "rewards") {
    read_rewards(field, quest, loading);
  } else if (field.key() == "hand_in") {
    quest.hand_in = whereabouts_in(field, loading);
  } else {
    field.unknown_key({"name", "text", "after", "requires", "repeat", "objectives", "rewards", "hand_in"});
  }
}

/// `places` has where each quest's "after" is written.
void check_order(const sim::ByName<Location>& places, Loading& loading) {
  const auto before = [&](std::string_view key) -> const auto& {
    return loading.content.find<sim::QuestDefinition>(key)->after;
  };
  std::set<std::string_view> stuck;
  for (const auto& [key, where] : places) {
    for (const std::string& earlier : before(key))
      loading.diagnostics.attempt(
          [&, &at = where] { loading.require(sim::QuestDefinition::category, earlier, at); });
    stuck.insert(key);
  }
  const auto can_start = [&](std::string_view key) {
    return std::ranges::none_of(before(key),
                                [&](const std::string& earlier) { return stuck.contains(earlier); });
  };
  while (std::erase_if(stuck, can_start) > 0) continue;
  if (!stuck.empty())
    loading.diagnostics.error(*sim::find_in(places, *stuck.begin()),
                              "this quest can never start: those that it comes after wait for each other");
}

void load_quests(const std::string& path, Loading& loading) {
  sim::ByName<Location> places;
  load_table(path, sim::QuestDefinition::category, loading,
             [&](const JsonNode& entry, const auto& read_fields) {
               sim::QuestDefinition& quest = loading.content.define<sim::QuestDefinition>(entry.key());
               quest.key = quest.name = entry.key();
               read_fields([&](const JsonNode& field) { read_field(field, quest, loading); });
               if (!quest.after.empty()) places[quest.key] = entry.member("after")->location();
             });
  check_order(places, loading);
}

void make_up_quest(const std::string& key, sim::Content& content) {
  content.define<sim::QuestDefinition>(key).key = key;
}

std::string doubt_about_objective(const script::Use& use, const sim::Content& content) {
  const std::string* quest = use.text_at(0);
  const std::string* target = use.text_at(1);
  if (use.descriptor->name != "advance_quest" || quest == nullptr || target == nullptr) return "";
  Guess guess(*target);
  for (const Objective& objective : content.find<sim::QuestDefinition>(*quest)->objectives) {
    if (objective.target == *target) return "";
    guess.consider(objective.target);
  }
  return fmt::format("that quest has no objective '{}'{}", unicode::printable(*target), guess.hint());
}

}  // namespace

namespace {

std::vector<std::string> lines_of_quests(const sim::Content& content) {
  std::vector<std::string> lines;
  for (const auto& [key, entry] : content.table(sim::QuestDefinition::category)) {
    const auto& quest = std::any_cast<const sim::QuestDefinition&>(entry);
    lines.insert(lines.end(), {quest.name, quest.text});
    if (quest.hand_in) lines.push_back(quest.hand_in->spot);
    for (const sim::Objective& objective : quest.objectives) {
      if (objective.where) lines.push_back(objective.where->spot);
      const bool is_labelled = objective.text.empty() && (objective.kind == sim::Objective::Kind::visit ||
                                                          objective.kind == sim::Objective::Kind::step);
      lines.push_back(is_labelled ? label_of(objective.target) : objective.text);
    }
  }
  return lines;
}

}  // namespace

FeatureConfig quests_config() {
  return {sim::QuestDefinition::category, "config/quests.json", load_quests, make_up_quest,
          doubt_about_objective,          lines_of_quests};
}

}  // namespace passerby::content
