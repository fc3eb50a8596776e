#include "content/maps/zone_maps.hpp"

#include <fmt/core.h>

#include "base/unicode.hpp"
#include "content/behaviours.hpp"
#include "content/maps/collision.hpp"
#include "content/maps/grounds.hpp"
#include "content/maps/idle_markings.hpp"
#include "content/maps/portals.hpp"
#include "content/maps/reachability.hpp"
#include "content/published/scene.hpp"
#include "sim/definitions/category.hpp"
#include "sim/definitions/content.hpp"
#include "world/object_head.hpp"

namespace passerby::content {
namespace {

Tile middle_of(TileArea area) {
  return {area.origin.x + area.width / 2, area.origin.y + area.height / 2};
}

/// So that one bad object does not keep a world from starting. Gives whether it is in.
template <class Step>
bool add_or_leave_out(const tiled::Object& object, Diagnostics& diagnostics, const Step& add) try {
  add();
  return true;
} catch (const SourceError& error) {
  Diagnostic omission = error.diagnostic();
  omission.severity = Severity::omission;
  const std::string name =
      object.name.empty()
          ? ""
          : fmt::format(" '{}'",
                        unicode::printable(object.name.substr(0, unicode::offset_of(object.name, 64))));
  omission.message += fmt::format("; the object {}{} of {} is left out", object.id, name,
                                  std::filesystem::path(object.location.path).filename().string());
  diagnostics.add(std::move(omission));
  return false;
}

class Builder {
 public:
  Builder(const DrawnMaps& maps, Loading& loading)
      : maps_(maps), loading_(loading), content_(loading.content) {}

  void add_terrain(const std::string& zone, const tiled::Map& map) {
    const world::Terrain& terrain = content_.maps.at(zone).terrain = terrain_of(map, maps_.dialect);
    if (terrain.blocked_count() == 0) {
      loading_.diagnostics.warning(map.location,
                                   "nothing in this map is blocked; put \"collision\" in a layer's name, or "
                                   "say in config/tiled.json how it marks its walls");
    }
  }

  void add_object(const std::string& zone, const tiled::Map& map, const tiled::Object& object) {
    const std::string class_name = maps_.dialect.class_of(object);
    if (!object.name.empty())
      content_.maps.at(zone).spots.emplace(object.name, map.tiling().centre_of(map.tile_under(object)));
    ProgramId script = ProgramId::none;
    if (class_name == "start") add_start(zone, map, object);
    if (class_name == "npc") script = add_npc(zone, map, object);
    if (class_name == "area") script = add_area(zone, map, object);
    if (class_name == "portal") add_portal(zone, map, object);
    if (class_name == "spawn") script = add_spawn_area(zone, map, object);
    if (object.shape == tiled::Shape::polyline || object.shape == tiled::Shape::polygon)
      add_route(zone, map, object);
    idle_.look_at(map, object, program_or_null(script));
  }

  void add_zone_properties(const std::string& zone, const tiled::Map& map) {
    const tiled::Properties properties = maps_.dialect.properties_of(map);
    sim::ZoneMap& made = content_.maps.at(zone);
    made.allows_pvp = is_switched_on(properties, "pvp");
    made.stays_awake = is_switched_on(properties, "awake");
    read_copies(made, properties);
    if (is_switched_on(properties, "safe"))
      made.safe_areas.push_back({{{INT32_MIN, INT32_MIN}, {INT32_MAX, INT32_MAX}}});
    const sim::Behaviour behaviour = behaviour_of(properties, {}, map.location, loading_);
    if (behaviour.program != ProgramId::none)
      made.placements.push_back({.name = zone,
                                 .behaviour = behaviour,
                                 .position = map.tiling().centre_of(middle_of(map.area)),
                                 .role = sim::Role::zone,
                                 .outline = {map.tiling().box_of(map.area)},
                                 .properties = for_scripts(map.properties, map.location)});
    idle_.look_at(map, program_or_null(behaviour.program));
  }

  [[nodiscard]] const IdleMarkings& idle_markings() const { return idle_; }

  void publish(const std::string& zone, const tiled::Map& map, Publisher& publisher) {
    publish_scene(zone, map, content_.maps.at(zone), visible_portals_[zone], maps_.dialect, publisher);
  }

  /// A game with no start begins in the middle of its first map.
  void choose_start(std::string zone) {
    const bool is_chosen = !zone.empty();
    if (!is_chosen) zone = starts_.empty() ? maps_.by_name.begin()->first : starts_.begin()->first;
    const std::optional<tiled::Map>* map = sim::find_in(maps_.by_name, zone);
    for (const auto& [other, where] : nameless_starts_) {
      if (other != zone && !is_chosen)
        loading_.diagnostics.warning(
            where,
            fmt::format(
                "nobody starts here, since the map '{}' comes first; choose with the setting 'start_map'",
                unicode::printable(zone)));
    }
    if (const sim::Place* start = sim::find_in(starts_, zone)) {
      content_.start = *start;
    } else if (map != nullptr && map->has_value()) {
      const TileArea area = (*map)->area;
      const std::optional<Tile> tile = content_.maps.at(zone).terrain.open_tile_near(
          (*map)->tiling().centre_of(middle_of(area)), std::max(area.width, area.height) / 2);
      if (!tile)
        throw SourceError((*map)->location, "every tile is blocked, so new characters cannot start here");
      content_.start = {zone, (*map)->tiling().centre_of(*tile)};
    }
  }

