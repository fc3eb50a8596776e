#include <algorithm>
#include <array>

#include "sim/core/blueprint.hpp"
#include "sim/core/scripting/builtin.hpp"
#include "sim/core/scripting/signals.hpp"
#include "sim/features/combat/deaths.hpp"
#include "sim/features/combat/teams.hpp"
#include "sim/features/stats/stat_messages.hpp"

namespace passerby::sim {
namespace {

using namespace script::parameter;

using world::StatId;

std::int64_t amount_of(const Call& call) {
  if (call.integer(1) < 0) throw Fault("an amount cannot be negative, and got {}", call.integer(1));
  return std::min(call.integer(1), world::largest_stat);
}

struct DamageInstructions {
  Population& population;
  Audience& audience;
  Scheduler& scheduler;
  Signals& signals;
  Stats& stats;
  Teams& teams;
  Deaths& deaths;

  void show_hit(const Character* source, const Character& target, std::int64_t amount) const {
    if (population.marks_of(target).hidden) return;
    wire::ServerMessage message;
    wire::Hit& hit = *message.mutable_hit();
    if (source != nullptr) hit.set_source(world::HandleTable::short_id(source->id));
    hit.set_target(world::HandleTable::short_id(target.id));
    hit.set_amount(saturated(amount));
    audience.send_in_view_of(population.position_of(target), message);
  }

  /// At the end of the run, which may have saved the victim meanwhile.
  void land(Character* attacker, Character& victim, std::int64_t amount, std::uint8_t hops) const {
    show_hit(attacker, victim, amount);
    if (victim.retired || population.marks_of(victim).dead) return;
    const bool by_another = attacker != nullptr && attacker != &victim && !attacker->retired;
    stats.draw_into_fight(victim);
    if (by_another && !population.marks_of(*attacker).dead) stats.draw_into_fight(*attacker);

    if (by_another) deaths.struck.raise(victim, *attacker, amount);
    if (stats.value(victim, StatId::hp) <= 0) return deaths.die(victim, attacker, hops);

    const std::array arguments{by_another ? Value(attacker->id) : Value(), Value(amount)};
    const bool brings_player =
        victim.kind == world::Kind::npc && by_another && attacker->kind == world::Kind::player;
    scheduler.raise_next_tick(&victim, {"hit", brings_player ? attacker->id : ObjectId::none, arguments},
                              hops);
  }

  void weigh_message(Run& run, const Character& about) const {
    run.weigh(Run::heavy);
    run.charge(audience.work_around(population.position_of(about)));
  }

  Outcome damage(Run& run, Call& call) const {
    Character& victim = run.character(call.object(0));
    const std::int64_t amount = amount_of(call);
    Character* attacker = run.source(call, 2);
    if (!teams.may_harm(attacker, victim)) return Outcome::next();
    const std::int64_t hp = stats.value(victim, StatId::hp);
    stats.put(run, victim, StatId::hp, std::max(hp, -world::largest_stat) - amount);
    weigh_message(run, victim);
    const std::uint8_t hops = run.next_hop(call);
    signals.require_room(hops);
    run.journal().on_commit(
        [this, attacker, &victim, amount, hops] { land(attacker, victim, amount, hops); });
    return Outcome::next();
  }

  Outcome heal(Run& run, Call& call) const {
    Character& patient = run.character(call.object(0));
    const std::int64_t hp =
        std::clamp(stats.value(patient, StatId::hp), -world::largest_stat, world::largest_stat);
    const std::int64_t gain = std::min(amount_of(call), stats.value(patient, StatId::max_hp) - hp);
    if (gain <= 0 || population.marks_of(patient).dead) return Outcome::next();
    stats.put(run, patient, StatId::hp, hp + gain);
    weigh_message(run, patient);
    run.journal().on_commit([this, &run, &patient, gain] { show_hit(run.task->owner, patient, -gain); });
    return Outcome::next();
  }

  Outcome if_enemy(Run& run, Call& call) const {
    const Character* other = run.source(call, 0);
    return other != nullptr && teams.is_enemy(*run.task->owner, *other) ? Outcome::jump(call.label(1))
                                                                        : Outcome::next();
  }
};

}  // namespace

void add_damage_instructions(Blueprint& blueprint) {
  script::InstructionSet& set = blueprint.add_zone_system<DamageInstructions>();
  set.begin_topic("Fighting");
  set.add({.name = "damage",
           .parameters = {reference(), number("amount"), optional(input("attacker"))},
           .summary = "Takes that much hp, unless the attacker may not harm it. That is this object by "
                      "default, and may be "
                      "gone or 0. If no hp is left at the end of this run, it dies.",
           .example = "damage player, 30; print player.hp",
           .function = builtin<&DamageInstructions::damage>});
  set.add({.name = "heal",
           .parameters = {reference(), number("amount")},
           .summary = "Gives hp to the living, up to `max_hp`.",
           .example = "damage player, 30; heal player, 50; print player.hp",
           .function = builtin<&DamageInstructions::heal>});
  set.add({.name = "ifenemy",
           .parameters = {input("ref"), label()},
           .unwatched = Unwatched::is_harmless,
           .summary = "Jumps if it is there, and this object may harm it now.",
           .example = "ifenemy player, yes",
           .function = builtin<&DamageInstructions::if_enemy>});
  set.add_event({"hit", "attacker, amount", true,
                 "It took damage, and lives. The attacker may be 0. For an NPC, the player is the attacker "
                 "if that is one."});
}

}  // namespace passerby::sim
