#include "tools/map_view/map_view.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <span>

#include "base/spelling.hpp"
#include "base/unicode.hpp"

namespace passerby::tools {
namespace {

namespace tiled = content::tiled;

constexpr std::int32_t most_characters_across = 128;
constexpr std::size_t most_objects_listed = 200;

bool is_scenery(const tiled::Object& object) {
  return object.shape == tiled::Shape::tile && object.name.empty() && object.class_name.empty() &&
         object.properties.empty();
}

std::size_t tiles_in(const tiled::TileLayer& layer) {
  std::size_t count = 0;
  layer.for_each_tile([&](Tile, tiled::Gid) { ++count; });
  return count;
}

char letter_of(const std::string& class_name) {
  if (class_name.empty()) return 'o';
  return class_name == "spawn" ? 'M' : static_cast<char>(std::toupper(class_name.front()));
}

char ground_in(const world::Terrain& terrain, TileArea square) {
  std::int64_t open = 0;
  std::int64_t low = 0;
  square.for_each([&](Tile tile) {
    open += terrain.is_open(tile) ? 1 : 0;
    low += terrain.is_low_wall(tile) ? 1 : 0;
  });
  if (open == square.size()) return '.';
  if (low == square.size()) return '~';
  return open == 0 ? '#' : '+';
}

std::string drawing(const content::LoneMap& lone) {
  const TileArea area = lone.map.area;
  const std::int32_t scale = (std::max(area.width, area.height) - 1) / most_characters_across + 1;
  std::vector<std::string> rows;
  for (std::int32_t y = 0; y < area.height; y += scale) {
    std::string& row = rows.emplace_back();
    for (std::int32_t x = 0; x < area.width; x += scale)
      row +=
          ground_in(lone.terrain, overlap_of({{area.origin.x + x, area.origin.y + y}, scale, scale}, area));
  }
  for (const tiled::Object& object : lone.map.objects) {
    if (is_scenery(object)) continue;
    const Tile tile = lone.map.tile_under(object);
    if (!area.contains(tile)) continue;
    char& spot = rows[(tile.y - area.origin.y) / scale][(tile.x - area.origin.x) / scale];
    // One that means nothing to the game hides neither a wall nor another object.
    if (const char letter = letter_of(lone.dialect.class_of(object)); letter != 'o' || spot == '.')
      spot = letter;
  }
  std::string text = fmt::format(
      "# wall  ~ low wall  . open  S start  N npc  P portal  A area  M spawn  o other{}\n\n{:>7}{}\n",
      scale > 1 ? fmt::format("\n+ partly blocked; a character is {0} × {0} tiles", scale) : "", "",
      area.origin.x);
  for (std::size_t row = 0; row < rows.size(); ++row)
    text += fmt::format("{:>6} {}\n", area.origin.y + static_cast<std::int32_t>(row) * scale, rows[row]);
  return text;
}

std::string object_list(const content::LoneMap& lone) {
  std::vector<const tiled::Object*> objects;
  objects.reserve(lone.map.objects.size());
  for (const tiled::Object& object : lone.map.objects) {
    if (!is_scenery(object)) objects.push_back(&object);
  }
  std::ranges::stable_partition(
      objects, [&](const tiled::Object* each) { return !lone.dialect.class_of(*each).empty(); });
  std::string text;
  for (const tiled::Object* object :
       std::span(objects).first(std::min(objects.size(), most_objects_listed))) {
    const Tile tile = lone.map.tile_under(*object);
    std::string line =
        fmt::format("{} ({}, {}) {} \"{}\"", letter_of(lone.dialect.class_of(*object)), tile.x, tile.y,
                    object->class_name.empty() ? "-" : object->class_name, object->name);
    tiled::Properties properties = object->properties;
    std::ranges::stable_sort(properties, {}, &tiled::Property::name);
    for (const tiled::Property& property : properties)
      line += fmt::format(" {}={}", property.name, property.spelling());
    text += unicode::printable(line.substr(0, unicode::offset_of(line, 200))) + '\n';
  }
  return objects.size() > most_objects_listed
             ? text + fmt::format("and {} more\n", objects.size() - most_objects_listed)
             : text;
}

}  // namespace

std::string map_as_json(const content::LoneMap& lone) {
  nlohmann::ordered_json json{{"width", lone.map.area.width},
                              {"height", lone.map.area.height},
                              {"blocked", lone.terrain.blocked_count()},
                              {"objects", lone.map.objects.size()},
                              {"layers", nlohmann::json::array()}};
  for (const tiled::TileLayer& layer : lone.map.layers)
    json["layers"].push_back({{"name", layer.name}, {"tiles", tiles_in(layer)}});
  return json.dump() + '\n';
}

std::string map_as_text(const content::LoneMap& lone) {
  const tiled::Map& map = lone.map;
  std::string text = fmt::format("{} × {} tiles, {}{}{}: {} blocked, {}\n", map.area.width, map.area.height,
                                 map.is_infinite ? "infinite, " : "", map.tiling().name(),
                                 map.tiling() == Tiling() ? "" : " (drawn by its columns and rows)",
                                 lone.terrain.blocked_count(), counted(map.objects.size(), "object"));
  for (const tiled::TileLayer& layer : map.layers)
    text +=
        fmt::format("  layer \"{}\": {}\n", unicode::printable(layer.name), counted(tiles_in(layer), "tile"));
  return fmt::format("{}\n{}{}{}", text, drawing(lone), map.objects.empty() ? "" : "\n", object_list(lone));
}

}  // namespace passerby::tools
