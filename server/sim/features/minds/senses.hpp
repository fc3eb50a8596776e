#pragma once

#include <utility>
#include <vector>

#include "sim/core/checkpoint/archive.hpp"
#include "sim/core/containers/short_list.hpp"
#include "sim/features/combat/teams.hpp"
#include "world/spatial_grid.hpp"

namespace passerby::sim {

/// Raises `see` and `lose_sight`. NPCs look around in rounds, five times a second, and each only if it or
/// someone near it has stirred. A round that is too much work for one tick goes on in the next.
class Senses {
 public:
  Senses(ZoneContext& zone, Population& population, Scheduler& scheduler, Stats& stats, const Teams& teams)
      : zone_(zone),
        population_(population),
        scheduler_(scheduler),
        stats_(stats),
        teams_(teams),
        stirred_(zone.terrain().extent()),
        everyone_(zone.terrain().extent()) {}

  void plug_into(Hooks& hooks);

  [[nodiscard]] auto state() const {
    return std::tie(glimpses_, next_glimpses_, next_round_, is_in_round_, walls_changed_);
  }
  void checkpoint(Archive& archive) { archive(state(), ground_, looks_); }

 private:
  struct Sighted {
    ObjectId who = ObjectId::none;
    bool is_enemy = false;
  };
  /// Where someone is, or has hurried by since the last round.
  struct Spot {
    Vec position;
    /// The tick, if they were in haste. Two who were both in haste can have met only in the same one.
    std::uint32_t moment = 0;

    [[nodiscard]] bool coincides_with(Spot other) const {
      return moment == other.moment || moment == 0 || other.moment == 0;
    }
  };

  struct Glimpse {
    ObjectId who;
    Spot spot;
  };

  struct Figure {
    Spot spot;
    world::Row row;
    std::uint64_t side;
  };

  using Grid = world::SpatialGrid<Figure>;

  /// Only an NPC whose script would hear of it looks at all.
  void set_sight(Character& character);
  void look_around();
  void note_glimpses();
  void begin_round();
  void go_on_with_round();
  [[nodiscard]] Spot spot_of(world::Row row) const;
  void fill(Grid& grid, bool only_stirred);
  [[nodiscard]] bool has_cause_to_look(world::Row row);
  [[nodiscard]] bool notices(const Npc& watcher, Vec here, const Character& other, Vec there);
  void review_company(Npc& watcher);
  void find_newcomers(Npc& watcher);
  void look_from(Spot spot, const Npc& watcher);
  /// False if all that it sees are enemies.
  bool make_room(Npc& watcher);
  void raise(Npc& watcher, std::string_view event, ObjectId who);

  ZoneContext& zone_;
  Population& population_;
  Scheduler& scheduler_;
  Stats& stats_;
  const Teams& teams_;
  Component<Npc, ShortList<Sighted, 32>> in_sight_;
  Grid stirred_;
  Grid everyone_;
  /// For this round, by object, and for the next.
  std::vector<Glimpse> glimpses_;
  std::vector<Glimpse> next_glimpses_;
  /// Of the NPC that is looking. The newcomers are by squared distance.
  std::vector<ObjectId> just_lost_;
  std::vector<std::pair<std::int64_t, world::Row>> newcomers_;
  Tick next_round_;
  bool is_in_round_ = false;
  bool walls_changed_ = false;
  Ground::Version ground_;
  /// In this tick, in script instructions.
  std::int64_t work_ = 0;
  /// How many times an NPC has looked, since the start.
  std::int64_t looks_ = 0;
};

}  // namespace passerby::sim
