#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/geometry.hpp"
#include "memory/mapping.hpp"
#include "world/terrain.hpp"

namespace passerby::world {

/// Finds shortest paths in eight directions, one search at a time. A search can pause and go on, and reuses
/// the memory of the last.
///
/// It is A* with the pruning rules of jump point search: of all equally short paths it follows only the
/// one that goes diagonally first, so paths have few corners. Jumps are kept short, so that every step
/// of a search costs about the same. Where rows are shifted it is plain A*, which prefers to go straight on.
class Pathfinder {
 public:
  enum class Progress : std::uint8_t { searching, found, no_path };

  /// Gives up any search in progress. The terrain must last until this one is over. If its tiles change
  /// meanwhile, the result may be wrong.
  void begin(const Terrain& terrain, Tile from, Tile to);

  /// Takes one from `budget` for each node that it expands, and pauses at 0.
  Progress advance(std::int64_t& budget);

  /// After `found`: the start, each tile where the path turns, and the goal.
  [[nodiscard]] std::span<const Tile> corners() const { return corners_; }

  /// Between searches. The next one makes them again.
  void free_tables() {
    table_.reset();
    table_size_ = 0;
  }

 private:
  using Cell = Terrain::Cell;
  using Cost = std::uint32_t;

  struct Node {
    /// Which search the other fields belong to. It spares clearing them.
    std::uint32_t search;
    Cost cost;
    Cell parent;
  };

  /// Where a path has got to. It has the tile as well as the cell, which spares a division.
  struct Tip {
    Tile tile;
    Cell cell;
    Cost cost;
    /// Of its last step.
    std::int8_t dx;
    std::int8_t dy;
  };

  struct Candidate {
    /// Lower is better: the estimate, and then the cost so far, inverted. Ties so go to the path that is
    /// nearer the goal.
    std::uint64_t rank;
    Tip tip;
  };

  void expand(const Tip& tip);
  void step_to_neighbours(const Tip& tip);
  void jump_diagonally(Tip tip, int dx, int dy);
  void jump_straight(const Tip& from, int dx, int dy);
  [[nodiscard]] bool opens_up(Cell cell, Cell ahead, Cell side) const;
  /// Notes the path if it is the best so far to its cell. `reach` also queues it.
  bool improve(const Tip& tip, Cell parent);
  void reach(const Tip& tip, Cell parent);
  Tip take_best();
  void trace_back();

  const Terrain* terrain_ = nullptr;
  /// One for each cell of the largest terrain so far.
  std::optional<memory::SparseTable<Node>> table_;
  std::size_t table_size_ = 0;
  Node* nodes_ = nullptr;
  std::uint32_t search_ = 0;
  Tile goal_;
  Cell goal_cell_ = 0;
  /// The estimate of the node that is being expanded, and the others that have it. Nothing can be better, so
  /// they need no place in the heap.
  Cost least_estimate_ = 0;
  std::vector<Tip> equally_good_;
  /// A binary heap.
  std::vector<Candidate> open_;
  std::vector<Tile> corners_;
};

}  // namespace passerby::world
