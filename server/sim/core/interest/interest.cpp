#include "sim/core/interest/interest.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>

#include "protocol/framing.hpp"

namespace passerby::sim {
namespace {

using News = RecordCache::News;

/// An event's bit is also its number as `was visible + 2 * is visible`.
constexpr std::uint8_t bit(News event) {
  return static_cast<std::uint8_t>(2U << static_cast<unsigned>(event));
}

constexpr std::uint8_t leaving = bit(News::leave);
constexpr std::uint8_t present = bit(News::enter) | bit(News::update);

/// Stand-ins for the position of what does not exist. They are far from all else, and from each other.
constexpr Vec nowhere{1'000'000'000, 0};
constexpr Vec blind{-1'000'000'000, 0};

/// A move beyond this is a jump, which the search round each viewer is not widened for.
constexpr Millitiles jump_threshold = 2 * one_tile;

Millitiles step_between(Vec from, Vec to) {
  return std::max(std::abs(to.x - from.x), std::abs(to.y - from.y));
}

}  // namespace

Interest::Interest(ZoneContext& zone, const Hooks& hooks, const Population& population,
                   SendBuffer& send_buffer)
    : zone_(zone),
      population_(population),
      columns_(population.columns()),
      send_buffer_(send_buffer),
      grid_(zone.terrain().extent()),
      cache_(zone, hooks, columns_),
      last_radius_(zone.rules.view_radius) {}

void Interest::on_reload() {
  cache_.forget_looks();
  grid_ = world::SpatialGrid<Sighting>(zone_.terrain().extent());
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
        __builtin_prefetch(&population_.player_at(viewers_[index + ahead]->row).send_queue);
      Player& player = population_.player_at(viewers_[index]->row);
      zone_.output.packets.add(player.connection,
                               [&](std::string& out) { return write_packet(*viewers_[index], player, out); });
    }
  } else {
    cache_.forget_looks();
  }
  send_buffer_.clear();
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
                        .events = as_foreseen ? bit(News::enter) : present,
                        .is_viewer = columns_.kind[row] == world::Kind::player};
      const Millitiles step = step_between(last, position);
      if (step > jump_threshold) {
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
    const bool is_quiet = sighting.events == (bit(News::enter) | leaving) && sighting.before != nowhere &&
                          sighting.now != nowhere;
    sieve_.set(&sighting - sightings.data(), sighting.filed, !is_quiet);
    if (sighting.is_viewer) viewers_.push_back(&sighting);
  }
}

bool Interest::write_packet(const Sighting& sighting, Player& player, std::string& out) {
  const bool has_messages = player.send_queue.bytes > 0;
  send_buffer_.collect(player.send_queue, out);
  if (sighting.now == nowhere) return false;

  const Vec before =
      std::exchange(player.view_is_new, false) || sighting.before == nowhere ? blind : sighting.before;
  cache_.write_in(player.language);
  player.view_fill.begin_tick();
  if (before == blind) player.view_fill.forget_all();
  collect_all_changes(sighting, before, player.view_fill);
  if (!changes_.empty()) wire::snapshot::append_frame(out, zone_.tick_on_wire(), changes_);

  if (player.wants_view && zone_.now >= player.next_view) {
    player.wants_view = false;
    player.next_view = zone_.after(std::chrono::seconds(1));
    write_view(sighting.now, player.view_fill, out);
    return false;
  }
  return !has_messages && before != blind && (sighting.events & bit(News::update)) == 0;
}

void Interest::collect_all_changes(const Sighting& viewer, Vec before, ViewFill& fill) {
  if (!fill.has_unshown()) {
    changes_.clear();
    std::size_t entering = 0;
    visit_changes(viewer, before, [&](world::Row row, News event) {
      const std::size_t bytes = cache_.append(changes_, row, event);
      entering += event == News::enter ? bytes : 0;
    });
    if (std::cmp_less_equal(entering, fill.credit())) return fill.spend(entering);
  }
  collect_changes_in_a_crowd(viewer, before, fill);
}

void Interest::collect_changes_in_a_crowd(const Sighting& viewer, Vec before, ViewFill& fill) {
  changes_.clear();
  visit_changes(viewer, before, [&](world::Row row, News event) {
    const ObjectId id = columns_.object[row]->id;
    if (event != News::enter) {
      if (!fill.is_unshown(id)) {
        cache_.append(changes_, row, event);
      } else if (event == News::leave) {
        fill.forget(id);
      }
    } else if (columns_.kind[row] == world::Kind::player) {
      // They are few, and no crowd of NPCs may hide them.
      cache_.append(changes_, row, event);
    } else if (fill.credit() > 0) {
      fill.spend(cache_.append(changes_, row, event));
    } else {
      fill.put_off(id);
    }
  });
  fill.show_more(
      [&](ObjectId id) { fill.spend(cache_.append(changes_, population_.find(id)->row, News::enter)); });
}

template <class Visitor>
void Interest::visit_changes(const Sighting& viewer, Vec before, const Visitor& visit) const {
  const bool jumped = (viewer.events & leaving) == 0;
  if (jumped) visit_changes_around(before, viewer.now, before, leaving, visit);
  visit_changes_around(before, viewer.now, viewer.now, jumped ? present : present | leaving, visit);
}

template <class Visitor>
void Interest::visit_changes_around(Vec before, Vec now, Vec around, Events wanted,
                                    const Visitor& visit) const {
  const Millitiles radius = zone_.rules.view_radius;
  const auto [least, most] = std::minmax(radius, last_radius_);
  const bool has_walked = before != blind && wanted == (present | leaving);
  const Sieve::Ring ring{around, has_walked ? least - drift_ : 0, most + drift_};
  const auto compare = [&](std::uint32_t index) {
    const Sighting& other = grid_.entries()[index];
    const unsigned was_visible = within(before, other.before, last_radius_) ? 1 : 0;
    const unsigned is_visible = within(now, other.now, radius) ? 2 : 0;
    const unsigned event = (1U << (was_visible + is_visible)) & other.events & wanted;
    if (event != 0) visit(other.row, static_cast<News>(std::countr_zero(event) - 1));
  };
  grid_.visit_stretches(around, ring.outer, [&](std::uint32_t begin, std::uint32_t end) {
    sieve_.pick(ring, begin, end, compare);
  });
}

/// From the columns alone, and so a check on all the snapshots before it.
void Interest::write_view(Vec position, const ViewFill& fill, std::string& out) const {
  wire::ServerMessage message;
  wire::View& view = *message.mutable_view();
  view.set_tick(zone_.tick_on_wire());
  for (world::Row row = 0; row < columns_.size(); ++row) {
    if (within(position, columns_.position[row], zone_.rules.view_radius) &&
        columns_.marks[row].is_visible() && !fill.is_unshown(columns_.object[row]->id)) {
      cache_.describe(row, zone_.rules.rate.per_second, *view.add_objects());
    }
  }
  wire::append_frame(out, message);
}

}  // namespace passerby::sim
