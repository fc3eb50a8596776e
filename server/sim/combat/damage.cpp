#include <algorithm>
#include <array>

#include "sim/combat/death.hpp"
#include "sim/minds/threat.hpp"
#include "sim/scripting/builtin.hpp"
#include "sim/stats/stat_messages.hpp"

namespace passerby::sim {
namespace {

using namespace script::parameter;
using world::StatId;

std::int64_t amount_of(const Call& call) {
  if (call.integer(1) < 0) throw Fault("an amount cannot be negative, and got {}", call.integer(1));
  return std::min(call.integer(1), world::largest_stat);
}

void show_hit(Systems& systems, const Character* source, const Character& target, std::int64_t amount) {
  if (systems.population.marks_of(target).hidden) return;
  wire::ServerMessage message;
  wire::Hit& hit = *message.mutable_hit();
  if (source != nullptr) hit.set_source(world::HandleTable::short_id(source->id));
  hit.set_target(world::HandleTable::short_id(target.id));
  hit.set_amount(saturated(amount));
  systems.audience.send_in_view_of(systems.population.position_of(target), message);
}

/// At the end of the run, which may have saved the victim meanwhile.
void land(Systems& systems, Character* attacker, Character& victim, std::int64_t amount, std::uint8_t hops) {
  show_hit(systems, attacker, victim, amount);
  if (victim.retired || systems.population.marks_of(victim).dead) return;
  const bool by_another = attacker != nullptr && attacker != &victim && !attacker->retired;
  systems.stats.draw_into_fight(victim);
  if (by_another && !systems.population.marks_of(*attacker).dead) systems.stats.draw_into_fight(*attacker);

  Npc* npc = as<Npc>(&victim);
  if (npc != nullptr && by_another)
    add_threat(systems, *npc, attacker->id, std::max<std::int64_t>(amount, 1));
  if (systems.stats.value(victim, StatId::hp) <= 0) return die(systems, victim, attacker, hops);

  const std::array arguments{by_another ? Value(attacker->id) : Value(), Value(amount)};
  const bool brings_player = npc != nullptr && by_another && attacker->kind == world::Kind::player;
  systems.scheduler.raise_next_tick(&victim,
                                    {"hit", brings_player ? attacker->id : ObjectId::none, arguments}, hops);
}

void weigh_message(Run& run, const Character& about) {
  run.weigh(Run::heavy);
  run.charge(run.systems.audience.work_around(run.systems.population.position_of(about)));
}

Outcome damage(Run& run, Call& call) {
  Character& victim = run.character(call.object(0));
  const std::int64_t amount = amount_of(call);
  Character* attacker = run.source(call, 2);
  if (!run.systems.sides.may_harm(attacker, victim)) return Outcome::next();
  const std::int64_t hp = run.systems.stats.value(victim, StatId::hp);
  run.set_stat(victim, StatId::hp, std::max(hp, -world::largest_stat) - amount);
  weigh_message(run, victim);
  const std::uint8_t hops = run.next_hop(call);
  run.systems.signals.require_room(hops);
  run.journal().on_commit(
      [&run, attacker, &victim, amount, hops] { land(run.systems, attacker, victim, amount, hops); });
  return Outcome::next();
}

Outcome heal(Run& run, Call& call) {
  Character& patient = run.character(call.object(0));
  const Stats& stats = run.systems.stats;
  const std::int64_t hp =
      std::clamp(stats.value(patient, StatId::hp), -world::largest_stat, world::largest_stat);
  const std::int64_t gain = std::min(amount_of(call), stats.value(patient, StatId::max_hp) - hp);
  if (gain <= 0 || run.systems.population.marks_of(patient).dead) return Outcome::next();
  run.set_stat(patient, StatId::hp, hp + gain);
  weigh_message(run, patient);
  run.journal().on_commit([&run, &patient, gain] { show_hit(run.systems, run.task->owner, patient, -gain); });
  return Outcome::next();
}

Outcome if_enemy(Run& run, Call& call) {
  const Character* other = run.source(call, 0);
  return other != nullptr && run.systems.sides.is_enemy(*run.task->owner, *other)
             ? Outcome::jump(call.label(1))
             : Outcome::next();
}

}  // namespace

void add_damage_instructions(script::InstructionSet& set) {
  set.begin_topic("Fighting");
  set.add({.name = "damage",
           .parameters = {reference(), number("amount"), optional(input("attacker"))},
           .summary = "Takes that much hp, unless the attacker may not harm it. That is this object by "
                      "default, and may be "
                      "gone or 0. If no hp is left at the end of this run, it dies.",
           .example = "damage player, 30; print player.hp",
           .function = builtin<damage>});
  set.add({.name = "heal",
           .parameters = {reference(), number("amount")},
           .summary = "Gives hp to the living, up to `max_hp`.",
           .example = "damage player, 30; heal player, 50; print player.hp",
           .function = builtin<heal>});
  set.add({.name = "ifenemy",
           .parameters = {input("ref"), label()},
           .summary = "Jumps if it is there, and this object may harm it now.",
           .example = "ifenemy player, yes",
           .function = builtin<if_enemy>});
  set.add_event({"hit", "attacker, amount", true,
                 "It took damage, and lives. The attacker may be 0. For an NPC, the player is the attacker "
                 "if that is one."});
}

}  // namespace passerby::sim
