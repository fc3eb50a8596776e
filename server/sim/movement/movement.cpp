#include "sim/movement/movement.hpp"

#include <algorithm>
#include <cstdlib>

namespace passerby::sim {
namespace {

using Mode = Motion::Mode;

/// How far ahead steering is checked against walls, in ticks.
constexpr std::uint32_t steering_horizon = 16;

/// How many whole steps stay short of covering `gap`, along one axis.
std::uint32_t steps_short_of(Millitiles gap, Millitiles step) {
  return step == 0 ? UINT32_MAX : static_cast<std::uint32_t>((std::abs(gap) - 1) / std::abs(step));
}

}  // namespace

Movement::Movement(ZoneContext& zone, Population& population, Scheduler& scheduler)
    : zone_(zone), columns_(population.columns()), scheduler_(scheduler), router_(zone, population) {}

bool Movement::walk_to(Character& character, Tile goal) {
  Motion& motion = character.motion;
  if (motion.goal == goal && (motion.mode == Mode::walking || motion.mode == Mode::searching)) return true;
  const Tile here = tile_of(columns_.position[character.row]);
  if (!zone_.terrain().connects(here, goal)) return false;

  halt(character);
  motion.goal = goal;
  plan(character);
  return true;
}

void Movement::steer(Character& character, Vec direction) {
  Motion& motion = character.motion;
  if (motion.mode == Mode::steering && motion.direction == direction) return;
  halt(character);
  if (direction == Vec{}) return;
  motion.mode = Mode::steering;
  motion.direction = direction;
  look_ahead(character);
}

void Movement::halt(Character& character) {
  finish(character, false);
}

void Movement::keep_pace(Character& character) {
  if (character.motion.mode == Mode::walking) aim_at_waypoint(character);
  if (character.motion.mode == Mode::steering) look_ahead(character);
}

void Movement::reconsider(Character& character, TileArea changed) {
  Motion& motion = character.motion;
  if (motion.mode == Mode::steering) look_ahead(character);
  if (motion.mode != Mode::walking) return;
  Tile from = tile_of(columns_.position[character.row]);
  const auto is_spoilt = [&](Tile to) {
    const Tile start = std::exchange(from, to);
    return bounds_of(area_of(start), area_of(to)).overlaps(changed) &&
           !zone_.terrain().is_walkable(start, to);
  };
  if (std::ranges::none_of(std::span(motion.corners).subspan(motion.next_corner), is_spoilt) &&
      !is_spoilt(motion.stopover.value_or(motion.goal)))
    return;
  drop_route(motion);
  plan(character);
}

void Movement::begin_tick() {
  router_.begin_tick();
  follow_routes();
}

void Movement::advance() {
  for (world::Row row = 0; row < columns_.size(); ++row) {
    std::uint32_t& coasting = columns_.coasting[row];
    if (coasting == 0) continue;
    if (--coasting > 0) {
      columns_.position[row] += columns_.velocity[row];
      continue;
    }
    auto& character = static_cast<Character&>(*columns_.object[row]);
    if (character.motion.mode == Mode::walking) {
      step_past_waypoints(character);
    } else {
      columns_.position[row] += columns_.velocity[row];
      look_ahead(character);
    }
  }
}

Millitiles Movement::stride(const Character& character) const {
  if (character.motion.speed.percent == 0) return 0;
  const std::int32_t divisor = 100 * zone_.rules.rate.per_second;
  return std::max(1, (zone_.rules.walk_per_second * character.motion.speed.percent + divisor / 2) / divisor);
}

void Movement::plan(Character& character) {
  if (router_.is_straight(tile_of(columns_.position[character.row]), character.motion.goal)) {
    aim_at_waypoint(character);
    return;
  }
  character.motion.mode = Mode::searching;
  coast(character, {}, 0);
  router_.request(character);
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
  Motion& motion = character.motion;
  if (motion.mode == Mode::searching) router_.withdraw(character);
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

void Movement::coast(const Character& character, Vec velocity, std::uint32_t ticks) {
  columns_.velocity[character.row] = velocity;
  columns_.coasting[character.row] = ticks;
}

/// Coasting never reaches the waypoint on either axis, so rounding cannot carry anyone off the route.
void Movement::aim_at_waypoint(Character& character) {
  character.motion.mode = Mode::walking;
  const Vec gap = centre_of(character.motion.waypoint()) - columns_.position[character.row];
  const Vec velocity = scaled(gap, stride(character));
  const std::uint32_t steps = std::min(steps_short_of(gap.x, velocity.x), steps_short_of(gap.y, velocity.y));
  coast(character, velocity, velocity == Vec{} ? 1 : steps + 1);
}

/// What is left of a stride at a corner is spent on the next leg, so turning takes no time.
void Movement::step_past_waypoints(Character& character) {
  Motion& motion = character.motion;
  Vec& position = columns_.position[character.row];
  for (Millitiles left = stride(character);; ++motion.next_corner) {
    const Vec waypoint = centre_of(motion.waypoint());
    const Millitiles gap = distance(position, waypoint);
    if (gap > left) {
      position += scaled(waypoint - position, left);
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
  }
}

/// The wanted step or, against a wall, its part along one axis.
Vec Movement::free_step(Vec from, Vec wanted) const {
  const Tile here = tile_of(from);
  Vec longer{wanted.x, 0};
  Vec shorter{0, wanted.y};
  if (std::abs(wanted.y) > std::abs(wanted.x)) std::swap(longer, shorter);
  for (const Vec step : {wanted, longer, shorter}) {
    const Tile there = tile_of(from + step);
    if (there == here || zone_.terrain().is_open_between(here, there)) return step;
  }
  return {};
}

void Movement::look_ahead(Character& character) {
  const Vec wanted = scaled(character.motion.direction, stride(character));
  Vec position = columns_.position[character.row];
  const Vec velocity = free_step(position, wanted);
  std::uint32_t ticks = 0;
  while (velocity != Vec{} && ticks < steering_horizon && free_step(position, wanted) == velocity) {
    position += velocity;
    ++ticks;
  }
  coast(character, velocity, ticks);
}

}  // namespace passerby::sim
