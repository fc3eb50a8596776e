#include "sim/core/blueprint.hpp"
#include "sim/core/scripting/builtin.hpp"
#include "sim/definitions/category.hpp"
#include "sim/features/skills/auto_attacks.hpp"
#include "sim/features/skills/cooldown_queue.hpp"

namespace passerby::sim {
namespace {

using namespace script::parameter;

const SkillDefinition& skill_named(const Run& run, const Call& call) {
  const SkillDefinition* skill = find_in(run.zone().content().skills, call.text(0).view());
  if (skill == nullptr) throw Fault("the game has no skill '{}'", call.text(0).view());
  return *skill;
}

struct SkillInstructions {
  Population& population;
  Scheduler& scheduler;
  Skills& skills;

  Aim aim_of(const Run& run, const Call& call) const {
    if (call.size() > 2) return {.tile = Run::tile(call, 1)};
    const ObjectId target = call.size() > 1 ? call.object(1) : run.self_id();
    const world::ObjectHead* object = population.find(target);
    // A tile that is off the map is out of any range.
    return {target, object == nullptr ? clamped_tile(INT32_MAX, 0)
                                      : run.zone().tile_of(population.position_of(*object))};
  }

  Outcome cast(Run& run, Call& call) const {
    const SkillDefinition& skill = skill_named(run, call);
    Character& caster = run.self();
    const Aim aim = aim_of(run, call);
    if (!skills.is_ready(caster, skill)) return Outcome::fail("its cooldown is not over");
    if (const std::optional<Hindrance> hindrance = skills.hindrance(caster, skill, aim))
      return Outcome::fail(hindrance->message.text.data());
    run.weigh(Run::heavy);
    run.journal().on_commit([this, &run, key = call.text(0), aim] {
      skills.order(*run.task->owner, key, aim);
      scheduler.wake_next_tick(*run.task);
    });
    return Outcome::wait();
  }

  Outcome if_ready(Run& run, Call& call) const {
    return skills.is_ready(*run.task->owner, skill_named(run, call)) ? Outcome::jump(call.label(1))
                                                                     : Outcome::next();
  }
};

}  // namespace

void add_skills(Blueprint& blueprint) {
  blueprint.add_zone_system<Skills>();
  blueprint.add_zone_system<AutoAttacks>();
  blueprint.add_zone_system<CooldownQueue>();
  script::InstructionSet& set = blueprint.add_zone_system<SkillInstructions>();
  set.begin_topic("Fighting");
  set.add({.name = "cast",
           .parameters = {name_of(category::skill), optional(input("ref or x")), optional(number("y"))},
           .can_fail = true,
           .waits = true,
           .summary = "Uses a skill on a character, by default this one, or on a tile, and waits a tick. It "
                      "fails at once if "
                      "the cooldown, the cost, the range or a wall forbids it.",
           .example = R"(cast "spark", player; print player.hp)",
           .function = builtin<&SkillInstructions::cast>});
  set.add({.name = "ifready",
           .parameters = {name_of(category::skill), label()},
           .unwatched = Unwatched::is_harmless,
           .summary = "Jumps if the skill's cooldown is over.",
           .example = R"(ifready "spark", yes)",
           .function = builtin<&SkillInstructions::if_ready>});
  set.add_event(
      {.name = "cast",
       .arguments = "target, x, y",
       .summary = "On a skill's script, whose `self` has used it. For a tile, the target is 0. `abort` takes "
                  "back its cost and its cooldown.",
       .shares_fiber = true});
}

}  // namespace passerby::sim
