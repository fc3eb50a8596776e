#include "sim/features/projectiles/targets.hpp"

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

Targets::Targets(const ZoneContext& zone, const Population& population, const Teams& teams)
    : zone_(zone),
      population_(population),
      teams_(teams),
      grid_(zone.terrain().extent(), cell_bits_for(zone.terrain().extent())) {}

void Targets::on_reload() {
  grid_ = world::SpatialGrid<Track>(zone_.terrain().extent(), cell_bits_for(zone_.terrain().extent()));
  gathered_.reset();
}

void Targets::gather() {
  const world::Columns& columns = population_.columns();
  longest_step_ = 0;
  grid_.fill([&](const auto& add) {
    for (world::Row row = 0; row < columns.size(); ++row) {
      if (columns.marks[row].is_in_play()) add_tracks_of(row, add);
    }
  });
  const std::span<const Track> tracks = grid_.entries();
  next_side_.resize(tracks.size());
  for (auto next = static_cast<std::uint32_t>(tracks.size()); next > 0; --next) {
    const bool is_same = next < tracks.size() && tracks[next].side == tracks[next - 1].side;
    next_side_[next - 1] = is_same ? next_side_[next] : next;
  }
  gathered_ = zone_.now;
}

template <class Visitor>
void Targets::visit_strangers(const Character& shooter, Vec centre, Millitiles radius, const Visitor& visit) {
  const std::uint64_t own = teams_.side_of(shooter);
  bool goes_on = true;
  std::size_t steps = 0;
  grid_.visit_stretches(centre, radius, [&](std::uint32_t next, std::uint32_t end) {
    for (++steps; next < end && goes_on; ++steps) {
      const Track& track = grid_.entries()[next];
      if (own != 0 && track.side == own) {
        next = next_side_[next];
      } else {
        goes_on = visit(track);
        ++next;
      }
    }
  });
  work_ += steps;
}

std::size_t Targets::strangers_around(const Character& shooter, Vec centre, Millitiles radius) {
  if (!gathered_ || *gathered_ + Ticks{1} < zone_.now) gather();
  std::size_t count = 0;
  visit_strangers(shooter, centre, radius, [&](const Track& /*track*/) { return ++count > 0; });
  return count;
}

template <class Adder>
void Targets::add_tracks_of(world::Row row, const Adder& add) {
  const world::Columns& columns = population_.columns();
  auto* character = static_cast<Character*>(columns.object[row]);
  const auto add_track = [&](Vec from, Vec step, std::int64_t begins, std::int64_t ends) {
    longest_step_ = std::max(longest_step_, longer_side(step));
    add(from, Track{from, step, static_cast<std::int32_t>(begins), static_cast<std::int32_t>(ends), character,
                    teams_.side_of(*character)});
  };
  std::int64_t length = 0;
  if (columns.marks[row].turned)
    columns.for_each_leg(row, [&](Vec from, Vec to) { length += distance(from, to); });
  std::int64_t walked = 0;
  columns.for_each_leg(row, [&](Vec from, Vec to) {
    if (length == 0) return add_track(from, to - from, 0, whole);
    const std::int64_t begins = walked * whole / length;
    walked += distance(from, to);
    const std::int64_t ends = walked * whole / length;
    if (ends == begins) return;
    // As if it had kept to this leg's line for the whole tick.
    const Vec step = part_of(to - from, whole, ends - begins);
    add_track(from - part_of(step, begins, whole), step, begins, ends);
  });
}

std::optional<Targets::Contact> Targets::first_hit(const Character& shooter, Vec from, Vec step,
                                                   Millitiles radius, std::int64_t until) {
  std::optional<Contact> first;
  const Vec middle = from + Vec{step.x / 2, step.y / 2};
  const Millitiles reach = longer_side(step) / 2 + 1 + radius + longest_step_;
  visit_strangers(shooter, middle, reach, [&](const Track& track) {
    if (longer_side(track.from - middle) > reach || track.begins > until) return true;
    // As the character sees it, the projectile flies along one straight line.
    const Vec gap = from - track.from;
    const Vec drift = step - track.step;
    const std::int64_t nearest =
        std::clamp<std::int64_t>(drift == Vec{} ? 0 : -dot(gap, drift) * whole / dot(drift, drift),
                                 track.begins, std::min<std::int64_t>(track.ends, until));
    if ((first && nearest >= first->when) || !within(gap + part_of(drift, nearest, whole), {}, radius))
      return true;
    work_ += 4;
    if (teams_.is_enemy(shooter, *track.character) &&
        zone_.terrain().has_sight(from + part_of(step, nearest, whole),
                                  track.from + part_of(track.step, nearest, whole)))
      first = {track.character, nearest};
    return !first || first->when > 0;
  });
  return first;
}

}  // namespace passerby::sim
