#include "sim/features/movement/router.hpp"

#include <algorithm>
#include <cstdlib>

namespace passerby::sim {
namespace {

using Progress = world::Pathfinder::Progress;

constexpr std::int64_t nodes_per_turn = 256;
constexpr std::int64_t most_quick_nodes = 1024;

bool is_walkable(const world::Terrain& terrain, std::span<const Tile> path) {
  return std::ranges::adjacent_find(
             path, [&](Tile from, Tile to) { return !terrain.is_walkable(from, to); }) == path.end();
}

}  // namespace

bool Router::is_straight(Tile from, Tile to) const {
  constexpr std::int32_t reach = 12;
  return std::abs(to.x - from.x) <= reach && std::abs(to.y - from.y) <= reach &&
         zone_.terrain().is_open_between(from, to);
}

/// A search that is under way is not written, but done again up to where it was.
void Router::checkpoint(Archive& archive) {
  archive(state(), nodes_searched_);
  const Ground::Version latest = zone_.ground.version();
  for (Lane& lane : lanes_) {
    archive(lane.ground);
    if (lane.searching_for == ObjectId::none || lane.ground.copy != latest.copy) continue;
    if (lane.ground.edit != latest.edit) throw Archive::NotNow();
    const auto [from, to] = archive.pass(lane.ends);
    if (!archive.is_reading()) continue;
    lane.ends = {from, to};
    lane.pathfinder.begin(zone_.terrain(), from, to);
    std::int64_t nodes = lane.nodes;
    lane.pathfinder.advance(nodes);
  }
}

void Router::withdraw(Motion& motion) {
  leave_list<Motion>(motion);
  for (Lane& lane : lanes_) {
    if (lane.searching_for == motion.owner->id) lane.searching_for = ObjectId::none;
  }
}

std::optional<Router::Answer> Router::next_answer() {
  for (std::size_t idle = 0; idle < lanes_.size() && budget_ > 0;) {
    turn_ = (turn_ + 1) % lanes_.size();
    idle = lanes_[turn_].waiting.empty() ? idle + 1 : 0;
    if (const std::optional<Answer> answer = idle == 0 ? take_turn(turn_) : std::nullopt) return answer;
  }
  return std::nullopt;
}

std::optional<Router::Answer> Router::take_turn(std::size_t lane_index) {
  Lane& lane = lanes_[lane_index];
  Motion& motion = lane.waiting.front();
  Character& character = *motion.owner;
  const Ground::Version ground = zone_.ground.version();
  if (std::exchange(lane.searching_for, character.id) != character.id || lane.ground.copy != ground.copy) {
    lane.ground = ground;
    lane.nodes = 0;
    lane.ends = {zone_.tile_of(population_.position_of(character)), motion.goal};
    lane.pathfinder.begin(zone_.terrain(), lane.ends.first, lane.ends.second);
  }
  const std::int64_t allowed = std::min(budget_, nodes_per_turn);
  std::int64_t left = allowed;
  const Progress progress = lane.pathfinder.advance(left);
  budget_ -= allowed - left;
  lane.nodes += allowed - left;
  nodes_searched_ += allowed - left;

  if (progress == Progress::searching) {
    if (lane_index < quick_lanes && lane.nodes >= most_quick_nodes) {
      withdraw(motion);
      lanes_[lane_index + quick_lanes].waiting.push_back(motion);
    }
    return std::nullopt;
  }
  // A search goes on while tiles change, or a busy door would never let a long one end. It is redone if they
  // spoilt it.
  const bool found = progress == Progress::found;
  if (lane.ground.edit != ground.edit &&
      !(found && is_walkable(zone_.terrain(), lane.pathfinder.corners()))) {
    withdraw(motion);
    lane.waiting.push_back(motion);
    return std::nullopt;
  }
  withdraw(motion);
  if (found) hand_over_route(motion, lane.pathfinder.corners());
  return Answer{&character, found};
}

/// A goal on the starting tile needs no search, so the path has two corners or more.
void Router::hand_over_route(Motion& motion, std::span<const Tile> path) {
  corners_.clear();
  // The path runs between tile centres. Someone who stands off-centre joins it at its second tile.
  const Tile start = path[0];
  if (population_.position_of(*motion.owner) != zone_.centre_of(start) && !is_straight(start, path[1])) {
    corners_.push_back(zone_.terrain().tiling().step_towards(start, path[1]));
  }
  corners_.insert(corners_.end(), path.begin() + 1, path.end() - 1);

  auto corners = memory::Array<Tile>::make(zone_.arena, corners_.size());
  if (!corners) {
    zone_.refuse_for_memory();
    motion.stopover = corners_.front();
    return;
  }
  std::ranges::copy(corners_, corners->begin());
  motion.corners = std::move(*corners);
}

}  // namespace passerby::sim
