#include "sim/features/npcs/spawn_areas.hpp"

#include <algorithm>
#include <functional>

#include "sim/features/npcs/pairing.hpp"

namespace passerby::sim {
namespace {

constexpr std::chrono::seconds retry_delay{5};

}  // namespace

void SpawnAreas::plug_into(Hooks& hooks) {
  hooks.starting.subscribe([this](const records::Recovery&) { adapt({}); });
  hooks.phases.timers.subscribe(this, &SpawnAreas::replace_due);
  hooks.planning_sleep.subscribe([this](Tick& due) {
    if (!vacancies_.empty()) due = std::min(due, vacancies_.front().due);
  });
  hooks.phases.removals.subscribe(this, &SpawnAreas::count_losses);
  hooks.reload.beginning.subscribe(this, &SpawnAreas::count_losses);
}

void SpawnAreas::adapt(std::span<const Placement> before) {
  const std::vector<Placement>& areas = zone_.map().spawn_areas;
  const std::vector<std::optional<std::size_t>> earlier = pair_up(before, areas);
  std::vector<std::optional<std::uint32_t>> later(before.size());
  for (std::uint32_t index = 0; index < areas.size(); ++index) {
    if (earlier[index]) later[*earlier[index]] = index;
  }
  std::vector<std::uint32_t> taken(areas.size());
  const auto takes_a_place = [&](std::optional<std::uint32_t> area) {
    return area && taken[*area]++ < areas[*area].count;
  };

  for (world::ObjectHead* object : population_.columns().object) {
    Npc* npc = as<Npc>(object);
    if (npc == nullptr || !spawner_.origin_of(*npc).spawn_area) continue;
    const Outline& old_outline = before[*spawner_.origin_of(*npc).spawn_area].outline;
    const std::optional<std::uint32_t> area =
        later[*std::exchange(spawner_.origin_of(*npc).spawn_area, std::nullopt)];
    if (npc->retired) continue;
    const bool is_left_out = area && areas[*area].outline != old_outline &&
                             !areas[*area].outline.contains(zone_.centre_of(spawner_.origin_of(*npc).home));
    if (!is_left_out && takes_a_place(area)) {
      spawner_.origin_of(*npc).spawn_area = area;
    } else {
      population_.retire(*npc);
    }
  }
  for (const Vacancy& vacancy : std::exchange(vacancies_, {})) {
    if (const std::optional<std::uint32_t> area = later[vacancy.area]; takes_a_place(area))
      open({std::min(vacancy.due, zone_.after(areas[*area].respawn)), *area});
  }
  for (std::uint32_t area = 0; area < areas.size(); ++area) {
    while (takes_a_place(area)) fill(area);
  }
}

void SpawnAreas::replace_due() {
  while (!vacancies_.empty() && vacancies_.front().due <= zone_.now) {
    std::ranges::pop_heap(vacancies_, std::greater());
    const std::uint32_t area = vacancies_.back().area;
    vacancies_.pop_back();
    fill(area);
  }
}

void SpawnAreas::count_losses() {
  population_.for_each_retired([this](world::ObjectHead& object) {
    if (Npc* npc = as<Npc>(&object)) let_go(*npc);
  });
}

void SpawnAreas::let_go(Npc& npc) {
  if (const auto area = std::exchange(spawner_.origin_of(npc).spawn_area, std::nullopt))
    open({zone_.after(zone_.map().spawn_areas[*area].respawn), *area});
}

void SpawnAreas::open(Vacancy vacancy) {
  vacancies_.push_back(vacancy);
  std::ranges::push_heap(vacancies_, std::greater());
}

void SpawnAreas::fill(std::uint32_t area) {
  const Placement& placement = zone_.map().spawn_areas[area];
  Npc* npc =
      spawner_.spawn(zone_.content().npc_kinds.at(placement.kind), placement.behaviour, spot_in(placement));
  if (npc == nullptr) return open({zone_.after(retry_delay), area});
  spawner_.origin_of(*npc).spawn_area = area;
}

Vec SpawnAreas::spot_in(const Placement& area) {
  constexpr int most_tries = 32;
  const TileArea tiles =
      overlap_of(zone_.terrain().tiling().tiles_of(area.outline.bounds), zone_.terrain().area());
  for (int tries = 0; tries < most_tries; ++tries) {
    const auto index = static_cast<std::int32_t>(zone_.random.between(0, tiles.size() - 1));
    const Tile tile{tiles.origin.x + index % tiles.width, tiles.origin.y + index / tiles.width};
    if (zone_.terrain().is_open(tile) && area.outline.contains(zone_.centre_of(tile)))
      return zone_.centre_of(tile);
  }
  return area.position;
}

}  // namespace passerby::sim
