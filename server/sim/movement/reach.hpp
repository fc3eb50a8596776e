#pragma once

#include <string_view>

#include "base/refusal.hpp"
#include "sim/objects/population.hpp"

namespace passerby::sim {

/// How near one must be to do something to another. A wall between them forbids it at any distance.
struct Reach {
  std::int32_t tiles;
  /// What it is for, to end "come within 3 tiles".
  std::string_view purpose;

  [[nodiscard]] constexpr Millitiles range() const { return tiles * one_tile; }

  [[nodiscard]] bool joins(const ZoneContext& zone, const Population& population,
                           const world::ObjectHead& actor, const world::ObjectHead& target) const {
    return zone.terrain().reaches(population.position_of(actor), population.position_of(target), range());
  }

  /// What to tell a player for whom it does not: `too_far` or `no_sight`.
  [[nodiscard]] Refusal refusal(const Population& population, const world::ObjectHead& actor,
                                const world::ObjectHead& target) const;

  /// For a command. Throws that refusal unless it `joins` them.
  void require(const ZoneContext& zone, const Population& population, const world::ObjectHead& actor,
               const world::ObjectHead& target) const {
    if (!joins(zone, population, actor, target)) throw refusal(population, actor, target);
  }
};

namespace reach {

constexpr Reach talk{3, "to talk"};
constexpr Reach counter{3, "of the counter"};
constexpr Reach trade{3, "to trade"};
constexpr Reach pickup{2, "to pick it up"};

}  // namespace reach
}  // namespace passerby::sim
