#pragma once

#include <optional>

#include "sim/combat/sides.hpp"
#include "world/spatial_grid.hpp"

namespace passerby::sim {

/// Where those who can be shot have been during this tick.
class Targets {
 public:
  /// Of a tick.
  static constexpr std::int64_t whole = 1 << 16;

  struct Contact {
    Character* target;
    /// How far into the tick, in parts of `whole`.
    std::int64_t when;
  };

  Targets(const ZoneContext& zone, const Population& population, const Sides& sides);

  void on_reload();
  /// Right after movement.
  void gather();

  /// The first of the shooter's enemies that a projectile comes within `radius` of, up to `until`. Both move
  /// at once, so neither can jump over the other, however fast it is.
  [[nodiscard]] std::optional<Contact> first_hit(const Character& shooter, Vec from, Vec step,
                                                 Millitiles radius, std::int64_t until) const;

  /// If not, nothing that stays within `radius` of `centre`, along each axis, has a hit in this tick.
  [[nodiscard]] bool may_have_any(Vec centre, Millitiles radius) const {
    return grid_.has_any_around(centre, radius + longest_step_ + 2);
  }

 private:
  struct Track {
    Vec from;
    Vec step;
    /// The part of the tick for which that holds. One who turns a corner has a track for each leg.
    std::int32_t begins;
    std::int32_t ends;
    Character* character;
    std::uint64_t side;
  };

  template <class Adder>
  void add_tracks_of(world::Row row, const Adder& add);

  const ZoneContext& zone_;
  const Population& population_;
  const Sides& sides_;
  world::SpatialGrid<Track> grid_;
  Millitiles longest_step_ = 0;
};

}  // namespace passerby::sim
