#pragma once

#include <cstdint>
#include <string>

#include "sim/core/checkpoint/archive.hpp"
#include "sim/core/interest/record_cache.hpp"
#include "sim/core/interest/sieve.hpp"
#include "sim/core/objects/population.hpp"
#include "world/spatial_grid.hpp"

namespace passerby::sim {

/// Tells each player what changed in their view.
///
/// No view is stored. A player saw exactly what was within the radius at the last tick, so comparing
/// the last positions and the present ones gives what enters, stays and leaves.
class Interest {
 public:
  Interest(ZoneContext& zone, const Hooks& hooks, const Population& population, SendBuffer& send_buffer);

  /// Gives each player one packet: their messages, and then their snapshot.
  void publish();
  void on_reload();

  void checkpoint(Archive& archive) { archive(last_radius_); }

 private:
  /// A set of `RecordCache::News`s.
  using Events = std::uint8_t;

  struct Sighting {
    /// Where it is in the grid.
    Vec filed;
    Vec before;
    Vec now;
    world::Row row;
    /// What may be reported from this entry of the grid.
    Events events;
    /// The one entry from which a player's own packet is made.
    bool is_viewer;
  };

  void fill_grid();
  void index_grid();
  /// Gives whether it can wait: if it has no message, and no news of the player themselves.
  bool write_packet(const Sighting& sighting, Player& player, std::string& out);
  void collect_all_changes(const Sighting& viewer, Vec before, ViewFill& fill);
  void collect_changes_in_a_crowd(const Sighting& viewer, Vec before, ViewFill& fill);

  /// Both call `visit(row, event)` for each object that the viewer has news of.
  template <class Visitor>
  void visit_changes(const Sighting& viewer, Vec before, const Visitor& visit) const;
  template <class Visitor>
  void visit_changes_around(Vec before, Vec now, Vec around, Events wanted, const Visitor& visit) const;

  void write_view(Vec position, const ViewFill& fill, std::string& out) const;

  ZoneContext& zone_;
  const Population& population_;
  const world::Columns& columns_;
  SendBuffer& send_buffer_;
  world::SpatialGrid<Sighting> grid_;
  /// Of the grid's entries.
  Sieve sieve_;
  std::vector<const Sighting*> viewers_;
  RecordCache cache_;
  /// The view radius at the last tick, which a reload may have changed.
  Millitiles last_radius_;
  /// More than the gap between a viewer and an object can have changed by, unless one of them has jumped.
  Millitiles drift_ = 0;
  std::string changes_;
};

}  // namespace passerby::sim
