#pragma once

#include <optional>
#include <vector>

#include "sim/objects/population.hpp"
#include "world/pathfinder.hpp"

namespace passerby::sim {

/// Finds routes for characters in the order that they asked, within a budget for each tick. A character
/// has one request at most, and stands still until it is answered.
class Router {
 public:
  Router(ZoneContext& zone, const Population& population) : zone_(zone), population_(population) {}

  /// Whether a short straight line, from anywhere in one tile, is free. Then no search is needed.
  [[nodiscard]] bool is_straight(Tile from, Tile to) const;

  /// For a route to the character's `Motion::goal`.
  void request(Character& character) { waiting_.push_back(character); }
  void withdraw(Character& character);

  void begin_tick() { budget_ = zone_.rules.path_nodes_per_tick; }

  struct Answer {
    Character* character;
    /// If so, it is in their `Motion`.
    bool has_route;
  };

  /// Nothing when no one waits, or the budget is spent.
  std::optional<Answer> next_answer();

 private:
  void hand_over_route(Character& character);

  ZoneContext& zone_;
  const Population& population_;
  world::Pathfinder pathfinder_;
  /// Of the ground, when the search began.
  std::uint64_t ground_version_ = 0;
  List<Character, Searching> waiting_;
  /// Whom the pathfinder's search is for.
  ObjectId searching_for_ = ObjectId::none;
  std::int64_t budget_ = 0;
  std::vector<Tile> corners_;
};

}  // namespace passerby::sim
