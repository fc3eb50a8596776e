#include "sim/features/combat/deaths.hpp"

#include <array>

#include "sim/core/scripting/builtin.hpp"

namespace passerby::sim {
namespace {

/// Long enough for the killer's handler to get its turn in a zone that is behind.
constexpr std::chrono::seconds body_readable{1};

}  // namespace

void Deaths::plug_into(Hooks& hooks) {
  hooks.components.add(mourners_);
  hooks.commands.add(wire::ClientMessage::kRespawn, Activity::idle, Affects::sender,
                     [this](const Command& command) { respawn(command.player); });
}

void Deaths::announce_death(const Character& victim, const Character* killer) const {
  if (population_.marks_of(victim).hidden) return;
  wire::ServerMessage message;
  message.mutable_death()->set_id(world::HandleTable::short_id(victim.id));
  if (killer != nullptr) message.mutable_death()->set_killer(world::HandleTable::short_id(killer->id));
  audience_.send_in_view_of(population_.position_of(victim), message);
}

void Deaths::lay_low(Player& player) const {
  population_.columns().hp[player.row] = 0;
  stats_.of(player).statuses.clear_and_dispose(memory::Release());
  // Long enough for the killer's script to see whom it killed.
  stats_.of(player).fights_until = zone_.now + Ticks{2};
  interruptions_.interrupt(player);
  stats_.settle(player);
  saves_.mark_unsaved(player);
}

void Deaths::mourn(Npc& dead, Player* killer, std::uint8_t hops) const {
  if (!dead.retired) population_.retire(dead);
  std::span<Player* const> sharers;
  if (killer != nullptr) sharers = groups_.companions(*killer, population_.position_of(dead));
  slain.raise(dead, sharers);
  const Value name(dead.name);
  scheduler_.raise_next_tick(
      population_.character(mourners_[dead].who),
      {mourners_[dead].event.view(), killer == nullptr ? ObjectId::none : killer->id, {&name, 1}}, hops);
}

void Deaths::bring_back(Player& player, std::int64_t hp, script::Journal& journal) const {
  std::vector<world::Marks>& marks = population_.columns().marks;
  journal.on_undo([&marks, row = player.row] { marks[row].dead = true; });
  marks[player.row].dead = false;
  std::ignore = stats_.put(player, world::StatId::hp, std::max<std::int64_t>(hp, 1), journal);
  journal.on_commit([this, &player] { saves_.mark_unsaved(player); });
}

void Deaths::credit(Character& killer, Character& victim, std::uint8_t hops) const {
  const auto tell = [&](Character* sharer, std::size_t sharers) {
    const std::array arguments{Value(victim.id), Value(static_cast<std::int64_t>(sharers))};
    const Task* task = scheduler_.raise_next_tick(sharer, {"kill", ObjectId::none, arguments}, hops);
    if (Npc* npc = as<Npc>(&victim); npc != nullptr && task != nullptr)
      npc->readable_until = std::max(npc->readable_until, zone_.after(body_readable));
  };
  if (killer.kind != world::Kind::player) tell(&killer, 1);
  Player* player = as<Player>(&population_.principal_of(killer));
  if (player == nullptr) return;
  const std::vector<Player*>& sharers = groups_.companions(*player, population_.position_of(victim));
  for (Player* each : sharers) tell(each, sharers.size());
}

void Deaths::die(Character& victim, Character* killer, std::uint8_t hops) const {
  world::Marks& marks = population_.columns().marks[victim.row];
  if (marks.dead) return;
  marks.dead = true;
  if (killer == &victim) killer = nullptr;
  movement_.halt(victim);
  died.raise(victim);
  announce_death(victim, killer);

  Npc* npc = as<Npc>(&victim);
  Player* slayer = killer == nullptr ? nullptr : as<Player>(&population_.principal_of(*killer));
  const Value killer_or_zero = killer == nullptr ? Value() : Value(killer->id);
  const ObjectId player = npc != nullptr && slayer != nullptr ? slayer->id : ObjectId::none;
  if (Task* task = scheduler_.raise_next_tick(&victim, {"death", player, {&killer_or_zero, 1}}, hops))
    task->is_last_words = npc != nullptr;
  npc != nullptr ? mourn(*npc, slayer, hops) : lay_low(static_cast<Player&>(victim));

  if (killer != nullptr) credit(*killer, victim, hops);
}

void Deaths::respawn(Player& player) const {
  if (!population_.marks_of(player).dead) throw Refusal("not_dead", phrase("You are alive."));
  if (Scheduler::handler_of(&player, "respawn") != nullptr) {
    if (scheduler_.raise(&player, {"respawn"}) == nullptr) throw Refusal::busy();
    return;
  }
  script::Journal journal;
  bring_back(player, stats_.value(player, world::StatId::max_hp), journal);
  journal.commit();
  travel_.send(player, zone_.content().start);
}

}  // namespace passerby::sim
