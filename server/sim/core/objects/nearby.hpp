#pragma once

#include <ranges>

#include "sim/core/objects/population.hpp"
#include "world/spatial_grid.hpp"

namespace passerby::sim {

/// Answers "what is near this point?". Each of its grids is filled only in a tick that asks.
/// The visitors are called as `visit(object, position)`, and the work done is returned, in script
/// instructions.
class Nearby {
 public:
  Nearby(const ZoneContext& zone, const Population& population)
      : zone_(zone),
        population_(population),
        players_(zone.terrain().extent()),
        things_(zone.terrain().extent()) {}

  /// To be called when objects may have gone or moved, or players have come.
  void forget() { has_players_ = has_things_ = false; }
  void on_reload();

  template <class Visitor>
  std::size_t visit_players(Vec centre, Millitiles radius, const Visitor& visit) {
    fill_players();
    return search(players_, centre, radius, visit);
  }

  /// Quicker than a visit, and wrong only in saying yes.
  [[nodiscard]] bool may_have_players(Vec centre, Millitiles radius) {
    fill_players();
    return players_.has_any_around(centre, radius);
  }

  [[nodiscard]] auto all_players() {
    fill_players();
    return players_.entries() | std::views::transform(&Entry<Player>::object);
  }

  /// The NPCs and items that players can see.
  template <class Visitor>
  std::size_t visit_things(Vec centre, Millitiles radius, const Visitor& visit) {
    fill_things();
    const world::Columns& columns = population_.columns();
    const auto visit_if_there = [&](world::ObjectHead& thing, Vec /*when_filled*/) {
      const Vec position = columns.position[thing.row];
      if (columns.marks[thing.row].is_visible() && within(centre, position, radius)) visit(thing, position);
    };
    // Those that were made since have the last rows.
    for (world::Row row = rows_when_filled_; row < columns.size(); ++row) {
      if (columns.kind[row] != world::Kind::player) visit_if_there(*columns.object[row], {});
    }
    return (columns.size() - rows_when_filled_) / 8 + search(things_, centre, radius, visit_if_there);
  }

 private:
  template <class Object>
  struct Entry {
    Vec position;
    Object* object;
  };

  template <class Object>
  using Grid = world::SpatialGrid<Entry<Object>>;

  template <class Object, class Visitor>
  static std::size_t search(const Grid<Object>& grid, Vec centre, Millitiles radius, const Visitor& visit) {
    std::size_t work = static_cast<std::size_t>(std::min(radius / one_tile, 4096));
    grid.visit_around(centre, radius, [&](const Entry<Object>& entry) {
      ++work;
      if (within(centre, entry.position, radius)) visit(*entry.object, entry.position);
    });
    return work / 8;
  }

  void fill_players();
  void fill_things();

  const ZoneContext& zone_;
  const Population& population_;
  Grid<Player> players_;
  Grid<world::ObjectHead> things_;
  world::Row rows_when_filled_ = 0;
  bool has_players_ = false;
  bool has_things_ = false;
};

}  // namespace passerby::sim
