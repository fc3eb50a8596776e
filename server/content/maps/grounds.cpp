#include "content/maps/grounds.hpp"

#include <fmt/core.h>

#include <ranges>
#include "base/unicode.hpp"
#include "content/behaviours.hpp"
#include "content/numbers.hpp"

namespace passerby::content {

namespace {

Outline outline_of_tile(const Tiling& tiling, Tile tile) {
  const std::vector<Vec> corners = tiling.corners_of(tile);
  const auto [left, right] = std::ranges::minmax(corners | std::views::transform(&Vec::x));
  const auto [top, bottom] = std::ranges::minmax(corners | std::views::transform(&Vec::y));
  return {{{left, top}, {right, bottom}}, tiling.has_squares() ? std::vector<Vec>() : corners};
}

}  // namespace

bool is_switched_on(const tiled::Properties& properties, std::string_view name) {
  const tiled::Property* property = properties.find(name);
  if (property != nullptr && !property->truth())
    throw SourceError(property->location, fmt::format("'{}' must be true or false", name));
  return property != nullptr && *property->truth();
}

void read_spawn_area(sim::Placement& area, const tiled::Properties& properties, const world::Terrain& terrain,
                     const Location& where) {
  constexpr std::uint32_t most_in_an_area = 1'000'000;
  if (const tiled::Property* given = properties.find("count")) {
    const std::optional<std::uint32_t> count =
        parse_number<std::uint32_t>(unicode::trimmed(given->value), 0, most_in_an_area);
    if (!count)
      throw SourceError(given->location, fmt::format("a spawn's 'count' must be a whole number from 0 to {}",
                                                     most_in_an_area));
    area.count = *count;
  }
  if (const tiled::Property* given = properties.find("respawn")) {
    const std::optional<std::chrono::milliseconds> delay = duration_from(given->value);
    if (!delay) throw SourceError(given->location, "a spawn's 'respawn' must be a duration, such as 30s");
    area.respawn = *delay;
  }

  std::optional<Tile> open;
  bool has_a_centre = false;
  const TileArea tiles = terrain.tiling().tiles_of(area.outline.bounds);
  overlap_of(tiles, terrain.area()).for_each([&](Tile tile) {
    if (open || !area.outline.contains(terrain.centre_of(tile))) return;
    has_a_centre = true;
    if (terrain.is_open(tile)) open = tile;
  });
  // A thin one that slants may pass between them all.
  if (!has_a_centre && terrain.is_open_at(area.position)) {
    open = terrain.tile_of(area.position);
    area.outline = outline_of_tile(terrain.tiling(), *open);
  }
  constexpr const char* hint =
      R"(. If one that has no size means the whole map, put "sizeless_spawns": "map" in config/tiled.json)";
  if (!open)
    throw SourceError(where,
                      std::string("nothing can appear in this spawn: it is in a wall, or off the map") +
                          (tiles.size() == 1 ? hint : ""));
  area.position = terrain.centre_of(*open);
}

Outline outline_of(const tiled::Map& map, const tiled::Object& object) {
  const tiled::Figure figure =
      object.figure.mapped([&](tiled::Point pixel) { return map.projection.to_ground(pixel); });
  const Box exact{tiled::in_millitiles(figure.low()), tiled::in_millitiles(figure.high())};
  const Vec size = exact.high - exact.low;
  Outline cell = outline_of_tile(map.tiling(), map.tile_under(object));
  if (map.stands_upright(object) || std::max(size.x, size.y) < one_tile) return cell;
  const auto [left, top] = cell.bounds.low;
  const auto [right, bottom] = cell.bounds.high;
  if (size.x < one_tile) return {{{left, exact.low.y}, {right, exact.high.y}}};
  if (size.y < one_tile) return {{{exact.low.x, top}, {exact.high.x, bottom}}};
  Outline outline{exact};
  if (figure.is_closed)
    std::ranges::transform(figure.corners, std::back_inserter(outline.corners), tiled::in_millitiles);
  return outline;
}

std::vector<Tile> route_along(const tiled::Map& map, const tiled::Object& object) {
  std::vector<Tile> stops;
  for (const tiled::Point corner : object.figure.corners) stops.push_back(map.projection.tile_at(corner));
  if (object.figure.is_closed) return stops;
  for (std::size_t back = stops.size() - 1; back > 1; --back) stops.push_back(stops[back - 1]);
  return stops;
}

void read_copies(sim::ZoneMap& map, const tiled::Properties& properties) {
  constexpr std::uint32_t usual_copies = 8;
  const auto number = [&](const char* name, std::uint32_t most) -> std::uint32_t {
    const tiled::Property* given = properties.find(name);
    if (given == nullptr) return 0;
    const std::optional<std::uint32_t> value =
        parse_number<std::uint32_t>(unicode::trimmed(given->value), 0, most);
    if (!value)
      throw SourceError(given->location,
                        fmt::format("a map's '{}' must be a whole number from 0 to {}", name, most));
    return *value;
  };
  map.copy_players = number("copy_players", 1'000'000);
  const std::uint32_t most = number("max_copies", 100);
  if (most > 1 && map.copy_players == 0)
    throw SourceError(properties.find("max_copies")->location,
                      "'max_copies' needs 'copy_players', which says when the next copy opens");
  if (map.copy_players > 0) map.most_copies = most == 0 ? usual_copies : most;
}

}  // namespace passerby::content
