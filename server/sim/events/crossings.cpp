#include "sim/events/crossings.hpp"

#include <utility>

#include "sim/systems.hpp"
#include "world/leg.hpp"

namespace passerby::sim {
namespace {

/// One player's way through the areas and portals on this tick's walk.
class Traversal {
 public:
  Traversal(Systems& systems, Player& player) : systems_(systems), player_(player) {}

  void follow_leg(Vec from, Vec to) {
    if (is_over_) return;
    // It differs after a teleport.
    if (player_.areas_checked_at != from) has_raised_ |= systems_.presence.cross_areas(player_, from);
    if (from == to) return;
    const ZoneMap& map = systems_.zone.map();
    const std::span<const Portal> portals = can_travel() ? map.portals : std::span<const Portal>();
    world::Leg leg(from, to);
    for (const std::size_t index : systems_.placements.areas()) leg.cut_at(map.placements[index].outline);
    for (const Portal& portal : portals) leg.cut_at(portal.area);
    for (const Vec stop : std::move(leg).stops()) {
      if (has_raised_) run_handlers();
      if (is_over_) return;
      has_raised_ = systems_.presence.cross_areas(player_, stop);
      for (const Portal& portal : portals) {
        if (portal.area.contains(stop) && !portal.area.contains(from)) return go_through(portal);
      }
      from = stop;
    }
    player_.areas_checked_at = to;
  }

 private:
  [[nodiscard]] bool can_travel() const {
    return !player_.leaving && !systems_.population.marks_of(player_).dead;
  }

  /// A slower player would still be at the last stop when they run, so they may end the walk there.
  void run_handlers() {
    const auto epoch = player_.epoch;
    const bool could_travel = can_travel();
    systems_.scheduler.run_ready();
    if (player_.epoch != epoch) {
      // A teleport.
      is_over_ = true;
    } else if (could_travel && !can_travel()) {
      end_at_last_stop();
    }
  }

  void go_through(const Portal& portal) {
    end_at_last_stop();
    systems_.travel.send(player_, portal.destination);
    systems_.presence.cross_areas(player_, systems_.population.position_of(player_));
  }

  void end_at_last_stop() {
    is_over_ = true;
    systems_.movement.halt(player_);
    systems_.population.columns().position[player_.row] = *player_.areas_checked_at;
  }

  Systems& systems_;
  Player& player_;
  /// The last stop raised events, whose handlers have yet to run.
  bool has_raised_ = false;
  bool is_over_ = false;
};

}  // namespace

void cross_areas_and_portals(Systems& systems) {
  if (systems.placements.areas().empty() && systems.zone.map().portals.empty()) return;
  const world::Columns& columns = systems.population.columns();
  systems.population.for_each_player([&](world::Row row) {
    Traversal traversal(systems, systems.population.player_at(row));
    columns.for_each_leg(row, [&](Vec from, Vec to) { traversal.follow_leg(from, to); });
  });
}

}  // namespace passerby::sim
