#include "sim/core/objects/nearby.hpp"

namespace passerby::sim {

void Nearby::on_reload() {
  players_ = Grid<Player>(zone_.terrain().extent());
  things_ = Grid<world::ObjectHead>(zone_.terrain().extent());
  forget();
}

void Nearby::fill_players() {
  if (std::exchange(has_players_, true)) return;
  players_.fill([this](const auto& add) {
    population_.for_each_player([&](world::Row row) {
      const Vec position = population_.columns().position[row];
      add(position, {position, &population_.player_at(row)});
    });
  });
}

void Nearby::fill_things() {
  if (std::exchange(has_things_, true)) return;
  const world::Columns& columns = population_.columns();
  rows_when_filled_ = columns.size();
  things_.fill([&](const auto& add) {
    for (world::Row row = 0; row < columns.size(); ++row) {
      if (columns.kind[row] != world::Kind::player)
        add(columns.position[row], {columns.position[row], columns.object[row]});
    }
  });
}

}  // namespace passerby::sim
