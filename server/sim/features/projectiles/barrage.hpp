#pragma once

#include "base/angle.hpp"
#include "memory/text.hpp"
#include "sim/core/checkpoint/archive.hpp"
#include "sim/core/objects/objects.hpp"

namespace passerby::sim {

/// How the projectiles of one volley leave.
struct Pattern {
  static constexpr std::int64_t most_in_a_volley = 1000;

  /// Whom it is aimed at, if anyone. The angle is added to that direction.
  ObjectId target = ObjectId::none;
  Angle angle;
  std::int32_t count = 1;
  /// From the first projectile to the last. A full turn is a ring.
  Angle arc{Angle::full_turn};
};

/// Volleys on an interval.
struct Barrage : Waiter, Link<Barrage>, Pinned {
  [[nodiscard]] auto state() const { return std::tie(projectile, pattern, turn, interval, due); }
  void checkpoint(Archive& archive) { archive(state(), owner); }

  Character* owner = nullptr;
  memory::Text projectile;
  Pattern pattern;
  /// Added to the pattern's angle after each.
  Angle turn;
  Ticks interval;
};

}  // namespace passerby::sim
