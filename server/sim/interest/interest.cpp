#include "sim/interest/interest.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>

#include "protocol/framing.hpp"

namespace passerby::sim {
namespace {

using Event = RecordCache::Event;

/// An event's bit is also its number as `was visible + 2 * is visible`.
constexpr std::uint8_t bit(Event event) {
  return static_cast<std::uint8_t>(2U << static_cast<unsigned>(event));
}

constexpr std::uint8_t leaving = bit(Event::leave);
constexpr std::uint8_t present = bit(Event::enter) | bit(Event::update);

/// Stand-ins for the position of what does not exist. They are far from all else, and from each other.
constexpr Vec nowhere{1'000'000'000, 0};
constexpr Vec blind{-1'000'000'000, 0};

/// A longer move is a jump, which the search round each viewer is not widened for.
constexpr Millitiles longest_step = 2 * one_tile;

Millitiles step_between(Vec from, Vec to) {
  return std::max(std::abs(to.x - from.x), std::abs(to.y - from.y));
}

}  // namespace

Interest::Interest(ZoneContext& zone, const Population& population, const Stats& stats, Mail& mail)
    : zone_(zone),
      population_(population),
      columns_(population.columns()),
      mail_(mail),
      grid_(zone.terrain().area()),
      cache_(zone, columns_, stats),
      last_radius_(zone.rules.view_radius) {}

void Interest::on_reload() {
  cache_.forget_looks();
  grid_ = world::SpatialGrid<Sighting>(zone_.terrain().area());
}

void Interest::publish() {
  if (population_.player_count() > 0) {
    fill_grid();
    index_grid();
    cache_.begin_tick();
    // In the grid's order, so that one viewer's surroundings are still in the cache for the next.
    for (std::size_t index = 0; index < viewers_.size(); ++index) {
      constexpr std::size_t ahead = 4;
      if (index + ahead < viewers_.size())
        __builtin_prefetch(&population_.player_at(viewers_[index + ahead]->row).mailbox);
      Player& player = population_.player_at(viewers_[index]->row);
      zone_.output.packets.add(player.connection,
                               [&](std::string& out) { write_packet(*viewers_[index], player, out); });
    }
  } else {
    cache_.forget_looks();
  }
  mail_.clear();
  last_radius_ = zone_.rules.view_radius;
}

void Interest::fill_grid() {
  Millitiles longest = 0;
  grid_.fill([&](const auto& add) {
    for (world::Row row = 0; row < columns_.size(); ++row) {
      const world::Marks marks = columns_.marks[row];
      const Vec last = columns_.last_position[row];
      const Vec position = columns_.position[row];
      const Vec velocity = columns_.last_velocity[row];
      const bool as_foreseen =
          position == last + velocity && columns_.velocity[row] == velocity && !marks.restyled;
      Sighting sighting{.filed = position,
                        .before = marks.unseen ? nowhere : last,
                        .now = marks.is_visible() ? position : nowhere,
                        .row = row,
                        .events = as_foreseen ? bit(Event::enter) : present,
                        .is_viewer = columns_.kind[row] == world::Kind::player};
      const Millitiles step = step_between(last, position);
      if (step > longest_step) {
        // Filed twice: it leaves from where it was, and is present where it is.
        add(last, Sighting{last, sighting.before, sighting.now, row, leaving, false});
      } else {
        longest = std::max(longest, step);
        sighting.events |= leaving;
      }
      add(position, sighting);
    }
  });
  drift_ = 3 * longest;
}

void Interest::index_grid() {
  const std::span<const Sighting> sightings = grid_.entries();
  sieve_.resize(sightings.size());
  viewers_.clear();
  for (const Sighting& sighting : sightings) {
    const bool is_quiet = sighting.events == (bit(Event::enter) | leaving) && sighting.before != nowhere &&
                          sighting.now != nowhere;
    sieve_.set(&sighting - sightings.data(), sighting.filed, !is_quiet);
    if (sighting.is_viewer) viewers_.push_back(&sighting);
  }
}

void Interest::write_packet(const Sighting& sighting, Player& player, std::string& out) {
  mail_.collect(player.mailbox, out);
  if (sighting.now == nowhere) return;

  const Vec before =
      std::exchange(player.view_is_new, false) || sighting.before == nowhere ? blind : sighting.before;
  const bool jumped = (sighting.events & leaving) == 0;
  changes_.clear();
  if (jumped) collect_changes(before, sighting.now, before, leaving);
  collect_changes(before, sighting.now, sighting.now, jumped ? present : present | leaving);
  if (!changes_.empty()) wire::snapshot::append_frame(out, zone_.tick_on_wire(), changes_);

  if (player.wants_view && zone_.now >= player.next_view) {
    player.wants_view = false;
    player.next_view = zone_.after(std::chrono::seconds(1));
    write_view(sighting.now, out);
  }
}

void Interest::collect_changes(Vec before, Vec now, Vec around, Events wanted) {
  const Millitiles radius = zone_.rules.view_radius;
  const auto [least, most] = std::minmax(radius, last_radius_);
  const bool has_walked = before != blind && wanted == (present | leaving);
  const Sieve::Ring ring{around, has_walked ? least - drift_ : 0, most + drift_};
  const auto compare = [&](std::uint32_t index) {
    const Sighting& other = grid_.entries()[index];
    const unsigned was_visible = within(before, other.before, last_radius_) ? 1 : 0;
    const unsigned is_visible = within(now, other.now, radius) ? 2 : 0;
    const unsigned event = (1U << (was_visible + is_visible)) & other.events & wanted;
    if (event != 0) cache_.append(changes_, other.row, static_cast<Event>(std::countr_zero(event) - 1));
  };
  grid_.visit_stretches(around, ring.outer, [&](std::uint32_t begin, std::uint32_t end) {
    sieve_.pick(ring, begin, end, compare);
  });
}

/// From the columns alone, and so a check on all the snapshots before it.
void Interest::write_view(Vec position, std::string& out) const {
  wire::ServerMessage message;
  wire::View& view = *message.mutable_view();
  view.set_tick(zone_.tick_on_wire());
  for (world::Row row = 0; row < columns_.size(); ++row) {
    if (within(position, columns_.position[row], zone_.rules.view_radius) &&
        columns_.marks[row].is_visible()) {
      cache_.describe(row, zone_.rules.rate.per_second, *view.add_objects());
    }
  }
  wire::append_frame(out, message);
}

}  // namespace passerby::sim
