#pragma once

#include <compare>
#include <vector>

#include "sim/features/npcs/spawner.hpp"

namespace passerby::sim {

/// Keeps each of the map's spawn areas populated. One that is full costs nothing.
class SpawnAreas {
 public:
  SpawnAreas(ZoneContext& zone, Population& population, Spawner& spawner)
      : zone_(zone), population_(population), spawner_(spawner) {}

  void plug_into(Hooks& hooks);
  /// After a reload. Those that an area no longer has room for go, and new places are filled at once.
  void adapt(std::span<const Placement> before);

  /// If an area counts it as its own, another takes its place in time.
  void let_go(Npc& npc);

  [[nodiscard]] auto state() const { return std::tie(vacancies_); }

 private:
  struct Vacancy {
    Tick due;
    std::uint32_t area;

    auto operator<=>(const Vacancy&) const = default;
  };

  void replace_due();
  /// Before the retired are destroyed.
  void count_losses();
  void open(Vacancy vacancy);
  void fill(std::uint32_t area);
  [[nodiscard]] Vec spot_in(const Placement& area);

  ZoneContext& zone_;
  Population& population_;
  Spawner& spawner_;
  /// A heap, with the soonest on top. An area has no more than its count.
  std::vector<Vacancy> vacancies_;
};

}  // namespace passerby::sim
