#include "sim/commits/commits.hpp"

namespace passerby::sim {
namespace {

// With a second for the store, these keep a stored position less than 10 s old.
constexpr std::chrono::seconds save_interval{8};
constexpr std::chrono::seconds round_interval{1};

}  // namespace

records::Character Commits::record_of(const Player& player) const {
  records::Character record;
  record.set_id(raw(player.character));
  record.set_account(raw(player.account));
  record.set_name(std::string(player.name.view()));
  record.set_hp(population_.columns().hp[player.row]);
  *record.mutable_place() = to_record({zone_.name, population_.position_of(player)});
  return record;
}

void Commits::cut(bool closing) {
  if (stored_ < last_cut_ && !closing) return;
  if (closing || zone_.now >= next_round_) {
    next_round_ = zone_.after(round_interval);
    save_players(closing);
  }
  if (next_.characters().empty() && next_.envelopes().empty()) return;
  next_.set_zone(zone_.name);
  next_.set_number(++last_cut_);
  zone_.output.commit = std::exchange(next_, {});
}

void Commits::save_players(bool everyone) {
  const world::Columns& columns = population_.columns();
  population_.for_each_player([&](world::Row row) {
    Player& player = population_.player_at(row);
    const Player::Saved state{columns.position[row], columns.hp[row]};
    if (player.saved == state || (zone_.now < player.next_save && !everyone)) return;
    player.saved = state;
    player.next_save = zone_.after(save_interval);
    *next_.add_characters() = record_of(player);
  });
}

}  // namespace passerby::sim
