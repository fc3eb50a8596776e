#include "content/maps/reachability.hpp"

#include <fmt/core.h>

#include <set>
#include <span>

#include "base/unicode.hpp"
#include "script/analysis/uses.hpp"
#include "sim/core/objects/range.hpp"
#include "sim/definitions/content.hpp"
#include "sim/language.hpp"

namespace passerby::content {
namespace {

using Region = world::Terrain::Region;
using Regions = std::set<Region>;

/// Where players can be. It errs on the side of hope: a script that names no map may run in any.
class Reachability {
 public:
  explicit Reachability(const sim::Content& content) : content_(content) {}

  void add(const std::string& zone, Tile tile) {
    const world::Terrain& terrain = content_.maps.at(zone).terrain;
    if (terrain.is_open(tile) && reached_[zone].insert(terrain.region_of(tile)).second) has_grown_ = true;
  }

  void add(const sim::Place& place) {
    add(place.zone, content_.maps.at(place.zone).terrain.tile_of(place.position));
  }

  void follow_scripts() {
    for (const auto& program : content_.programs) {
      for (const script::Use& use : script::builtin_uses(*program, sim::language())) {
        const std::string_view name = use.descriptor->name;
        if (name == "teleport" || name == "teleport_to" || name == "unblock") follow(name, use.literals);
        if (name.starts_with("enter_")) follow_into_instance(use.literals[0], use.literals[1]);
      }
    }
  }

  void follow_passages() {
    std::vector<std::tuple<const std::string*, Regions, const sim::Place*>> portals;
    for (const auto& [zone, map] : content_.maps) {
      for (const sim::Portal& portal : map.portals) {
        portals.emplace_back(&zone,
                             regions_in(map.terrain, map.terrain.tiling().tiles_of(portal.area.bounds)),
                             &portal.destination);
      }
    }
    for (has_grown_ = true; std::exchange(has_grown_, false);) {
      for (const auto& [zone, regions, to] : portals) {
        if (has_any(*zone, regions)) add(*to);
      }
      for (const auto& [zone, map] : content_.maps) {
        for (const Tile door : doors_) open(zone, map.terrain, door);
      }
    }
  }

  enum class Access : std::uint8_t { none, behind_a_wall, in_reach };

  [[nodiscard]] Access access_to(const sim::Place& place) {
    constexpr sim::Range talk = sim::range::talk;
    const world::Terrain& terrain = content_.maps.at(place.zone).terrain;
    const Vec reach{talk.length(), talk.length()};
    const TileArea around = terrain.tiling().tiles_of({place.position - reach, place.position + reach});
    Access best = Access::none;
    around.for_each([&](Tile tile) {
      if (!within(terrain.centre_of(tile), place.position, talk.length()) ||
          !can_stand_on(place.zone, terrain, tile))
        return;
      const bool reaches = terrain.reaches(terrain.centre_of(tile), place.position, talk.length());
      best = std::max(best, reaches ? Access::in_reach : Access::behind_a_wall);
    });
    return best;
  }

 private:
  static std::optional<Tile> tile_at(std::span<const script::Literal* const> literals) {
    if (literals[0] == nullptr || literals[1] == nullptr) return std::nullopt;
    return clamped_tile(*literals[0]->integer(), *literals[1]->integer());
  }

  static Regions regions_in(const world::Terrain& terrain, TileArea area) {
    Regions regions;
    overlap_of(area, terrain.area()).for_each([&](Tile tile) {
      if (terrain.is_open(tile)) regions.insert(terrain.region_of(tile));
    });
    return regions;
  }

  void follow_into_instance(const script::Literal* maps, const script::Literal* spot) {
    if (maps != nullptr && maps->elements() != nullptr)
      maps = maps->elements()->empty() ? nullptr : &maps->elements()->front();
    if (maps == nullptr || maps->text() != nullptr)
      follow("teleport_to", std::array<const script::Literal*, 3>{nullptr, spot, maps});
  }

  void follow(std::string_view instruction, std::span<const script::Literal* const> literals) {
    if (instruction == "unblock") {
      if (const std::optional<Tile> door = tile_at(literals)) doors_.push_back(*door);
      return;
    }
    const std::size_t map_index = instruction == "teleport" ? 3 : 2;
    const script::Literal* named = literals.size() > map_index ? literals[map_index] : nullptr;
    for (const auto& [zone, map] : content_.maps) {
      if (named != nullptr && *named->text() != zone) continue;
      const Vec* spot = instruction == "teleport_to" && literals[1] != nullptr
                            ? sim::find_in(map.spots, *literals[1]->text())
                            : nullptr;
      const std::optional<Tile> tile =
          instruction == "teleport" ? tile_at(literals.subspan(1)) : std::nullopt;
      if (spot != nullptr || tile) {
        add(zone, tile.value_or(spot != nullptr ? map.terrain.tile_of(*spot) : Tile{}));
      } else if (named != nullptr) {
        anywhere_in_.insert(zone);
      }
    }
  }

  void open(const std::string& zone, const world::Terrain& terrain, Tile door) {
    const TileArea around{{door.x - 1, door.y - 1}, 3, 3};
    bool is_reached = has_any(zone, regions_in(terrain, around));
    // A gate may be several tiles thick.
    around.for_each(
        [&](Tile tile) { is_reached = is_reached || open_doors_.contains({zone, tile.x, tile.y}); });
    if (!is_reached || !open_doors_.emplace(zone, door.x, door.y).second) return;
    has_grown_ = true;
    around.for_each([&](Tile tile) { add(zone, tile); });
  }

  bool can_stand_on(const std::string& zone, const world::Terrain& terrain, Tile tile) {
    return terrain.is_open(tile) ? has_any(zone, {terrain.region_of(tile)})
                                 : open_doors_.contains({zone, tile.x, tile.y});
  }

  bool has_any(const std::string& zone, const Regions& regions) {
    return anywhere_in_.contains(zone) ||
           std::ranges::any_of(regions, [&](Region each) { return reached_[zone].contains(each); });
  }

  const sim::Content& content_;
  std::map<std::string, Regions> reached_;
  /// The maps that a script teleports into, at a place that it works out.
  std::set<std::string> anywhere_in_;
  std::vector<Tile> doors_;
  std::set<std::tuple<std::string, std::int32_t, std::int32_t>> open_doors_;
  bool has_grown_ = false;
};

}  // namespace

void warn_of_unreachable_npcs(const sim::Content& content, const std::vector<sim::Place>& starts,
                              const std::vector<PlacedNpc>& npcs, Diagnostics& diagnostics) {
  Reachability reach(content);
  for (const sim::Place& start : starts) reach.add(start);
  reach.follow_scripts();
  reach.follow_passages();
  for (const PlacedNpc& npc : npcs) {
    const Reachability::Access access = reach.access_to(npc.place);
    if (access == Reachability::Access::in_reach) continue;
    const std::string name = unicode::printable(npc.name);
    const std::string trouble =
        access == Reachability::Access::none
            ? fmt::format("no player can reach the NPC '{}'; if", name)
            : fmt::format(
                  "no player can reach the NPC '{}' or talk to it, since a wall is in the way; mark a "
                  "counter as a low wall, or if",
                  name);
    diagnostics.warning(npc.location, trouble + " that is meant, give it the property 'unreachable'");
  }
}

}  // namespace passerby::content
