#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/geometry.hpp"
#include "memory/mapping.hpp"
#include "world/terrain.hpp"

namespace passerby::world {

/// Finds shortest paths in eight directions, one search at a time. A search can pause and go on.
///
/// It is A* with the pruning rules of jump point search: of all equally short paths it follows only the
/// one that goes diagonally first, so paths have few corners. Jumps are kept short, so that every step
/// of a search costs about the same.
class Pathfinder {
 public:
  enum class Progress : std::uint8_t { searching, found, no_path };

  /// Gives up any search in progress. The terrain must stay as it is until this one is over.
  void begin(const Terrain& terrain, Tile from, Tile to);

  /// Takes one from `budget` for each node that it expands, and pauses at 0.
  Progress advance(std::int64_t& budget);

  /// After `found`: the start, each tile where the path turns, and the goal.
  [[nodiscard]] std::span<const Tile> corners() const { return corners_; }

 private:
  using Cell = Terrain::Cell;
  using Cost = std::uint32_t;

  struct Node {
    /// Which search the other fields belong to. It spares clearing them.
    std::uint32_t search;
    Cost cost;
    Cell parent;
  };

  struct Candidate {
    Cost estimate;
    Cost cost;
    Cell cell;
  };

  static bool is_worse(const Candidate& a, const Candidate& b);

  void expand(Cell cell);
  void step_diagonally(Cell from, Cell across, Cell down);
  void jump_straight(Cell from, Cell ahead, Cell side);
  [[nodiscard]] bool opens_up(Cell cell, Cell ahead, Cell side) const;
  void reach(Cell cell, Cell parent, Cost cost);
  void trace_back();

  const Terrain* terrain_ = nullptr;
  /// One for each cell of the largest terrain so far.
  std::optional<memory::SparseTable<Node>> table_;
  std::size_t table_size_ = 0;
  Node* nodes_ = nullptr;
  std::uint32_t search_ = 0;
  Tile goal_;
  Cell goal_cell_ = 0;
  /// A binary heap.
  std::vector<Candidate> open_;
  std::vector<Tile> corners_;
};

}  // namespace passerby::world
