#include "sim/movement/router.hpp"

#include <algorithm>
#include <cstdlib>

namespace passerby::sim {

bool Router::is_straight(Tile from, Tile to) const {
  constexpr std::int32_t reach = 12;
  return std::abs(to.x - from.x) <= reach && std::abs(to.y - from.y) <= reach &&
         zone_.terrain().is_open_between(from, to);
}

void Router::withdraw(Character& character) {
  leave_list<Searching>(character);
  if (searching_for_ == character.id) searching_for_ = ObjectId::none;
}

std::optional<Router::Answer> Router::next_answer() {
  if (waiting_.empty()) return std::nullopt;
  Character& character = waiting_.front();
  if (searching_for_ != character.id || ground_version_ != zone_.ground.version()) {
    searching_for_ = character.id;
    ground_version_ = zone_.ground.version();
    pathfinder_.begin(zone_.terrain(), tile_of(population_.position_of(character)), character.motion.goal);
  }
  const world::Pathfinder::Progress progress = pathfinder_.advance(budget_);
  if (progress == world::Pathfinder::Progress::searching) return std::nullopt;
  withdraw(character);
  const bool found = progress == world::Pathfinder::Progress::found;
  if (found) hand_over_route(character);
  return Answer{&character, found};
}

void Router::hand_over_route(Character& character) {
  // A goal on the starting tile needs no search, so the path has two corners or more.
  const std::span<const Tile> path = pathfinder_.corners();
  corners_.clear();
  // The path runs between tile centres. Someone who stands off-centre joins it at its second tile.
  const Tile start = path[0];
  if (population_.position_of(character) != centre_of(start) && !is_straight(start, path[1])) {
    corners_.push_back(
        {start.x + std::clamp(path[1].x - start.x, -1, 1), start.y + std::clamp(path[1].y - start.y, -1, 1)});
  }
  corners_.insert(corners_.end(), path.begin() + 1, path.end() - 1);

  auto corners = memory::Array<Tile>::make(zone_.arena, corners_.size());
  if (!corners) {
    zone_.refuse_for_memory();
    character.motion.stopover = corners_.front();
    return;
  }
  std::ranges::copy(corners_, corners->begin());
  character.motion.corners = std::move(*corners);
}

}  // namespace passerby::sim
