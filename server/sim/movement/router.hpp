#pragma once

#include <vector>

#include "sim/objects/population.hpp"
#include "world/pathfinder.hpp"

namespace passerby::sim {

/// Finds routes for characters in the order that they asked, within a budget for each tick. A character
/// has one request at most, and stands still until it is answered.
class Router {
 public:
  Router(ZoneContext& zone, const Population& population)
      : zone_(zone), population_(population), pathfinder_(zone.map.terrain) {}

  /// Whether a short straight line, from anywhere in one tile, is free. Then no search is needed.
  [[nodiscard]] bool is_straight(Tile from, Tile to) const;

  /// For a route to the character's `Motion::goal`, which the terrain must connect it to.
  void request(Character& character) { waiting_.push_back(character); }
  void withdraw(Character& character);

  void begin_tick() { budget_ = zone_.rules.path_nodes_per_tick; }

  /// The next character whose `Motion` has its route. Null when no one waits, or the budget is spent.
  Character* next_routed();

 private:
  void hand_over_route(Character& character);

  ZoneContext& zone_;
  const Population& population_;
  world::Pathfinder pathfinder_;
  List<Character, Searching> waiting_;
  /// Whom the pathfinder's search is for.
  ObjectId searching_for_ = ObjectId::none;
  std::int64_t budget_ = 0;
  std::vector<Tile> corners_;
};

}  // namespace passerby::sim
