#pragma once

#include <vector>

#include "sim/core/scripting/script_binder.hpp"
#include "sim/features/combat/teams.hpp"
#include "sim/features/stats/cooldowns.hpp"
#include "sim/features/stats/stat_messages.hpp"

namespace passerby::sim {

/// What a skill is used on: a character, or else a tile.
struct Aim {
  ObjectId target = ObjectId::none;
  Tile tile;
};

/// Why a skill cannot be used. A client is told both.
struct Hindrance {
  const char* code;
  PhraseView message;
  /// Coming closer would help.
  bool is_distance = false;
};

/// Checks and carries out every use of a skill, by players and by NPCs alike.
class Skills {
 public:
  Skills(ZoneContext& zone, const Population& population, Scheduler& scheduler, ScriptBinder& binder,
         Audience& audience, const Teams& teams, Stats& stats, StatMessages& messages, Cooldowns& cooldowns,
         PlayerSaves& saves)
      : zone_(zone),
        population_(population),
        scheduler_(scheduler),
        binder_(binder),
        audience_(audience),
        teams_(teams),
        stats_(stats),
        cooldowns_(cooldowns),
        saves_(saves) {
    messages.describing_sheet.subscribe(this, &Skills::list_mastered);
  }

  void plug_into(Hooks& hooks) {
    hooks.phases.before_scripts.subscribe(this, &Skills::carry_out_orders);
    hooks.phases.after_scripts.subscribe(this, &Skills::carry_out_orders);
    hooks.planning_sleep.subscribe([this](Tick& due) {
      if (!orders_.empty()) due = zone_.now;
    });
  }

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

  [[nodiscard]] auto state() const { return std::tie(orders_); }

 private:
  struct Order {
    ObjectId caster;
    memory::Text skill;
    Aim aim;
  };

  [[nodiscard]] std::optional<Hindrance> hindrance_of_aim(const Character& caster,
                                                          const SkillDefinition& skill, Aim aim) const;
  [[nodiscard]] bool charge(Character& caster, const SkillDefinition& skill, script::Journal& journal);
  void carry_out_orders();
  void list_mastered(const Player& player, wire::Sheet& sheet) const;
  void show(const Character& caster, const SkillDefinition& skill, Aim aim);

  ZoneContext& zone_;
  const Population& population_;
  Scheduler& scheduler_;
  ScriptBinder& binder_;
  Audience& audience_;
  const Teams& teams_;
  Stats& stats_;
  Cooldowns& cooldowns_;
  PlayerSaves& saves_;
  /// Each took a fiber's run, and they have the first claim on the next tick's budget.
  std::vector<Order> orders_;
};

}  // namespace passerby::sim
