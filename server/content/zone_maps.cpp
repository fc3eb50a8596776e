#include "content/zone_maps.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "content/behaviours.hpp"
#include "sim/scripting/language.hpp"
#include "world/object_head.hpp"

namespace passerby::content {
namespace {

world::Terrain terrain_of(const tiled::Map& map) {
  const TileArea area = map.area;
  std::vector<bool> blocked(static_cast<std::size_t>(area.size()));
  for (const tiled::TileLayer& layer : map.layers) {
    if (unicode::fold(layer.name).find("collision") == std::string::npos) continue;
    layer.for_each_tile([&](Tile tile, tiled::Gid /*gid*/) {
      if (area.contains(tile)) blocked[(tile.y - area.origin.y) * area.width + tile.x - area.origin.x] = true;
    });
  }
  return {area, blocked};
}

Vec to_millitiles(const tiled::Map& map, double x, double y) {
  const auto convert = [](double pixels, std::int32_t per_tile) {
    constexpr double off_any_map = furthest_tile + 1;
    return static_cast<Millitiles>(
        std::floor(std::clamp(pixels / per_tile, -off_any_map, off_any_map) * one_tile));
  };
  return {convert(x, map.tile_width), convert(y, map.tile_height)};
}

/// An object stands on the tile under its middle.
Tile tile_under(const tiled::Map& map, const tiled::Object& object) {
  return tile_of(to_millitiles(map, object.left + object.width / 2, object.top + object.height / 2));
}

/// What is thinner than a tile takes up its whole tile, so that nobody steps over it.
Box box_of(const tiled::Map& map, const tiled::Object& object) {
  Box box{to_millitiles(map, object.left, object.top),
          to_millitiles(map, object.left + object.width, object.top + object.height)};
  const Tile middle = tile_under(map, object);
  const auto widen = [](Millitiles& low, Millitiles& high, std::int32_t tile) {
    if (high - low >= one_tile) return;
    low = tile * one_tile;
    high = low + one_tile;
  };
  widen(box.low.x, box.high.x, middle.x);
  widen(box.low.y, box.high.y, middle.y);
  return box;
}

std::optional<Tile> open_tile_near_middle(const world::Terrain& terrain) {
  const TileArea area = terrain.area();
  const Vec middle = centre_of({area.origin.x + area.width / 2, area.origin.y + area.height / 2});
  std::optional<Tile> best;
  for (Tile tile = area.origin; tile.y < area.origin.y + area.height; ++tile.y) {
    for (tile.x = area.origin.x; tile.x < area.origin.x + area.width; ++tile.x) {
      if (terrain.is_open(tile) &&
          (!best || squared_distance(centre_of(tile), middle) < squared_distance(centre_of(*best), middle))) {
        best = tile;
      }
    }
  }
  return best;
}

class Builder {
 public:
  Builder(const TiledMaps& maps, Loading& loading)
      : maps_(maps), loading_(loading), content_(loading.content) {}

  void add_object(const std::string& zone, const tiled::Map& map, const tiled::Object& object) {
    const std::string class_name = unicode::fold(object.class_name);
    if (!object.name.empty())
      content_.maps.at(zone).spots.emplace(object.name, centre_of(tile_under(map, object)));
    if (class_name == "area") add_area(zone, map, object);
    if (class_name == "start") starts_.emplace(zone, standing_place(zone, map, object));
    if (class_name == "npc") add_npc(zone, map, object);
    if (class_name == "portal") add_portal(zone, map, object);
  }

  void add_zone_script(const std::string& zone, const tiled::Map& map) {
    if (map.properties.find("script") == nullptr) return;
    const Tile middle{map.area.origin.x + map.area.width / 2, map.area.origin.y + map.area.height / 2};
    content_.maps.at(zone).placements.push_back(
        {zone, behaviour_of(map.properties, {}, map.location, loading_), centre_of(middle), sim::Role::zone});
  }

  /// A game with no start begins in the middle of its first map.
  void choose_start(std::string zone) {
    if (zone.empty()) zone = starts_.empty() ? maps_.begin()->first : starts_.begin()->first;
    const std::optional<tiled::Map>* map = sim::find_in(maps_, zone);
    if (const sim::Place* start = sim::find_in(starts_, zone)) {
      content_.start = *start;
    } else if (map != nullptr && map->has_value()) {
      const std::optional<Tile> tile = open_tile_near_middle(content_.maps.at(zone).terrain);
      if (!tile)
        throw SourceError((*map)->location, "every tile is blocked, so new characters cannot start here");
      content_.start = {zone, centre_of(*tile)};
    }
  }

