#pragma once

#include <string_view>

#include "base/refusal.hpp"
#include "sim/core/objects/population.hpp"

namespace passerby::sim {

/// How near one must be to do something to another. A wall between them forbids it at any distance.
struct Range {
  std::int32_t tiles;

  [[nodiscard]] constexpr Millitiles length() const { return tiles * one_tile; }

  [[nodiscard]] bool joins(const ZoneContext& zone, const Population& population,
                           const world::ObjectHead& actor, const world::ObjectHead& target) const {
    return zone.terrain().reaches(population.position_of(actor), population.position_of(target), length());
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

namespace range {

constexpr Range talk{3};
constexpr Range counter{3};
constexpr Range trade{3};
constexpr Range pickup{2};

}  // namespace range
}  // namespace passerby::sim
