#pragma once

#include <cstdint>
#include <optional>

#include "base/geometry.hpp"
#include "memory/array.hpp"
#include "sim/core/checkpoint/archive.hpp"
#include "sim/core/objects/objects.hpp"
#include "world/definitions.hpp"

namespace passerby::sim {

/// Where a character means to go. It is read only when its row stops coasting. It is linked while it waits
/// for a route.
struct Motion : Link<Motion> {
  enum class Mode : std::uint8_t { standing, steering, searching, walking };

  [[nodiscard]] Tile waypoint() const {
    return next_corner < corners.size() ? corners[next_corner] : stopover.value_or(goal);
  }

  [[nodiscard]] auto state() const {
    return std::tie(owner, mode, refusals, speed, direction, goal, corners, next_corner, stopover, heading,
                    thrust, thrust_ticks);
  }
  void checkpoint(Archive& archive) { archive(state(), walkers); }

  Character* owner = nullptr;
  Mode mode = Mode::standing;
  /// How many walks in a row had no path.
  std::uint8_t refusals = 0;
  /// How long it is still being shoved. Meanwhile the rest of this is only what it will go back to.
  std::uint16_t thrust_ticks = 0;
  /// With all modifiers.
  world::Speed speed;
  /// For each of those ticks.
  Vec thrust;
  /// The way that it faced when it last stopped or turned. It has any length, and none means east.
  Vec heading;
  /// While steering.
  Vec direction;
  /// While searching or walking.
  Tile goal;
  /// Where the walk turns before the goal.
  memory::Array<Tile> corners;
  std::uint32_t next_corner = 0;
  /// When there is no memory for the corners: the first one, from which the rest is searched again.
  std::optional<Tile> stopover;
  /// The fibers that wait for the walk to end.
  Queue<Task> walkers;
};

}  // namespace passerby::sim