 private:
  [[nodiscard]] sim::Place standing_place(const std::string& zone, const tiled::Map& map,
                                          const tiled::Object& object) const {
    const Tile tile = tile_under(map, object);
    if (!content_.maps.at(zone).terrain.is_open(tile)) {
      throw SourceError(object.location,
                        fmt::format("players would appear on tile ({}, {}), which is blocked or off the map",
                                    tile.x, tile.y));
    }
    return {zone, centre_of(tile)};
  }

  static sim::Placement placement_of(const tiled::Map& map, const tiled::Object& object) {
    if (object.name.size() > world::longest_name_bytes)
      throw SourceError(object.location,
                        fmt::format("a name may have {} bytes at most", world::longest_name_bytes));
    return {.name = object.name, .position = centre_of(tile_under(map, object)), .id = object.id};
  }

  void add_npc(const std::string& zone, const tiled::Map& map, const tiled::Object& object) {
    if (!map.area.contains(tile_under(map, object)))
      throw SourceError(object.location, "this NPC is off the map");
    sim::Placement npc = placement_of(map, object);
    // In a game that has no kinds, the property is somebody else's.
    if (const tiled::Property* key = object.properties.find("kind");
        key != nullptr && !content_.npc_kinds.empty()) {
      loading_.require(sim::category::kind, key->value, key->location);
      const sim::NpcKind& kind = content_.npc_kinds.at(npc.kind = key->value);
      npc.behaviour = kind.behaviour;
      if (npc.name.empty()) npc.name = kind.name;
    }
    npc.behaviour = behaviour_of(object.properties, std::move(npc.behaviour), object.location, loading_);
    content_.maps.at(zone).placements.push_back(std::move(npc));
  }

  void add_area(const std::string& zone, const tiled::Map& map, const tiled::Object& object) {
    sim::Placement area = placement_of(map, object);
    area.role = sim::Role::area;
    area.bounds = box_of(map, object);
    area.behaviour = behaviour_of(object.properties, {}, object.location, loading_);
    content_.maps.at(zone).placements.push_back(std::move(area));
  }

  void add_portal(const std::string& zone, const tiled::Map& map, const tiled::Object& object) {
    const tiled::Property* to = object.properties.find("to");
    if (to == nullptr)
      throw SourceError(object.location,
                        "a portal needs the property 'to': the name of the object that it leads to");
    const tiled::Property* named_map = object.properties.find("map");
    const std::string& target_zone = named_map == nullptr ? zone : named_map->value;
    const std::optional<tiled::Map>* target_map = sim::find_in(maps_, target_zone);
    if (target_map == nullptr) return loading_.require(sim::category::map, target_zone, named_map->location);
    if (!target_map->has_value()) return;

    const std::vector<tiled::Object>& objects = (*target_map)->objects;
    const auto target = std::ranges::find(objects, to->value, &tiled::Object::name);
    if (target == objects.end()) {
      Guess guess(to->value);
      for (const tiled::Object& each : objects) guess.consider(each.name);
      throw SourceError(to->location, fmt::format("the map '{}' has no object named '{}'{}", target_zone,
                                                  unicode::printable(to->value), guess.hint()));
    }
    content_.maps.at(zone).portals.push_back(
        {box_of(map, object), standing_place(target_zone, **target_map, *target)});
  }

  const TiledMaps& maps_;
  Loading& loading_;
  sim::Content& content_;
  sim::ByName<sim::Place> starts_;
};

}  // namespace

void build_zone_maps(const TiledMaps& maps, const std::string& start_map, Loading& loading) {
  sim::Content& content = loading.content;
  Diagnostics& diagnostics = loading.diagnostics;
  for (const auto& [name, map] : maps) {
    content.maps.emplace(name, sim::ZoneMap{map ? terrain_of(*map) : world::Terrain({}, {})});
  }
  Builder builder(maps, loading);
  for (const auto& [name, map] : maps) {
    if (!map) continue;
    if (map->orientation != "orthogonal") {
      diagnostics.error(map->location, fmt::format("this map is {}, and only orthogonal maps can be served",
                                                   map->orientation));
      continue;
    }
    for (const tiled::Object& object : map->objects) {
      diagnostics.attempt([&, &zone = name, &read = *map] { builder.add_object(zone, read, object); });
    }
    diagnostics.attempt([&, &zone = name, &read = *map] { builder.add_zone_script(zone, read); });
  }
  diagnostics.attempt([&] { builder.choose_start(start_map); });
}

}  // namespace passerby::content
