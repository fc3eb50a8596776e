// The objects' part of a zone's state hash: every field that a later tick reads.
#include "base/state_hash.hpp"
#include "sim/objects/population.hpp"

namespace passerby::sim {
namespace {

void hash_values(std::span<const script::Value> values, StateHash& hash) {
  for (const script::Value& value : values) value.add_to(hash);
}

void hash_scripts(const Character& character, StateHash& hash) {
  hash_values(character.variables, hash);
  for (const Task& task : character.tasks) {
    const script::Fiber& fiber = task.fiber;
    hash.add(task.due, task.player, task.instigator, task.guest.view(), task.hops, task.is_woken,
             task.is_asleep, task.fulfilled, task.is_superseded, task.subject, fiber.next, fiber.comparison,
             fiber.resuming, task.has_kept_room);
    hash_values(fiber.variables, hash);
    for (const script::Frame* frame = fiber.frame.get(); frame != nullptr; frame = frame->outer.get()) {
      hash.add(frame->call);
      hash_values(frame->saved, hash);
    }
  }
  for (const Timer& timer : character.timers) {
    hash.add(timer.event.view(), timer.guest.view(), timer.due, timer.interval.count);
    hash_values(timer.arguments, hash);
  }
}

void hash_motion(const Motion& motion, StateHash& hash) {
  hash.add(motion.mode, motion.refusals, motion.speed.percent, motion.direction, motion.goal,
           motion.next_corner, motion.stopover);
  for (const Tile corner : motion.corners) hash.add(corner);
}

void hash_fighting(const Character& character, StateHash& hash) {
  const Standing& standing = character.standing;
  hash.add(standing.team.view(), standing.fights_until, standing.thresholds, character.due);
  for (const StatSlot& slot : slots_of(character)) hash.add(slot);
  for (const Status& status : standing.statuses) {
    hash.add(status.definition->key, status.stacks, status.ends, status.next_pulse, status.source,
             status.source_character);
  }
  for (const Cooldown& cooldown : standing.cooldowns) hash.add(cooldown.name.view(), cooldown.due);
  for (const Barrage& barrage : character.barrages) {
    const Pattern& pattern = barrage.pattern;
    hash.add(barrage.projectile.view(), barrage.due, barrage.interval.count, barrage.turn.millidegrees,
             pattern.target, pattern.angle.millidegrees, pattern.count, pattern.arc.millidegrees);
  }
}

void hash_npc(const Npc& npc, StateHash& hash) {
  hash.add(npc.role, npc.is_placed, npc.readable_until, npc.spawn_area, npc.mourner,
           npc.mourners_event.view(), npc.mind.home, npc.mind.next_stop);
  if (npc.breed != nullptr) hash.add(npc.breed->key);
  if (npc.personality != nullptr) hash.add(npc.personality->name);
  for (const Grudge& grudge : npc.mind.grudges) hash.add(grudge.foe, grudge.threat);
  for (const Sighted& sighted : npc.mind.in_sight) hash.add(sighted.who, sighted.is_enemy);
}

void hash_player(const Player& player, StateHash& hash) {
  hash.add(player.record->SerializeAsString(), player.connection, player.epoch, player.admission);
  hash.add(player.wants_view, player.next_view, player.unsaved, player.awaited_commit, player.next_save,
           player.holdings_version, player.lingers_until, player.bounces.count, player.bounces.last);
  hash.add(player.assault.foe, player.assault.chases, player.last_loot, player.clerk, player.invited,
           player.inviter);
  hash.add(player.areas_checked_at, player.doorstep, player.doorstep_until);
  const Conversation& talk = player.conversation;
  hash.add(talk.task != nullptr, talk.queue.size(), talk.is_talk, talk.prompt, talk.wants, talk.least,
           talk.most, talk.deadline, talk.answer, talk.typed, talk.held_target);
  if (player.shop != nullptr) hash.add(player.shop->key);
  if (player.ties) hash.add(player.ties->affiliation.SerializeAsString());
  player.allowances.add_to(hash);
  player.view_fill.add_to(hash);
}

void hash_pile(const GroundItem& pile, StateHash& hash) {
  hash.add(pile.item.view(), pile.count, pile.due, pile.pile, pile.dropped_by, pile.origin.view(),
           pile.reserved_until, pile.reserved_for, pile.reserved_party);
}

}  // namespace

void Population::add_to(StateHash& hash) const {
  const world::Columns& all = columns();
  for (world::Row row = 0; row < all.size(); ++row) {
    const world::ObjectHead* object = all.object[row];
    const world::Marks marks = all.marks[row];
    hash.add(object->id, object->kind, object->name.view(), object->program);
    hash.add(all.position[row], all.velocity[row], all.coasting[row], all.hp[row], all.sight[row]);
    hash.add(bool{marks.retired}, bool{marks.hidden}, bool{marks.dead}, bool{marks.stirred},
             bool{marks.had_stirred}, bool{marks.owes_look}, bool{marks.has_company});
    if (const auto* character = as<Character>(object)) {
      hash_scripts(*character, hash);
      hash_motion(character->motion, hash);
      hash_fighting(*character, hash);
    }
    if (const auto* npc = as<Npc>(object)) hash_npc(*npc, hash);
    if (const auto* player = as<Player>(object)) hash_player(*player, hash);
    if (const auto* pile = as<GroundItem>(object)) hash_pile(*pile, hash);
  }
}

}  // namespace passerby::sim
