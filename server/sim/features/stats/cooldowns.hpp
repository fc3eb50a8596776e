#pragma once

#include "sim/core/checkpoint/archive.hpp"
#include "sim/features/stats/stats.hpp"

namespace passerby::sim {

/// What characters must wait for before they use a skill or an item again.
class Cooldowns {
 public:
  Cooldowns(ZoneContext& zone, Stats& stats)
      : zone_(zone), stats_(stats), cooldowns_(zone.arena, {.most = SIZE_MAX}, "cooldowns") {}

  /// The present tick, or a later one.
  [[nodiscard]] Tick ready_at(const Character& character, std::string_view name) const;

  /// For one that is ready, as part of the run that follows. False on a refusal.
  [[nodiscard]] bool start(Character& character, const world::CooldownRule& rule, script::Journal& journal);
  /// Null on a refusal.
  Cooldown* add(Character& character, std::string_view name, std::chrono::milliseconds duration);

  /// So that an edit which made one too long ends with its undoing.
  void shorten_to_rules(Character& character);
  void expire() {
    wheel_.expire(zone_.now, [](Cooldown& cooldown) { memory::Release()(&cooldown); });
  }

  void checkpoint(Archive& archive) { archive(wheel_); }

 private:
  ZoneContext& zone_;
  Stats& stats_;
  /// A character has one at most for each name that the game has.
  memory::Slab<Cooldown> cooldowns_;
  TimerWheel<Cooldown> wheel_;
};

}  // namespace passerby::sim
