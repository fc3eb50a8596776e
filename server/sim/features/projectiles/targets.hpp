#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "sim/core/checkpoint/archive.hpp"
#include "sim/features/combat/teams.hpp"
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

  Targets(const ZoneContext& zone, const Population& population, const Teams& teams);

  void on_reload();
  /// Right after movement.
  void gather();

  /// How many of another side are within `radius` along each axis, or a little further, or were a tick ago.
  [[nodiscard]] std::size_t strangers_around(const Character& shooter, Vec centre, Millitiles radius);
  /// What the searches have weighed since it was last asked.
  std::size_t take_work() { return std::exchange(work_, 0); }

  /// The first of the shooter's enemies that a projectile comes within `radius` of, up to `until`. Both move
  /// at once, so neither can jump over the other, however fast it is.
  [[nodiscard]] std::optional<Contact> first_hit(const Character& shooter, Vec from, Vec step,
                                                 Millitiles radius, std::int64_t until);

  /// If not, nothing that stays within `radius` of `centre`, along each axis, has a hit in this tick.
  [[nodiscard]] bool may_have_any(Vec centre, Millitiles radius) const {
    return grid_.has_any_around(centre, radius + longest_step_ + 2);
  }

  void checkpoint(Archive& archive) { archive(grid_, next_side_, longest_step_, gathered_, work_); }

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

  /// Visits those tracks that `visit_around` would and whose side is not the shooter's, until it returns
  /// false.
  template <class Visitor>
  void visit_strangers(const Character& shooter, Vec centre, Millitiles radius, const Visitor& visit);
  template <class Adder>
  void add_tracks_of(world::Row row, const Adder& add);

  const ZoneContext& zone_;
  const Population& population_;
  const Teams& teams_;
  world::SpatialGrid<Track> grid_;
  /// For each entry of the grid, the next that is of another side. So a crowd of allies is passed in one
  /// step.
  std::vector<std::uint32_t> next_side_;
  Millitiles longest_step_ = 0;
  std::optional<Tick> gathered_;
  std::size_t work_ = 0;
};

}  // namespace passerby::sim
