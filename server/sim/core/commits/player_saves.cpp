#include "sim/core/commits/player_saves.hpp"

#include "protocol/framing.hpp"

namespace passerby::sim {
namespace {

// With a second for the store, these keep a stored position less than 10 s old.
constexpr std::chrono::seconds save_interval{8};
constexpr std::chrono::seconds round_interval{1};

}  // namespace

records::Character PlayerSaves::record_of(Player& player) const {
  records::Character record = *player.record;
  hooks_.players.saving.raise(player, record);
  if (!zone_.id.is_instance())
    *record.mutable_place() = to_record({zone_.id.map, population_.position_of(player)});
  record.set_was_in_instance(zone_.id.is_instance() && !player.exit);
  player.allowances.store(zone_, record);
  return record;
}

void PlayerSaves::mark_unsaved(Player& player) {
  player.saving.awaited_commit = committer_.next_number();
  include(player);
}

void PlayerSaves::include(Player& player) {
  if (!std::exchange(player.saving.is_due, true)) unsaved_.push_back(player.id);
}

void PlayerSaves::tell_once_stored(const Player& player, wire::ServerMessage message, Subject subject) {
  const std::pair key(player.id, message.body_case());
  if (subject == Subject::state) for_next_commit_.erase(key);
  for_next_commit_.emplace(key, Confirmation{player.connection, std::move(message), subject});
  committer_.touch();
}

void PlayerSaves::tell_state(Player& player, const wire::ServerMessage& message) {
  if (!is_unconfirmed(player)) return send_buffer_.send(player.send_queue, message);
  Confirmations& due =
      player.saving.awaited_commit == committer_.next_number() ? for_next_commit_ : for_last_commit_;
  const std::pair key(player.id, message.body_case());
  due.erase(key);
  due.emplace(key, Confirmation{player.connection, message});
}

bool PlayerSaves::has_yet_to_tell(const Player& player, wire::ServerMessage::BodyCase kind) const {
  return for_next_commit_.contains({player.id, kind}) || for_last_commit_.contains({player.id, kind});
}

void PlayerSaves::acknowledge(std::uint64_t number) {
  if (!committer_.acknowledge(number)) return;
  for (const auto& [key, confirmation] : std::exchange(for_last_commit_, {})) {
    const wire::ServerMessage& message = confirmation.message;
    if (auto* player = as<Player>(population_.find(key.first))) {
      send_buffer_.send(player->send_queue, message);
    } else if (confirmation.subject == Subject::outcome) {
      zone_.output.packets.add_message(confirmation.connection, message);
    }
  }
}

void PlayerSaves::cut(bool closing) {
  if (closing || zone_.now >= next_round_) {
    next_round_ = zone_.after(round_interval);
    include_those_who_moved(closing);
  }
  for (const ObjectId id : unsaved_) {
    // One who has left was saved on the way out, into this same commit.
    Player* player = as<Player>(population_.find(id));
    if (player == nullptr) continue;
    player->saving.is_due = false;
    player->saving.position = population_.position_of(*player);
    player->saving.next = zone_.after(save_interval);
    committer_.save(record_of(*player));
  }
  unsaved_.clear();
  if (closing) committer_.touch();
  zone_.output.commit = committer_.cut(zone_.now);
  // A closing commit does not wait for the one before it, whose confirmations then wait for both.
  if (zone_.output.commit) for_last_commit_.merge(for_next_commit_);
}

void PlayerSaves::include_those_who_moved(bool everyone) {
  const world::Columns& columns = population_.columns();
  population_.for_each_player([&](world::Row row) {
    Player& player = population_.player_at(row);
    if (!everyone && zone_.now < player.saving.next) return;
    bool has_drifted = player.saving.position != columns.position[row];
    hooks_.players.drifting.raise(player, has_drifted);
    if (has_drifted) include(player);
  });
}

}  // namespace passerby::sim
