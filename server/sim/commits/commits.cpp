#include "sim/commits/commits.hpp"

#include "protocol/framing.hpp"
#include "sim/stats/standing_records.hpp"

namespace passerby::sim {
namespace {

// With a second for the store, these keep a stored position less than 10 s old.
constexpr std::chrono::seconds save_interval{8};
constexpr std::chrono::seconds round_interval{1};

}  // namespace

records::Character Commits::record_of(const Player& player) const {
  records::Character record = *player.record;
  store_standing(player, zone_, population_, record);
  if (!zone_.is_instance())
    *record.mutable_place() = to_record({zone_.name, population_.position_of(player)});
  record.set_was_in_instance(zone_.is_instance() && !player.exit);
  player.allowances.store(zone_, record);
  return record;
}

void Commits::mark_unsaved(Player& player) {
  player.awaited_commit = committer_.next_number();
  include(player);
}

void Commits::include(Player& player) {
  if (!std::exchange(player.unsaved, true)) unsaved_.push_back(player.id);
}

void Commits::tell_once_stored(const Player& player, wire::ServerMessage message) {
  const std::pair key(player.id, message.body_case());
  if (!message.has_mail_sent()) for_next_commit_.erase(key);
  for_next_commit_.emplace(key, Confirmation{player.connection, std::move(message)});
  committer_.touch();
}

void Commits::tell_state(Player& player, const wire::ServerMessage& message) {
  if (!is_unconfirmed(player)) return mail_.send(player.mailbox, message);
  Confirmations& due =
      player.awaited_commit == committer_.next_number() ? for_next_commit_ : for_last_commit_;
  const std::pair key(player.id, message.body_case());
  due.erase(key);
  due.emplace(key, Confirmation{player.connection, message});
}

bool Commits::has_yet_to_tell(const Player& player, wire::ServerMessage::BodyCase kind) const {
  return for_next_commit_.contains({player.id, kind}) || for_last_commit_.contains({player.id, kind});
}

void Commits::acknowledge(std::uint64_t number) {
  if (!committer_.acknowledge(number)) return;
  for (const auto& [key, confirmation] : std::exchange(for_last_commit_, {})) {
    const wire::ServerMessage& message = confirmation.message;
    if (auto* player = as<Player>(population_.find(key.first))) {
      mail_.send(player->mailbox, message);
    } else if (message.has_trade() || message.has_mail_sent()) {
      // The next zone tells a traveller what they hold, but only this one knows what became of a trade or a
      // letter.
      zone_.output.packets.add_message(confirmation.connection, message);
    }
  }
}

void Commits::cut(bool closing) {
  if (closing || zone_.now >= next_round_) {
    next_round_ = zone_.after(round_interval);
    include_those_who_moved(closing);
  }
  for (const ObjectId id : unsaved_) {
    // One who has left was saved on the way out, into this same commit.
    Player* player = as<Player>(population_.find(id));
    if (player == nullptr) continue;
    player->unsaved = false;
    player->saved = {population_.position_of(*player), player->standing_version};
    player->next_save = zone_.after(save_interval);
    committer_.save(record_of(*player));
  }
  unsaved_.clear();
  if (closing) committer_.touch();
  zone_.output.commit = committer_.cut(zone_.now);
  if (zone_.output.commit) for_last_commit_ = std::exchange(for_next_commit_, {});
}

void Commits::include_those_who_moved(bool everyone) {
  const world::Columns& columns = population_.columns();
  population_.for_each_player([&](world::Row row) {
    Player& player = population_.player_at(row);
    const bool counts_down = !player.standing.statuses.empty() || !player.standing.cooldowns.empty();
    const bool changed =
        counts_down || player.saved != Player::Saved{columns.position[row], player.standing_version};
    if (changed && (everyone || zone_.now >= player.next_save)) include(player);
  });
}

}  // namespace passerby::sim
