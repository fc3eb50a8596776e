#include "sim/events/crossings.hpp"

#include "sim/systems.hpp"
#include "world/leg.hpp"

namespace passerby::sim {
namespace {

/// Gives the portal that ends the leg early, if one does.
const Portal* follow_leg(Systems& systems, Player& player, Vec from, Vec to) {
  // It differs after a teleport.
  if (player.areas_checked_at != from) systems.presence.cross_areas(player, from);
  if (from == to) return nullptr;
  const ZoneMap& map = systems.zone.map();
  const bool can_travel = !player.leaving && !systems.population.marks_of(player).dead;
  const std::span<const Portal> portals = can_travel ? map.portals : std::span<const Portal>();
  world::Leg leg(from, to);
  for (const std::size_t index : systems.placements.areas()) leg.cut_at(map.placements[index].outline);
  for (const Portal& portal : portals) leg.cut_at(portal.area);
  for (const Vec stop : std::move(leg).stops()) {
    systems.presence.cross_areas(player, stop);
    for (const Portal& portal : portals) {
      if (portal.area.contains(stop) && !portal.area.contains(from)) return &portal;
    }
    from = stop;
  }
  player.areas_checked_at = to;
  return nullptr;
}

}  // namespace

void cross_areas_and_portals(Systems& systems) {
  if (systems.placements.areas().empty() && systems.zone.map().portals.empty()) return;
  world::Columns& columns = systems.population.columns();
  systems.population.for_each_player([&](world::Row row) {
    Player& player = systems.population.player_at(row);
    const Portal* portal = nullptr;
    columns.for_each_leg(row, [&](Vec from, Vec to) {
      if (portal == nullptr) portal = follow_leg(systems, player, from, to);
    });
    if (portal == nullptr) return;
    columns.position[row] = *player.areas_checked_at;
    systems.travel.send(player, portal->destination);
    systems.presence.cross_areas(player, columns.position[row]);
  });
}

}  // namespace passerby::sim
