#pragma once

#include <optional>

#include "memory/text.hpp"
#include "sim/core/checkpoint/archive.hpp"
#include "sim/core/objects/objects.hpp"
#include "world/stat_definitions.hpp"

namespace passerby::sim {

/// A stat that was changed. Without a value, it is what the character's kind or the game says.
using StatSlot = std::optional<std::int64_t>;

struct Status : Waiter, Link<Status>, Pinned {
  /// An edit may have lowered the limit, and may be undone.
  [[nodiscard]] std::int32_t stacks_in_effect() const { return std::min(stacks, definition->stack); }

  [[nodiscard]] auto state() const {
    return std::tie(definition, source, source_character, stacks, ends, next_pulse);
  }
  void checkpoint(Archive& archive) { archive(state(), bearer, due); }

  Character* bearer = nullptr;
  /// A reload renews it.
  const world::StatusDefinition* definition = nullptr;
  ObjectId source = ObjectId::none;
  /// If the source is a player, who is another object each time that they enter a zone.
  CharacterId source_character{};
  std::int32_t stacks = 1;
  Tick ends;
  Tick next_pulse;
};

/// It is due when it is over.
struct Cooldown : Waiter, Link<Cooldown>, Pinned {
  [[nodiscard]] auto state() const { return std::tie(name, due); }

  memory::Text name;
};

/// How a character stands in fights, apart from the hp in its row. As a `Waiter`, it waits to regenerate.
struct StatBlock : Waiter {
  [[nodiscard]] bool is_stunned() const {
    return std::ranges::any_of(statuses, [](const Status& status) { return status.definition->stuns; });
  }
  [[nodiscard]] auto state() const {
    return std::tie(team, statuses, cooldowns, fights_until, thresholds, due);
  }
  void checkpoint(Archive& archive) { archive(state(), side, shown, is_unsettled); }

  Character* owner = nullptr;
  /// Empty if it cannot be fought.
  memory::Text team;
  /// A hash of an NPC's team, by which a sweep passes over its allies quickly. 0 for a player.
  std::uint64_t side = 0;
  OwnedList<Status> statuses;
  OwnedList<Cooldown> cooldowns;
  Tick fights_until;
  /// A bit for each of its script's thresholds, set while that holds.
  std::uint64_t thresholds = 0;
  /// A hash of the vitals that clients were last given.
  std::uint64_t shown = 0;
  /// The current run has changed it, and will settle it.
  bool is_unsettled = false;
};

}  // namespace passerby::sim
