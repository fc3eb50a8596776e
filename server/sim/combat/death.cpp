#include "sim/combat/death.hpp"

#include <array>
#include "sim/combat/loot.hpp"
#include "sim/conditions/interruptions.hpp"
#include "sim/scripting/builtin.hpp"

namespace passerby::sim {
namespace {

using namespace script::parameter;

/// Long enough for the killer's handler to get its turn in a zone that is behind.
constexpr std::chrono::seconds body_readable{1};

Npc& mortal_npc(world::ObjectHead& object) {
  Npc* npc = as<Npc>(&object);
  if (npc == nullptr || npc->role != Role::npc) throw Fault("only an NPC can be killed");
  return *npc;
}

void announce_death(Systems& systems, const Character& victim, const Character* killer) {
  if (systems.population.marks_of(victim).hidden) return;
  wire::ServerMessage message;
  message.mutable_death()->set_id(world::HandleTable::short_id(victim.id));
  if (killer != nullptr) message.mutable_death()->set_killer(world::HandleTable::short_id(killer->id));
  systems.audience.send_in_view_of(systems.population.position_of(victim), message);
}

void lay_low(Systems& systems, Player& player) {
  systems.population.columns().hp[player.row] = 0;
  player.standing.statuses.clear_and_dispose(memory::Release());
  // Long enough for the killer's script to see whom it killed.
  player.standing.fights_until = systems.zone.now + Ticks{2};
  interrupt(player, systems.population, systems.scheduler);
  player.assault.foe = ObjectId::none;
  systems.stats.settle(player);
  systems.commits.mark_unsaved(player);
}

void mourn(Systems& systems, Npc& dead, Player* killer, std::uint8_t hops) {
  if (!dead.retired) systems.population.retire(dead);
  std::span<Player* const> sharers;
  if (killer != nullptr) sharers = systems.society.companions(*killer, systems.population.position_of(dead));
  drop_loot(systems, dead, sharers);
  for (Player* each : sharers) {
    if (dead.breed != nullptr) systems.quests.credit(*each, Objective::Kind::kill, dead.breed->key);
  }
  const Value name(dead.name);
  systems.scheduler.raise_next_tick(
      systems.population.character(dead.mourner),
      {dead.mourners_event.view(), killer == nullptr ? ObjectId::none : killer->id, {&name, 1}}, hops);
}

void bring_back(Systems& systems, Player& player, std::int64_t hp, script::Journal& journal) {
  std::vector<world::Marks>& marks = systems.population.columns().marks;
  journal.on_undo([&marks, row = player.row] { marks[row].dead = true; });
  marks[player.row].dead = false;
  std::ignore = systems.stats.put(player, world::StatId::hp, std::max<std::int64_t>(hp, 1), journal);
  journal.on_commit([&systems, &player] { systems.commits.mark_unsaved(player); });
}

/// Raises `kill` on the killer, and for a player on their party too.
void credit(Systems& systems, Character& killer, Character& victim, std::uint8_t hops) {
  const auto tell = [&](Character* sharer, std::size_t sharers) {
    const std::array arguments{Value(victim.id), Value(static_cast<std::int64_t>(sharers))};
    const Task* task = systems.scheduler.raise_next_tick(sharer, {"kill", ObjectId::none, arguments}, hops);
    if (Npc* npc = as<Npc>(&victim); npc != nullptr && task != nullptr)
      npc->readable_until = std::max(npc->readable_until, systems.zone.after(body_readable));
  };
  Player* player = as<Player>(&killer);
  if (player == nullptr) return tell(&killer, 1);
  const std::vector<Player*>& sharers =
      systems.society.companions(*player, systems.population.position_of(victim));
  for (Player* each : sharers) tell(each, sharers.size());
}

Outcome kill(Run& run, Call& call) {
  const std::span<world::ObjectHead* const> victims = run.targets_or_self(call, 0);
  for (world::ObjectHead* object : victims) {
    if (object->kind != world::Kind::player) run.retire(mortal_npc(*object));
    run.weigh(Run::heavy);
    Character* killer = run.systems.population.character(run.task->player);
    run.journal().on_commit([&run, victim = as<Character>(object), killer, hops = run.next_hop(call)] {
      die(run.systems, *victim, killer, hops);
    });
  }
  return victims.empty() ? Outcome::fail(Run::no_such_name) : Outcome::next();
}

Outcome on_death(Run& run, Call& call) {
  Npc& npc = mortal_npc(run.object(call.object(0)));
  run.journal().assign(npc.mourner, run.self_id());
  run.journal().assign(npc.mourners_event, call.text(1));
  return Outcome::next();
}

Outcome revive(Run& run, Call& call) {
  Player* player = as<Player>(&run.object(call.object(0)));
  if (player == nullptr) throw Fault("only a player can be revived");
  if (!run.systems.population.marks_of(*player).dead) return Outcome::fail("the player is not dead");
  run.weigh(Run::heavy);
  bring_back(run.systems, *player,
             call.size() > 1 ? call.integer(1) : run.systems.stats.value(*player, world::StatId::max_hp),
             run.journal());
  return Outcome::next();
}

}  // namespace

void die(Systems& systems, Character& victim, Character* killer, std::uint8_t hops) {
  world::Marks& marks = systems.population.columns().marks[victim.row];
  if (marks.dead) return;
  marks.dead = true;
  if (killer == &victim) killer = nullptr;
  systems.movement.halt(victim);
  victim.barrages.clear_and_dispose(memory::Release());
  announce_death(systems, victim, killer);

  Npc* npc = as<Npc>(&victim);
  Player* slayer = as<Player>(killer);
  const Value killer_or_zero = killer == nullptr ? Value() : Value(killer->id);
  const ObjectId player = npc != nullptr && slayer != nullptr ? slayer->id : ObjectId::none;
  if (Task* task = systems.scheduler.raise_next_tick(&victim, {"death", player, {&killer_or_zero, 1}}, hops))
    task->is_last_words = npc != nullptr;
  npc != nullptr ? mourn(systems, *npc, slayer, hops) : lay_low(systems, static_cast<Player&>(victim));

  if (killer != nullptr) credit(systems, *killer, victim, hops);
}

void respawn(Systems& systems, Player& player) {
  if (!systems.population.marks_of(player).dead) throw Refusal("not_dead", "you are alive");
  if (Scheduler::handler_of(&player, "respawn") != nullptr) {
    if (systems.scheduler.raise(&player, {"respawn"}) == nullptr)
      throw Refusal("busy", "the zone is too busy; try again");
    return;
  }
  script::Journal journal;
  bring_back(systems, player, systems.stats.value(player, world::StatId::max_hp), journal);
  journal.commit();
  systems.travel.send(player, systems.zone.content().start);
}

void add_death_instructions(script::InstructionSet& set) {
  set.add({.name = "kill",
           .parameters = {optional(input("ref or name"))},
           .can_fail = true,
           .summary = "Kills an NPC, by default this one, or a player, whatever protects them. The fiber's "
                      "player is the killer.",
           .example = R"(spawn ref, "Rat"; kill ref)",
           .function = builtin<kill>});
  set.add({.name = "on_death",
           .parameters = {reference(), event(category::death_callback)},
           .summary = "When that NPC is killed, this object gets the event, with its name. It replaces an "
                      "earlier callback.",
           .example = R"(spawn ref, "Rat"; on_death ref, ring; kill ref)",
           .function = builtin<on_death>});
  set.add({.name = "revive",
           .parameters = {reference(), optional(number("hp"))},
           .can_fail = true,
           .summary = "Brings a dead player back where they lie, by default whole.",
           .example = "kill player; wait 1s; revive player, 10; print player.hp",
           .function = builtin<revive>});
  set.add_event(
      {"death", "killer", true,
       "It was killed; the killer may be 0. An NPC is gone for all others, but this fiber may still wait, "
       "shout and spawn, and its player is the killer if that is one."});
  set.add_event({"kill", "victim, sharers", false,
                 "It has killed someone, or one of its party in view has; so many share the kill. The "
                 "properties of an NPC can still be read for a second."});
  set.add_event({"respawn", "", true, "On the player's script: their client asks for them to live again."});
}

}  // namespace passerby::sim
