#pragma once

#include "sim/objects/population.hpp"
#include "world/spatial_grid.hpp"

namespace passerby::sim {

/// Answers "which players are near this point?". Its grid is filled only in a tick that asks.
class Nearby {
 public:
  Nearby(const ZoneContext& zone, const Population& population)
      : population_(population), grid_(zone.map.terrain.area()) {}

  /// To be called when players may have come, gone or moved.
  void forget() { is_current_ = false; }

  /// Calls `visit(player, position)` for each. Returns the work done, in script instructions.
  template <class Visitor>
  std::size_t visit_players(Vec centre, Millitiles radius, const Visitor& visit) {
    if (!std::exchange(is_current_, true)) fill();
    std::size_t work = static_cast<std::size_t>(std::min(radius / one_tile, 4096));
    grid_.visit_around(centre, radius, [&](const Entry& entry) {
      ++work;
      if (within(centre, entry.position, radius)) visit(*entry.player, entry.position);
    });
    return work / 8;
  }

 private:
  struct Entry {
    Vec position;
    Player* player;
  };

  void fill() {
    grid_.fill([this](const auto& add) {
      population_.for_each_player([&](world::Row row) {
        const Vec position = population_.columns().position[row];
        add(position, Entry{position, &population_.player_at(row)});
      });
    });
  }

  const Population& population_;
  world::SpatialGrid<Entry> grid_;
  bool is_current_ = false;
};

}  // namespace passerby::sim
