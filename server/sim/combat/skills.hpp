#pragma once

#include <vector>

#include "sim/combat/sides.hpp"
#include "sim/commits/commits.hpp"
#include "sim/interest/audience.hpp"
#include "sim/scripting/casting.hpp"
#include "sim/stats/cooldowns.hpp"

namespace passerby::sim {

/// What a skill is used on: a character, or else a tile.
struct Aim {
  ObjectId target = ObjectId::none;
  Tile tile;
};

/// Why a skill cannot be used. A client is told both.
struct Hindrance {
  const char* code;
  const char* message;
  /// Coming closer would help.
  bool is_distance = false;
};

/// Checks and carries out every use of a skill, by players and by NPCs alike.
class Skills {
 public:
  Skills(ZoneContext& zone, const Population& population, Scheduler& scheduler, Casting& casting,
         Audience& audience, const Sides& sides, Stats& stats, Cooldowns& cooldowns, Commits& commits)
      : zone_(zone),
        population_(population),
        scheduler_(scheduler),
        casting_(casting),
        audience_(audience),
        sides_(sides),
        stats_(stats),
        cooldowns_(cooldowns),
        commits_(commits) {}

  /// Null if it has none.
  [[nodiscard]] const SkillDefinition* attack_of(const Character& character) const;
  [[nodiscard]] bool has_mastered(const Character& character, const SkillDefinition& skill) const;

  /// All but the cooldown.
  [[nodiscard]] std::optional<Hindrance> hindrance(const Character& caster, const SkillDefinition& skill,
                                                   Aim aim) const;
  [[nodiscard]] Tick ready_at(const Character& caster, const SkillDefinition& skill) const;
  [[nodiscard]] bool is_ready(const Character& caster, const SkillDefinition& skill) const {
    return ready_at(caster, skill) <= zone_.now;
  }

  /// For one that is ready and not hindered, outside any run. Its cost and cooldown are part of its script's
  /// first run, which happens at once. False if the zone has no room or no time for that.
  bool perform(Character& caster, const SkillDefinition& skill, Aim aim);

  /// For a run, within which no other can happen. It is checked again when it is carried out.
  void order(const Character& caster, memory::Text skill, Aim aim) {
    orders_.push_back({caster.id, std::move(skill), aim});
  }
  void carry_out_orders();

  void add_to(StateHash& hash) const {
    for (const Order& each : orders_)
      hash.add(each.caster, each.skill.view(), each.aim.target, each.aim.tile);
  }

 private:
  struct Order {
    ObjectId caster;
    memory::Text skill;
    Aim aim;
  };

  [[nodiscard]] std::optional<Hindrance> hindrance_of_aim(const Character& caster,
                                                          const SkillDefinition& skill, Aim aim) const;
  [[nodiscard]] bool charge(Character& caster, const SkillDefinition& skill, script::Journal& journal);
  void show(const Character& caster, const SkillDefinition& skill, Aim aim);

  ZoneContext& zone_;
  const Population& population_;
  Scheduler& scheduler_;
  Casting& casting_;
  Audience& audience_;
  const Sides& sides_;
  Stats& stats_;
  Cooldowns& cooldowns_;
  Commits& commits_;
  /// Each took a fiber's run, and they have the first claim on the next tick's budget.
  std::vector<Order> orders_;
};

}  // namespace passerby::sim
