#include <fmt/core.h>

#include "content/definitions/definitions.hpp"
#include "content/definitions/fields.hpp"
#include "content/definitions/table.hpp"
#include "sim/definitions/category.hpp"
#include "sim/definitions/combat.hpp"

namespace passerby::content {
namespace {

/// So that whoever may be hit can be told of it, and a check of sight is short.
constexpr double longest_range = 128;

void read_field(const JsonNode& entry, const JsonNode& field, sim::SkillDefinition& skill, Loading& loading) {
  if (field.key() == "target") {
    skill.target =
        static_cast<sim::SkillDefinition::Target>(choice_in(field, {"enemy", "ally", "tile", "self"}));
  } else if (field.key() == "range") {
    skill.range = length_in(field, 1, longest_range);
  } else if (field.key() == "cooldown") {
    skill.cooldown.duration = cooldown_in(field, loading);
  } else if (field.key() == "group") {
    skill.cooldown.name = name_in(field);
  } else if (field.key() == "cost") {
    skill.cost = values_in(field, world::StatDefinition::Type::resource, loading);
  } else if (field.key() == "requires") {
    skill.requirements = values_in(field, std::nullopt, loading);
  } else if (field.key() == "players") {
    skill.is_for_players = truth_in(field);
  } else if (field.key() == "script") {
    skill.guest = guest_in(entry, field, sim::category::skill, {"cast"}, loading);
  } else if (field.key() == "params") {
    require_script_for(entry, field);
  } else {
    field.unknown_key(
        {"target", "range", "cooldown", "group", "cost", "requires", "players", "script", "params"});
  }
}

void read_field(const JsonNode& entry, const JsonNode& field, sim::ProjectileDefinition& projectile,
                Loading& loading) {
  if (field.key() == "speed") {
    projectile.per_second = length_in(field, 0.25, 1000);
  } else if (field.key() == "range") {
    projectile.range = length_in(field, 0.25, longest_range);
  } else if (field.key() == "radius") {
    projectile.radius = length_in(field, 0.01, 4);
  } else if (field.key() == "script") {
    projectile.guest = guest_in(entry, field, sim::category::projectile, {"impact", "miss"}, loading);
  } else if (field.key() == "params") {
    require_script_for(entry, field);
  } else {
    field.unknown_key({"speed", "range", "radius", "script", "params"});
  }
}

}  // namespace

void load_projectiles(const std::string& path, Loading& loading) {
  load_table(path, sim::category::projectile, loading, [&](const JsonNode& entry, const auto& read_fields) {
    sim::ProjectileDefinition& projectile = loading.content.projectiles[entry.key()];
    read_fields([&](const JsonNode& field) { read_field(entry, field, projectile, loading); });
  });
}

void load_skills(const std::string& path, Loading& loading) {
  constexpr world::Amount one_second{1000};
  load_table(path, sim::category::skill, loading, [&](const JsonNode& entry, const auto& read_fields) {
    sim::SkillDefinition& skill =
        loading.content.skills[entry.key()] = {.key = entry.key(), .cooldown = {entry.key(), one_second}};
    read_fields([&](const JsonNode& field) { read_field(entry, field, skill, loading); });
    if (skill.target == sim::SkillDefinition::Target::self)
      warn_if_given(entry, "range", R"(where the target is "self")", loading);
  });
}

}  // namespace passerby::content
