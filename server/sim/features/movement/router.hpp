#pragma once

#include <array>
#include <optional>
#include <vector>

#include "sim/core/checkpoint/archive.hpp"
#include "sim/core/objects/population.hpp"
#include "sim/features/movement/motion.hpp"
#include "world/pathfinder.hpp"

namespace passerby::sim {

/// Finds routes, within a budget for each tick. A character has one request at most, and stands still until
/// it is answered.
///
/// Requests wait in lanes that take turns: players' and NPCs', and for each a slow one, to which a search
/// moves once it proves long. So neither a horde nor one trip through a maze holds up a player's short walk.
class Router {
 public:
  Router(ZoneContext& zone, const Population& population) : zone_(zone), population_(population) {}

  /// Whether a short straight line, from anywhere in one tile, is free. Then no search is needed.
  [[nodiscard]] bool is_straight(Tile from, Tile to) const;

  /// For a route to its goal.
  void request(Motion& motion) {
    lanes_[motion.owner->kind == world::Kind::player ? 0 : 1].waiting.push_back(motion);
  }
  void withdraw(Motion& motion);

  /// A pathfinder's tables are as large as the map.
  void free_idle_lanes() {
    for (Lane& lane : lanes_) {
      if (lane.searching_for == ObjectId::none) lane.pathfinder.free_tables();
    }
  }

  void begin_tick() { budget_ = zone_.rules.path_nodes_per_tick; }

  struct Answer {
    Character* character;
    /// If so, it is in their `Motion`.
    bool has_route;
  };

  /// Nothing when no one waits, or the budget is spent.
  std::optional<Answer> next_answer();

  /// Since the start.
  [[nodiscard]] std::int64_t nodes_searched() const { return nodes_searched_; }

  [[nodiscard]] auto state() const { return std::tie(lanes_, turn_); }
  void checkpoint(Archive& archive);

 private:
  struct Lane {
    [[nodiscard]] auto state() const { return std::tie(waiting, searching_for, nodes); }

    List<Motion, Motion> waiting;
    world::Pathfinder pathfinder;
    /// Whom its search is for, how the ground stood when that began, and how many nodes it has taken.
    ObjectId searching_for = ObjectId::none;
    Ground::Version ground;
    std::int64_t nodes = 0;
    std::pair<Tile, Tile> ends;
  };

  static constexpr std::size_t quick_lanes = 2;

  std::optional<Answer> take_turn(std::size_t lane_index);
  void hand_over_route(Motion& motion, std::span<const Tile> path);

  ZoneContext& zone_;
  const Population& population_;
  /// The quick ones, and then their slow ones.
  std::array<Lane, 2 * quick_lanes> lanes_;
  std::size_t turn_ = 0;
  std::int64_t budget_ = 0;
  std::int64_t nodes_searched_ = 0;
  std::vector<Tile> corners_;
};

}  // namespace passerby::sim
