#include "sim/features/movement/movement.hpp"

#include <algorithm>
#include <cstdlib>

namespace passerby::sim {
namespace {

using Mode = Motion::Mode;

/// How far ahead steering is checked against walls, in ticks.
constexpr std::uint32_t steering_horizon = 16;
/// A steered stride that is longer meets walls in parts, so that it ends as near to one as a slow one would.
constexpr Millitiles longest_step = one_tile / 4;
/// A tile between two of the NPCs' looks.
constexpr Millitiles unhurried_per_second = 5 * one_tile;

/// How many whole steps stay short of covering `gap`, along one axis.
std::uint32_t steps_short_of(Millitiles gap, Millitiles step) {
  return step == 0 ? UINT32_MAX : static_cast<std::uint32_t>((std::abs(gap) - 1) / std::abs(step));
}

/// Where rows are shifted, rounding could take one who has slid along a wall into it. They first draw away.
Vec step_clear_of_walls(const world::Terrain& terrain, Vec from, Vec waypoint, Millitiles length) {
  const Vec step = scaled(waypoint - from, length);
  if (terrain.tiling().has_squares() || terrain.can_step(from, from + step)) return step;
  const Vec inwards = terrain.centre_of(terrain.tile_of(from)) - from;
  return within({}, inwards, length) ? inwards : scaled(inwards, length);
}

}  // namespace

Movement::Movement(ZoneContext& zone, Population& population, Scheduler& scheduler)
    : zone_(zone),
      population_(population),
      columns_(population.columns()),
      scheduler_(scheduler),
      router_(zone, population) {}

bool Movement::walk_to(Character& character, Tile goal) {
  Motion& motion = motions_[character];
  if (motion.goal == goal && (motion.mode == Mode::walking || motion.mode == Mode::searching)) return true;
  const Tile here = zone_.tile_of(columns_.position[character.row]);
  if (!zone_.terrain().connects(here, goal)) return false;

  halt(character);
  motion.goal = goal;
  plan(character);
  return true;
}

void Movement::steer(Character& character, Vec direction) {
  Motion& motion = motions_[character];
  if (motion.mode == Mode::steering && motion.direction == direction) return;
  halt(character);
  if (direction == Vec{}) return;
  motion.mode = Mode::steering;
  motion.direction = direction;
  look_ahead(character);
  // At a wall.
  if (columns_.velocity[character.row] == Vec{} && motion.speed.percent > 0) face(character, direction);
}

void Movement::halt(Character& character) {
  finish(character, false);
}

void Movement::keep_pace(Character& character) {
  if (motions_[character].mode == Mode::walking) aim_at_waypoint(character);
  if (motions_[character].mode == Mode::steering) look_ahead(character);
}

void Movement::reconsider(Character& character, TileArea changed) {
  Motion& motion = motions_[character];
  if (motion.mode == Mode::steering) look_ahead(character);
  if (motion.mode != Mode::walking) return;
  Tile from = zone_.tile_of(columns_.position[character.row]);
  const auto is_spoilt = [&](Tile to) {
    const Tile start = std::exchange(from, to);
    // Where rows are shifted, a leg may pass tiles beyond its bounds.
    return (bounds_of(area_of(start), area_of(to)).overlaps(changed) ||
            !zone_.terrain().tiling().has_squares()) &&
           !zone_.terrain().is_walkable(start, to);
  };
  if (std::ranges::none_of(std::span(motion.corners).subspan(motion.next_corner), is_spoilt) &&
      !is_spoilt(motion.stopover.value_or(motion.goal)))
    return;
  drop_route(motion);
  plan(character);
}

void Movement::begin_tick() {
  setting_off_.clear();
  std::erase_if(columns_.hasty, [this](ObjectId id) {
    const world::ObjectHead* object = population_.find(id);
    if (object == nullptr) return true;
    const bool still_is = is_hasty(columns_.velocity[object->row]);
    columns_.marks[object->row].hasty = still_is;
    return !still_is;
  });
  router_.begin_tick();
  follow_routes();
}

void Movement::advance() {
  for (const world::Row row : setting_off_) note_bend(row, columns_.position[row]);
  for (world::Row row = 0; row < columns_.size(); ++row) {
    std::uint32_t& coasting = columns_.coasting[row];
    if (coasting == 0) continue;
    if (--coasting > 0) {
      columns_.position[row] += columns_.velocity[row];
      continue;
    }
    auto& character = static_cast<Character&>(*columns_.object[row]);
    if (motions_[character].thrust_ticks > 0) {
      step_shoved(character);
    } else if (motions_[character].mode == Mode::walking) {
      step_past_waypoints(character);
    } else {
      step_on(character);
    }
  }
  if (!setting_off_.empty()) std::ranges::stable_sort(columns_.bends, {}, &world::Columns::Bend::row);
}

Millitiles Movement::stride(const Character& character) const {
  if (motions_[character].speed.percent == 0) return 0;
  const std::int32_t divisor = 100 * zone_.rules.rate.per_second;
  return std::max(1,
                  (zone_.rules.walk_per_second * motions_[character].speed.percent + divisor / 2) / divisor);
}

void Movement::plan(Character& character) {
  if (router_.is_straight(zone_.tile_of(columns_.position[character.row]), motions_[character].goal)) {
    aim_at_waypoint(character);
    return;
  }
  motions_[character].mode = Mode::searching;
  coast(character, {}, 0);
  router_.request(motions_[character]);
  follow_routes();
}

void Movement::follow_routes() {
  while (const std::optional<Router::Answer> answer = router_.next_answer())
    answer->has_route ? aim_at_waypoint(*answer->character) : finish(*answer->character, false);
}

void Movement::drop_route(Motion& motion) {
  motion.corners = {};
  motion.stopover.reset();
  motion.next_corner = 0;
}

void Movement::finish(Character& character, bool arrived) {
  Motion& motion = motions_[character];
  if (motion.mode == Mode::searching) router_.withdraw(motions_[character]);
  motion.mode = Mode::standing;
  drop_route(motion);
  coast(character, {}, 0);
  motion.walkers.clear_and_dispose([&](Task* task) {
    task->fulfilled = arrived;
    // Two fibers that keep cutting off each other's walk must not spin within one tick.
    if (arrived) {
      scheduler_.wake(*task);
    } else {
      scheduler_.wake_next_tick(*task);
    }
  });
}

void Movement::coast(Character& character, Vec velocity, std::uint32_t ticks) {
  Motion& motion = motions_[character];
  if (motion.thrust_ticks > 0) return;
  if (const Vec before = columns_.velocity[character.row]; velocity == Vec{} && before != Vec{}) {
    motion.heading = before;
    columns_.marks[character.row].stopped = true;
  }
  set_velocity(character, velocity, ticks);
}

void Movement::set_velocity(const Character& character, Vec velocity, std::uint32_t ticks) {
  columns_.velocity[character.row] = velocity;
  columns_.coasting[character.row] = ticks;
  world::Marks& marks = columns_.marks[character.row];
  if (marks.teleported && ticks > 0) setting_off_.push_back(character.row);
  if (!marks.hasty && is_hasty(velocity)) {
    marks.hasty = true;
    columns_.hasty.push_back(character.id);
  }
}

bool Movement::is_hasty(Vec velocity) const {
  // One more, for the rounding of a diagonal.
  return !within({}, velocity, std::min(unhurried_per_second / zone_.rules.rate.per_second, one_tile) + 1);
}

void Movement::note_bend(world::Row row, Vec point) {
  columns_.marks[row].turned = true;
  columns_.bends.push_back({row, point});
}

/// Coasting never reaches the waypoint on either axis, so rounding cannot carry anyone off the route.
void Movement::aim_at_waypoint(Character& character) {
  motions_[character].mode = Mode::walking;
  const Vec gap = zone_.centre_of(motions_[character].waypoint()) - columns_.position[character.row];
  const Vec velocity = scaled(gap, stride(character));
  std::uint32_t steps = std::min(steps_short_of(gap.x, velocity.x), steps_short_of(gap.y, velocity.y));
  if (!zone_.terrain().tiling().has_squares()) {
    // A slanting leg among hexagons is no diagonal, so its rounding adds up, and it may begin along a wall.
    steps = std::min(steps, steering_horizon);
    const Vec here = columns_.position[character.row];
    if (!zone_.terrain().can_step(here, here + part_of(velocity, steps, 1))) steps = 0;
  }
  coast(character, velocity, velocity == Vec{} ? 1 : steps + 1);
}

/// What is left of a stride at a corner is spent on the next leg, so turning takes no time.
void Movement::step_past_waypoints(Character& character) {
  Motion& motion = motions_[character];
  Vec& position = columns_.position[character.row];
  for (Millitiles left = stride(character);; ++motion.next_corner) {
    const Vec waypoint = zone_.centre_of(motion.waypoint());
    const Millitiles gap = distance(position, waypoint);
    if (gap > left) {
      position += step_clear_of_walls(zone_.terrain(), position, waypoint, left);
      aim_at_waypoint(character);
      return;
    }
    position = waypoint;
    left -= gap;
    if (motion.next_corner == motion.corners.size()) {
      if (std::exchange(motion.stopover, std::nullopt)) {
        plan(character);
      } else {
        finish(character, true);
      }
      return;
    }
    note_bend(character.row, waypoint);
  }
}

/// The wanted step or, against a wall, its longest part along a side of the tiles.
Vec Movement::free_step(Vec from, Vec wanted) const {
  const world::Terrain& terrain = zone_.terrain();
  if (terrain.can_step(from, from + wanted)) return wanted;
  Vec best;
  const auto consider = [&](Vec step) {
    if (squared_distance({}, step) > squared_distance({}, best) && terrain.can_step(from, from + step))
      best = step;
  };
  if (terrain.tiling().has_squares()) {
    consider({wanted.x, 0});
    consider({0, wanted.y});
    return best;
  }
  for (const Tile side : terrain.tiling().sides()) {
    const Vec outwards = terrain.tiling().vector_of(side);
    const Vec along{-outwards.y, outwards.x};
    const std::int64_t share = std::int64_t{wanted.x} * along.x + std::int64_t{wanted.y} * along.y;
    if (share > 0) consider(part_of(along, share, squared_distance({}, along)));
  }
  return best;
}

/// The same for a whole stride. `on_bend` is given each point within it at which a wall turns it aside.
template <class Visitor>
Vec Movement::free_stride(Vec from, Vec wanted, const Visitor& on_bend) const {
  const std::int32_t parts = (std::max(std::abs(wanted.x), std::abs(wanted.y)) - 1) / longest_step + 1;
  if (parts <= 1) return free_step(from, wanted);
  if (zone_.terrain().is_open_between(zone_.tile_of(from), zone_.tile_of(from + wanted))) return wanted;
  Vec at = from;
  std::pair<bool, bool> last_axes;
  for (std::int32_t part = 0; part < parts; ++part) {
    const Vec step = free_step(at, part_of(wanted, part + 1, parts) - part_of(wanted, part, parts));
    const std::pair axes(step.x != 0, step.y != 0);
    if (std::exchange(last_axes, axes) != axes && part > 0) on_bend(at);
    at += step;
  }
  return at - from;
}

/// The last stride of a coast, which is the only one that may be bent.
void Movement::step_on(Character& character) {
  Vec& position = columns_.position[character.row];
  position += free_stride(position, scaled(motions_[character].direction, stride(character)),
                          [&](Vec bend) { note_bend(character.row, bend); });
  look_ahead(character);
}

void Movement::look_ahead(Character& character) {
  const Vec wanted = scaled(motions_[character].direction, stride(character));
  Vec position = columns_.position[character.row];
  bool is_bent = false;
  const auto next_stride = [&] { return free_stride(position, wanted, [&](Vec) { is_bent = true; }); };
  const Vec velocity = next_stride();
  std::uint32_t ticks = velocity == Vec{} ? 0 : 1;
  for (; ticks > 0 && ticks < steering_horizon && !is_bent; ++ticks) {
    position += velocity;
    if (next_stride() != velocity) break;
  }
  coast(character, velocity, ticks);
}

}  // namespace passerby::sim
