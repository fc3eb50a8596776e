#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "sim/definitions/combat.hpp"
#include "sim/definitions/content.hpp"

namespace passerby::sim {

/// How long a lockout lasts.
struct Period {
  enum class Kind : std::uint8_t { fixed, daily, weekly };

  Kind kind = Kind::fixed;
  std::chrono::milliseconds duration{};

  /// For "daily" and "weekly".
  static std::optional<Period> named(std::string_view word) {
    if (word == "daily") return Period{Kind::daily};
    return word == "weekly" ? std::optional(Period{Kind::weekly}) : std::nullopt;
  }
};

/// What players are told of where to go.
struct Whereabouts {
  std::string map;
  /// The name of one of its objects, or empty.
  std::string spot;
  Vec position;
};

struct Objective {
  enum class Kind : std::uint8_t { kill, collect, visit, talk, step };
  static constexpr std::array<std::string_view, 5> kind_names{"kill", "collect", "visit", "talk", "step"};

  Kind kind = Kind::step;
  std::string target;
  std::int32_t count = 1;
  std::string text;
  std::optional<Whereabouts> where;

  [[nodiscard]] std::string_view kind_name() const { return kind_names[static_cast<std::size_t>(kind)]; }
  /// Its text, or else one that is made from the target's name.
  [[nodiscard]] Phrase wording(const Content& content) const {
    if (!text.empty()) return phrase(text);
    const NpcKind* foe = find_in(content.npc_kinds, target);
    const world::ItemDefinition* item = find_in(content.items, target);
    if (kind == Kind::kill && foe != nullptr) return phrase("Defeat: {foe}", {phrase(foe->name)});
    if (kind == Kind::collect && item != nullptr) return phrase("Collect: {item}", {phrase(item->name)});
    if (kind == Kind::talk) return phrase("Talk to {name}", {phrase(target)});
    return kind == Kind::visit ? phrase("Go to: {place}", {phrase(label_of(target))})
                               : Phrase(phrase(label_of(target)));
  }

  /// Progress is stored under it, so objectives can be added and moved.
  [[nodiscard]] std::string key() const { return std::string(kind_name()) + ' ' + target; }
};

struct QuestDefinition {
  static constexpr std::string_view category = "quest";
  std::string key;
  std::string name;
  std::string text;
  /// The quests that must have been finished.
  std::vector<std::string> after;
  StatValues requirements;
  /// Without one, it is done only once.
  std::optional<Period> repeat;
  std::vector<Objective> objectives;
  std::vector<std::pair<std::string, std::uint32_t>> reward_items;
  StatValues reward_stats;
  std::optional<Whereabouts> hand_in;

  static constexpr std::string_view lockout_prefix = "quest ";

  [[nodiscard]] std::string lockout() const { return std::string(lockout_prefix) + key; }
};

}  // namespace passerby::sim
