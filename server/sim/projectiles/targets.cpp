#include "sim/projectiles/targets.hpp"

#include <algorithm>

namespace passerby::sim {
namespace {

/// Cells of about two tiles, unless the map is so large that clearing them would take the tick.
int cell_bits_for(TileArea area) {
  constexpr std::int64_t most_cells = 1 << 16;
  int bits = 11;
  while ((area.size() * one_tile * one_tile >> (2 * bits)) > most_cells) ++bits;
  return bits;
}

Millitiles longer_side(Vec step) {
  return std::max(std::abs(step.x), std::abs(step.y));
}

std::int64_t dot(Vec a, Vec b) {
  return std::int64_t{a.x} * b.x + std::int64_t{a.y} * b.y;
}

}  // namespace

Targets::Targets(const ZoneContext& zone, const Population& population, const Sides& sides)
    : zone_(zone),
      population_(population),
      sides_(sides),
      grid_(zone.terrain().area(), cell_bits_for(zone.terrain().area())) {}

void Targets::on_reload() {
  grid_ = world::SpatialGrid<Track>(zone_.terrain().area(), cell_bits_for(zone_.terrain().area()));
}

void Targets::gather() {
  const world::Columns& columns = population_.columns();
  longest_step_ = 0;
  grid_.fill([&](const auto& add) {
    for (world::Row row = 0; row < columns.size(); ++row) {
      if (!columns.marks[row].is_in_play()) continue;
      const Vec from = columns.marks[row].teleported ? columns.position[row] : columns.last_position[row];
      const Vec step = columns.position[row] - from;
      longest_step_ = std::max(longest_step_, longer_side(step));
      auto* character = static_cast<Character*>(columns.object[row]);
      add(from, Track{from, step, character, character->standing.side});
    }
  });
}

std::optional<Targets::Contact> Targets::first_hit(const Character& shooter, Vec from, Vec step,
                                                   Millitiles radius, std::int64_t until) const {
  std::optional<Contact> first;
  const Vec middle = from + Vec{step.x / 2, step.y / 2};
  const Millitiles reach = longer_side(step) / 2 + 1 + radius + longest_step_;
  grid_.visit_around(middle, reach, [&](const Track& track) {
    if ((track.side != 0 && track.side == shooter.standing.side) || longer_side(track.from - middle) > reach)
      return;
    // As the character sees it, the projectile flies along one straight line.
    const Vec gap = from - track.from;
    const Vec drift = step - track.step;
    const std::int64_t nearest =
        drift == Vec{} ? 0 : std::clamp<std::int64_t>(-dot(gap, drift) * whole / dot(drift, drift), 0, until);
    if ((first && nearest >= first->when) || !within(gap + part_of(drift, nearest, whole), {}, radius))
      return;
    if (sides_.is_enemy(shooter, *track.character) &&
        zone_.terrain().has_sight(from + part_of(step, nearest, whole),
                                  track.from + part_of(track.step, nearest, whole)))
      first = {track.character, nearest};
  });
  return first;
}

}  // namespace passerby::sim
