#include <utility>

#include "sim/core/blueprint.hpp"
#include "sim/core/players/travel.hpp"
#include "sim/features/presence/presence.hpp"
#include "world/leg.hpp"

namespace passerby::sim {
namespace {

/// Leads each player through the areas and the portals that they have walked over.
struct Crossings {
  const ZoneContext& zone;
  Population& population;
  Scheduler& scheduler;
  Travel& travel;
  Movement& movement;
  const Placements& placements;
  Presence& presence;

  void plug_into(Hooks& hooks) const { hooks.phases.crossings.subscribe(this, &Crossings::cross_all); }
  void cross_all() const;
};

/// One player's way through the areas and portals on this tick's walk.
class Traversal {
 public:
  Traversal(const Crossings& parts, Player& player) : parts_(parts), player_(player) {}

  void follow_leg(Vec from, Vec to) {
    if (is_over_) return;
    // It differs after a teleport.
    if (parts_.presence.checked_at(player_) != from)
      has_raised_ |= parts_.presence.cross_areas(player_, from);
    if (from == to) return;
    const ZoneMap& map = parts_.zone.map();
    const std::span<const Portal> portals = can_travel() ? map.portals : std::span<const Portal>();
    world::Leg leg(from, to);
    for (const std::size_t index : parts_.placements.areas()) leg.cut_at(map.placements[index].outline);
    for (const Portal& portal : portals) leg.cut_at(portal.area);
    for (const Vec stop : std::move(leg).stops()) {
      if (has_raised_) run_handlers();
      if (is_over_) return;
      has_raised_ = parts_.presence.cross_areas(player_, stop);
      for (const Portal& portal : portals) {
        if (portal.area.contains(stop) && !portal.area.contains(from)) return go_through(portal);
      }
      from = stop;
    }
    parts_.presence.checked_at(player_) = to;
  }

 private:
  [[nodiscard]] bool can_travel() const {
    return !player_.leaving && !parts_.population.marks_of(player_).dead;
  }

  /// A slower player would still be at the last stop when they run, so they may end the walk there.
  void run_handlers() {
    const auto epoch = player_.epoch;
    const bool could_travel = can_travel();
    parts_.scheduler.run_ready();
    if (player_.epoch != epoch) {
      // A teleport.
      is_over_ = true;
    } else if (could_travel && !can_travel()) {
      end_at_last_stop();
    }
  }

  void go_through(const Portal& portal) {
    end_at_last_stop();
    parts_.travel.send(player_, portal.destination);
    parts_.presence.cross_areas(player_, parts_.population.position_of(player_));
  }

  void end_at_last_stop() {
    is_over_ = true;
    parts_.movement.halt(player_);
    parts_.population.columns().position[player_.row] = *parts_.presence.checked_at(player_);
  }

  const Crossings& parts_;
  Player& player_;
  /// The last stop raised events, whose handlers have yet to run.
  bool has_raised_ = false;
  bool is_over_ = false;
};

void Crossings::cross_all() const {
  if (placements.areas().empty() && zone.map().portals.empty()) return;
  population.for_each_player([&](world::Row row) {
    Traversal traversal(*this, population.player_at(row));
    population.columns().for_each_leg(row, [&](Vec from, Vec to) { traversal.follow_leg(from, to); });
  });
}

}  // namespace

void add_crossings(Blueprint& blueprint) {
  blueprint.add_zone_system<Crossings>();
}

}  // namespace passerby::sim