  void check_reach() const {
    std::vector<sim::Place> starts{content_.start};
    for (const auto& [zone, place] : starts_) starts.push_back(place);
    warn_of_unreachable_npcs(content_, starts, npcs_to_reach_, loading_.diagnostics);
  }

 private:
  [[nodiscard]] script::Literal::Fields for_scripts(const tiled::Properties& properties,
                                                    const Location& where) const {
    return has_property_readers_ ? literals_in(properties, where) : script::Literal::Fields();
  }

  [[nodiscard]] sim::Placement placement_of(const tiled::Map& map, const tiled::Object& object) const {
    if (object.name.size() > world::longest_name_bytes)
      throw SourceError(object.location,
                        fmt::format("a name may have {} bytes at most", world::longest_name_bytes));
    return {.name = object.name,
            .position = map.tiling().centre_of(map.tile_under(object)),
            .outline = outline_of(map, object),
            .id = object.id,
            .class_name = unicode::fold(unicode::trimmed(object.class_name)),
            .properties = for_scripts(object.properties, object.location)};
  }

  [[nodiscard]] const script::Program* program_or_null(ProgramId id) const {
    return id == ProgramId::none ? nullptr : &content_.program(id);
  }

  /// Null if the file of kinds could not be read.
  const sim::NpcKind* kind_named_by(const tiled::Property& key) {
    if (content_.npc_kinds.empty() && !loading_.unreadable.contains(sim::category::kind))
      throw SourceError(
          key.location,
          fmt::format(R"(unknown kind '{}'; config/npcs.json defines none. If the property is not for the )"
                      R"(server, put "properties": {{"kind": []}} in config/tiled.json)",
                      unicode::printable(key.value)));
    loading_.require(sim::category::kind, key.value, key.location);
    return sim::find_in(content_.npc_kinds, key.value);
  }

  /// One that has a name may be there for portals and scripts.
  void add_start(const std::string& zone, const tiled::Map& map, const tiled::Object& object) {
    const sim::Place place = standing_place(zone, map.tile_under(object), object.location, content_);
    const bool is_first = starts_.emplace(zone, place).second;
    if (!object.name.empty()) return;
    if (is_first) {
      nameless_starts_.emplace(zone, object.location);
    } else {
      loading_.diagnostics.warning(object.location,
                                   "nobody starts here, since only a map's first start counts");
    }
  }

  /// This, `add_area` and `add_spawn_area` give the script that the object runs.
  ProgramId add_npc(const std::string& zone, const tiled::Map& map, const tiled::Object& object) {
    if (!map.area.contains(map.tile_under(object)))
      throw SourceError(object.location, "this NPC is off the map");
    const tiled::Properties properties = maps_.dialect.properties_of(object);
    sim::Placement npc = placement_of(map, object);
    const tiled::Property* key = properties.find("kind");
    if (const sim::NpcKind* kind = key == nullptr ? nullptr : kind_named_by(*key)) {
      npc.kind = kind->key;
      npc.behaviour = kind->behaviour;
      if (npc.name.empty()) npc.name = kind->name;
    }
    npc.behaviour = behaviour_of(properties, std::move(npc.behaviour), object.location, loading_);
    // Its value may be a reason.
    if (const tiled::Property* excuse = properties.find("unreachable");
        excuse == nullptr || excuse->truth() == false)
      npcs_to_reach_.push_back({npc.name, {zone, npc.position}, object.location});
    return content_.maps.at(zone).placements.emplace_back(std::move(npc)).behaviour.program;
  }

  void add_portal(const std::string& zone, const tiled::Map& map, const tiled::Object& object) {
    const std::optional<sim::Place> destination = destination_of(object, zone, maps_, loading_);
    if (!destination) return;
    sim::ZoneMap& made = content_.maps.at(zone);
    const Box bounds =
        made.portals.emplace_back(sim::Portal{outline_of(map, object), *destination}).area.bounds;
    if (object.is_visible) visible_portals_[zone].push_back(bounds);
    bool has_way_in = false;
    overlap_of(map.tiling().tiles_of(bounds), map.area).for_each([&](Tile tile) {
      has_way_in = has_way_in || made.terrain.is_open(tile);
    });
    if (!has_way_in)
      loading_.diagnostics.warning(object.location,
                                   "nobody can step into this portal: it is in a wall, or off the map");
  }

