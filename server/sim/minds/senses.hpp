#pragma once

#include <utility>
#include <vector>

#include "sim/combat/sides.hpp"
#include "sim/scripting/scheduler.hpp"
#include "world/spatial_grid.hpp"

namespace passerby::sim {

/// Raises `see` and `lose_sight`, five times a second. An NPC looks only if it, or someone near it, has
/// stirred.
class Senses {
 public:
  Senses(ZoneContext& zone, Population& population, Scheduler& scheduler, const Sides& sides)
      : zone_(zone),
        population_(population),
        scheduler_(scheduler),
        sides_(sides),
        stirred_(zone.terrain().area()),
        everyone_(zone.terrain().area()) {}

  /// Right after movement.
  void look_around();
  void on_reload();

  /// How many times an NPC has looked, since the start.
  [[nodiscard]] std::int64_t looks() const { return looks_; }

 private:
  struct Figure {
    Vec position;
    world::Row row;
    std::uint64_t side;
  };

  using Grid = world::SpatialGrid<Figure>;

  void fill(Grid& grid, bool only_stirred);
  [[nodiscard]] bool has_cause_to_look(world::Row row) const;
  [[nodiscard]] bool notices(const Npc& watcher, const Character& other) const;
  void review_company(Npc& watcher);
  void find_newcomers(Npc& watcher);
  /// False if all that it sees are enemies.
  bool make_room(Npc& watcher);
  void raise(Npc& watcher, std::string_view event, ObjectId who);

  ZoneContext& zone_;
  Population& population_;
  Scheduler& scheduler_;
  const Sides& sides_;
  Grid stirred_;
  Grid everyone_;
  /// By squared distance.
  std::vector<std::pair<std::int64_t, world::Row>> newcomers_;
  Tick next_look_;
  Ground::Version ground_;
  std::int64_t looks_ = 0;
};

}  // namespace passerby::sim
