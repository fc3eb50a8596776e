#include <fmt/core.h>
#include <malloc.h>
#include <unistd.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <numbers>

#include "bench/meter.hpp"
#include "bench/workloads.hpp"
#include "support/path_problems.hpp"
#include "support/paths.hpp"
#include "tools/map_view/routes.hpp"

namespace passerby::bench {
namespace {

using world::Terrain;
using Cell = Terrain::Cell;

/// The textbook search, with the same care: a flat grid, a binary heap, and nothing cleared or allocated
/// between searches.
class PlainAStar {
 public:
  explicit PlainAStar(const Terrain& terrain) : terrain_(terrain), nodes_(terrain.cell_count()) {}

  double length(Tile from, Tile to) {
    ++search_;
    goal_ = to;
    open_.clear();
    reach(from, 0);
    while (!open_.empty()) {
      std::ranges::pop_heap(open_, std::greater());
      const auto [estimate, negated_cost, cell] = open_.back();
      open_.pop_back();
      if (cell == terrain_.cell_of(to)) return -negated_cost;
      if (-negated_cost == nodes_[cell].cost) expand(cell, -negated_cost);
    }
    return -1;
  }

 private:
  struct Node {
    std::uint32_t search = 0;
    double cost = 0;
  };

  void expand(Cell cell, double cost) {
    const Tile at = terrain_.tile_at(cell);
    for (const int dy : {-1, 0, 1}) {
      for (const int dx : {-1, 0, 1}) {
        const Cell down = dy * terrain_.stride();
        if ((dx != 0 || dy != 0) && terrain_.is_open(cell + dx + down) && terrain_.is_open(cell + dx) &&
            terrain_.is_open(cell + down))
          reach({at.x + dx, at.y + dy}, cost + (dx != 0 && dy != 0 ? std::numbers::sqrt2 : 1));
      }
    }
  }

  void reach(Tile tile, double cost) {
    constexpr double rounding = 1e-9;
    Node& node = nodes_[terrain_.cell_of(tile)];
    if (node.search == search_ && node.cost <= cost + rounding) return;
    node = {search_, cost};
    const auto [less, more] = std::minmax({std::abs(tile.x - goal_.x), std::abs(tile.y - goal_.y)});
    open_.emplace_back(cost + more + less * (std::numbers::sqrt2 - 1), -cost, terrain_.cell_of(tile));
    std::ranges::push_heap(open_, std::greater());
  }

  const Terrain& terrain_;
  std::vector<Node> nodes_;
  std::uint32_t search_ = 0;
  Tile goal_;
  std::vector<std::tuple<double, double, Cell>> open_;
};

/// For one problem, on average.
template <class Solver>
double microseconds_each(const test::PathProblems& set, const Solver& solve) {
  const Seconds before = cpu_time(getpid());
  for (const auto& [from, to, optimal] : set.problems) {
    if (std::abs(solve(from, to) - optimal) > 0.01) throw std::runtime_error("a wrong length in " + set.name);
  }
  return (cpu_time(getpid()) - before).count() * 1e6 / static_cast<double>(set.problems.size());
}

std::size_t heap_bytes() {
  const struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

nlohmann::ordered_json measure(const test::PathProblems& set) {
  world::Pathfinder pathfinder;
  PlainAStar plain(set.terrain);
  const auto ours = [&](Tile from, Tile to) {
    return tools::path_length(pathfinder, set.terrain, from, to).value_or(-1);
  };
  microseconds_each(set, ours);
  const std::size_t warm_heap = heap_bytes();
  const double our_time = microseconds_each(set, ours);
  if (heap_bytes() > warm_heap) throw std::runtime_error("the search's memory grew in " + set.name);
  const double plain_time =
      microseconds_each(set, [&](Tile from, Tile to) { return plain.length(from, to); });
  return {{"map", set.name},
          {"problems", set.problems.size()},
          {"ours_us", our_time},
          {"plain_us", plain_time},
          {"ratio", our_time / plain_time}};
}

}  // namespace

Figures report_paths() {
  const auto corpus = test::corpus_dir();
  if (!corpus)
    throw std::runtime_error(
        "set PASSERBY_CORPUS to a folder whose paths/ holds Moving AI Lab grid benchmarks");
  Figures all;
  fmt::print("{:<20}{:>10}{:>10}{:>14}{:>8}\n", "paths", "problems", "ours, µs", "plain A*, µs", "ratio");
  for (const test::PathProblems& set : test::read_path_problems(*corpus / "paths")) {
    const nlohmann::ordered_json& row = all["maps"].emplace_back(measure(set));
    fmt::print("{:<20}{:>10}{:>10.0f}{:>14.0f}{:>8.2f}\n", set.name, set.problems.size(),
               row["ours_us"].get<double>(), row["plain_us"].get<double>(), row["ratio"].get<double>());
  }
  return all;
}

}  // namespace passerby::bench
