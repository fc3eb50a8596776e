#include "content/maps/portals.hpp"

#include <fmt/core.h>
#include <fmt/format.h>

#include <set>

#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "content/numbers.hpp"
#include "content/tiled/element.hpp"
#include "sim/definitions/category.hpp"
#include "sim/definitions/content.hpp"

namespace passerby::content {
namespace {

using tiled::Property;

/// Other engines name a map by its file.
std::string map_named_by(const Property& property, const DrawnMaps& maps) {
  const std::filesystem::path file = property.value;
  if (maps.by_name.contains(property.value)) return property.value;
  return maps.by_name.contains(file.filename().string())
             ? file.filename()
             : (maps.by_name.contains(file.stem().string()) ? file.stem() : file);
}

const tiled::Object& object_named_by(const Property& to, const tiled::Object& portal, const std::string& zone,
                                     const tiled::Map& map) {
  const auto is_meant = [&](const tiled::Object& each) {
    if (&each == &portal) return false;
    return to.type == "object" ? std::to_string(each.id) == to.value : each.name == to.value;
  };
  if (const auto found = std::ranges::find_if(map.objects, is_meant); found != map.objects.end())
    return *found;
  if (to.type == "object")
    throw SourceError(to.location, fmt::format("the map '{}' has no object with the id {}", zone,
                                               unicode::printable(to.value)));
  std::set<std::string> names;
  for (const tiled::Object& each : map.objects) {
    if (&each != &portal && !each.name.empty()) names.insert(each.name);
  }
  constexpr std::size_t most_listed = 8;
  std::string hint = Guess(to.value).consider_all(names).hint();
  if (hint.empty() && !names.empty() && names.size() <= most_listed)
    hint = unicode::printable(fmt::format("; it has '{}'", fmt::join(names, "', '")));
  throw SourceError(to.location, fmt::format("the map '{}' has no object named '{}'{}", zone,
                                             unicode::printable(to.value), hint));
}

void warn_of_namesakes(const Property& to, const tiled::Object& chosen, const tiled::Object& portal,
                       const tiled::Map& map, Diagnostics& diagnostics) {
  if (to.type == "object") return;
  const auto other = std::ranges::find_if(map.objects, [&](const tiled::Object& each) {
    return &each != &portal && each.name == chosen.name && map.tile_under(each) != map.tile_under(chosen);
  });
  if (other != map.objects.end())
    diagnostics.warning(to.location,
                        fmt::format("this leads to the '{}' at {}, and not to its namesake at {}",
                                    unicode::printable(chosen.name), chosen.location.to_string(),
                                    other->location.to_string()));
}

double coordinate(const Property& property, const Dialect& dialect) {
  const std::optional<double> number =
      parse_number(unicode::trimmed(property.value), -tiled::largest_number, tiled::largest_number);
  if (!number)
    throw SourceError(property.location,
                      fmt::format("a portal's '{}' must be a number", dialect.their_property(property.name)));
  return *number;
}

}  // namespace

std::optional<sim::Place> destination_of(const tiled::Object& portal, const std::string& zone,
                                         const DrawnMaps& maps, Loading& loading) {
  const tiled::Properties properties = maps.dialect.translated(portal.properties);
  const Property* to = properties.find("to");
  const Property* x = properties.find("x");
  const Property* y = properties.find("y");
  const Dialect& dialect = maps.dialect;
  if (to == nullptr && (x == nullptr || y == nullptr)) {
    throw SourceError(portal.location, fmt::format("a portal needs the property '{}', which names the object "
                                                   "that it leads to, or else '{}' and '{}'",
                                                   dialect.their_property("to"), dialect.their_property("x"),
                                                   dialect.their_property("y")));
  }
  const Property* named_map = properties.find("map");
  const std::string target_zone = named_map == nullptr ? zone : map_named_by(*named_map, maps);
  if (named_map != nullptr) loading.require(sim::category::map, target_zone, named_map->location);
  const std::optional<tiled::Map>& target = maps.by_name.at(target_zone);
  if (!target) return std::nullopt;

  if (to != nullptr) {
    const tiled::Object& object = object_named_by(*to, portal, target_zone, *target);
    warn_of_namesakes(*to, object, portal, *target, loading.diagnostics);
    for (const Property* unused : {x, y}) {
      if (unused != nullptr && unused->value != "0")
        loading.diagnostics.warning(
            unused->location,
            fmt::format("the property '{}' does nothing beside '{}'", dialect.their_property(unused->name),
                        dialect.their_property("to")));
    }
    return standing_place(target_zone, target->tile_under(object), object.location, loading.content);
  }
  const tiled::Point given{coordinate(*x, dialect), coordinate(*y, dialect)};
  const Tile tile = dialect.has_portals_in_pixels
                        ? target->projection.tile_at(target->projection.shown(given))
                        : squares::tile_of(tiled::in_millitiles(given));
  return standing_place(target_zone, tile, portal.location, loading.content);
}

sim::Place standing_place(const std::string& zone, Tile tile, const Location& where,
                          const sim::Content& content) {
  const world::Terrain& terrain = content.maps.at(zone).terrain;
  if (terrain.is_open(tile)) return {zone, terrain.centre_of(tile)};
  throw SourceError(
      where, fmt::format("players would appear on tile ({}, {}) of '{}', which is {}", tile.x, tile.y, zone,
                         terrain.area().contains(tile) ? "blocked by a wall" : "off the map"));
}

}  // namespace passerby::content
