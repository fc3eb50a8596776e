#include "sim/core/interest/dispatcher.hpp"

#include <algorithm>

#include "script/fault.hpp"

namespace passerby::sim {
namespace {

/// What a held message takes beyond its own bytes.
constexpr std::size_t bytes_of_holding = 64;

std::size_t room_taken_by(const wire::ServerMessage& message) {
  return message.ByteSizeLong() + bytes_of_holding;
}

}  // namespace

Source Dispatcher::prepare(Run& run, std::size_t bytes) const {
  Player* player = as<Player>(population_.find(run.task->player));
  if (held_bytes_.empty()) return player;
  for (const Player* each : concerned(*run.task, player)) {
    const auto held = each == nullptr ? held_bytes_.end() : held_bytes_.find(each->id);
    if (held != held_bytes_.end() && held->second + bytes > Overflow::most_personal_bytes)
      throw script::Fault("too many messages wait until {} can be saved", each->name.view());
  }
  return player;
}

std::array<Player*, 3> Dispatcher::concerned(const Task& task, Source source) const {
  return {source, as<Player>(population_.find(task.instigator)), as<Player>(population_.find(task.subject))};
}

Source Dispatcher::prepare_personal(Run& run, std::size_t bytes) const {
  Player& player = run.player();
  const std::size_t promised = player.send_queue.promised + bytes;
  if (overflow_.bytes_for(player) + promised > Overflow::most_personal_bytes)
    throw script::Fault("scripts send this player more than they can be sent: {} bytes may wait at most",
                        Overflow::most_personal_bytes);
  run.journal().assign(player.send_queue.promised, static_cast<std::uint32_t>(promised));
  return prepare(run, bytes);
}

void Dispatcher::send(Source source, Recipients recipients, const wire::ServerMessage& message,
                      const Glosses& glosses) {
  const Task& task = *scheduler_.current();
  const bool is_personal = recipients.kind == Recipients::Kind::player;
  if (auto* instigator = as<Player>(population_.find(task.instigator));
      instigator != nullptr && (!is_personal || instigator != source))
    instigator->allowances.charge_output(zone_, message.ByteSizeLong());
  // A player's own messages wait only for them, so that they keep their order.
  const auto awaited = [](const Player* each) {
    return each == nullptr ? CommitNumber{} : each->saving.awaited_commit;
  };
  dispatch(is_personal ? source : std::ranges::max(concerned(task, source), {}, awaited), recipients, message,
           glosses);
}

void Dispatcher::send_in_turn(Player& player, const wire::ServerMessage& message) {
  held_bytes_.contains(player.id) ? dispatch(&player, Recipients::player(), message)
                                  : deliver(&player, Recipients::player(), message);
}

void Dispatcher::dispatch(Source source, Recipients recipients, const wire::ServerMessage& message,
                          const Glosses& glosses) {
  if (source == nullptr || committer_.is_stored(source->saving.awaited_commit))
    return deliver(source, recipients, message, glosses);
  held_[source->saving.awaited_commit].push_back(
      {source->id, source->connection, recipients, message, glosses});
  held_bytes_[source->id] += room_taken_by(message);
}

void Dispatcher::release() {
  for (; !held_.empty() && committer_.is_stored(held_.begin()->first); held_.erase(held_.begin())) {
    for (const Held& held : held_.begin()->second) {
      if ((held_bytes_[held.player] -= room_taken_by(held.message)) == 0) held_bytes_.erase(held.player);
      Player* player = as<Player>(population_.find(held.player));
      if (player == nullptr && held.recipients.kind == Recipients::Kind::player) {
        // They have left, and this same commit is what lets the next zone welcome them.
        zone_.output.packets.add_message(held.connection, held.message);
      } else {
        deliver(player, held.recipients, held.message, held.glosses);
      }
    }
  }
}

void Dispatcher::deliver(Player* player, Recipients recipients, const wire::ServerMessage& message,
                         const Glosses& glosses) {
  switch (recipients.kind) {
    case Recipients::Kind::player: return audience_.send_to(*player, message, Overflow::Address::personal);
    case Recipients::Kind::view: return audience_.send_in_view_of(recipients.point, message, glosses);
    case Recipients::Kind::zone: return audience_.send_to_all(message, glosses);
    case Recipients::Kind::world:
      records::Envelope& envelope =
          zone_.output.envelopes.emplace_back(records::envelope_to(records::address::realm));
      envelope.set_announcement(message.notice().text());
      envelope.set_gloss(glosses.text);
  }
}

}  // namespace passerby::sim