  ProgramId add_area(const std::string& zone, const tiled::Map& map, const tiled::Object& object) {
    sim::Placement area = placement_of(map, object);
    area.role = sim::Role::area;
    const tiled::Properties properties = maps_.dialect.properties_of(object);
    area.behaviour = behaviour_of(properties, {}, object.location, loading_);
    if (is_switched_on(properties, "safe")) content_.maps.at(zone).safe_areas.push_back(area.outline);
    if (!map.tiling().tiles_of(area.outline.bounds).overlaps(map.area))
      loading_.diagnostics.warning(object.location, "nobody can enter this area: it is off the map");
    return content_.maps.at(zone).placements.emplace_back(std::move(area)).behaviour.program;
  }

  ProgramId add_spawn_area(const std::string& zone, const tiled::Map& map, const tiled::Object& object) {
    const tiled::Properties properties = maps_.dialect.properties_of(object);
    const tiled::Property* key = properties.find("kind");
    if (key == nullptr)
      loading_.diagnostics.warning(object.location,
                                   fmt::format("this spawn does nothing without the property '{}'",
                                               maps_.dialect.their_property("kind")));
    const sim::NpcKind* kind = key == nullptr ? nullptr : kind_named_by(*key);
    if (kind == nullptr) return ProgramId::none;
    sim::Placement area = placement_of(map, object);
    area.kind = kind->key;
    const tiled::Point low = object.figure.low();
    const tiled::Point high = object.figure.high();
    if (maps_.dialect.has_sizeless_spawns_everywhere && low.x == high.x && low.y == high.y)
      area.outline = {map.tiling().box_of(map.area)};
    area.behaviour = behaviour_of(properties, kind->behaviour, object.location, loading_);
    sim::ZoneMap& made = content_.maps.at(zone);
    read_spawn_area(area, properties, made.terrain, object.location);
    return made.spawn_areas.emplace_back(std::move(area)).behaviour.program;
  }

  /// By its id too, which is what a property that refers to an object holds.
  void add_route(const std::string& zone, const tiled::Map& map, const tiled::Object& object) {
    sim::ByName<std::vector<Tile>>& routes = content_.maps.at(zone).routes;
    const std::vector<Tile> route = route_along(map, object);
    // Polygons that are walls or areas often share a name.
    if (!object.name.empty() && !routes.emplace(object.name, route).second &&
        object.shape == tiled::Shape::polyline)
      loading_.diagnostics.warning(
          object.location,
          fmt::format("the name '{}' means an earlier route of this map", unicode::printable(object.name)));
    routes.emplace(std::to_string(object.id), route);
  }

  const DrawnMaps& maps_;
  Loading& loading_;
  sim::Content& content_;
  IdleMarkings idle_{maps_.dialect};
  bool has_property_readers_ =
      std::ranges::any_of(content_.programs, [](const auto& each) { return reads_all_properties(*each); });
  sim::ByName<sim::Place> starts_;
  sim::ByName<Location> nameless_starts_;
  sim::ByName<std::vector<Box>> visible_portals_;
  std::vector<PlacedNpc> npcs_to_reach_;
};

}  // namespace

void load_maps(const std::filesystem::path& game, const std::string& start_map, Loading& loading,
               Publisher& publisher) {
  Diagnostics& diagnostics = loading.diagnostics;
  const std::size_t errors_before = diagnostics.error_count();
  DrawnMaps maps = DrawnMaps::read(game, loading);
  Builder builder(maps, loading);
  for (const auto& [name, script] : maps.dialect.scripts)
    diagnostics.attempt(
        [&, &named = script] { loading.require(sim::category::script, named.value, named.location); });
  bool is_whole = true;
  for (auto& [name, map] : maps.by_name) {
    loading.content.maps.emplace(name, sim::ZoneMap{world::Terrain({}, {})});
    if (map && !diagnostics.attempt([&, &zone = name, &drawn = *map] { builder.add_terrain(zone, drawn); }))
      map.reset();
  }
  for (const auto& [name, map] : maps.by_name) {
    if (!map) continue;
    for (const tiled::Object& object : map->objects)
      is_whole &= add_or_leave_out(
          object, diagnostics, [&, &zone = name, &drawn = *map] { builder.add_object(zone, drawn, object); });
    diagnostics.attempt([&, &zone = name, &drawn = *map] { builder.add_zone_properties(zone, drawn); });
    builder.publish(name, *map, publisher);
  }
  diagnostics.attempt([&] { builder.choose_start(start_map); });
  // Where the kinds could not be read, nor could the parameters of their scripts.
  if (!loading.unreadable.contains(sim::category::kind)) builder.idle_markings().report(diagnostics);
  // With a portal or a map missing, much would seem unused or out of reach that is not.
  if (!is_whole || diagnostics.error_count() > errors_before || loading.content.start.zone.empty()) return;
  builder.idle_markings().report_unused_names(diagnostics);
  builder.check_reach();
}

}  // namespace passerby::content
