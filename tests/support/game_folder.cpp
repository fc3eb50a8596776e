#include "support/game_folder.hpp"

#include <nlohmann/json.hpp>

namespace passerby::test {

using nlohmann::json;

Drawing open_ground(int width, int height) {
  return {static_cast<std::size_t>(height), std::string(width, '.')};
}

namespace {

constexpr int pixels = 16;

json properties_of(const std::map<std::string, std::string>& given) {
  json properties = json::array();
  for (const auto& [key, value] : given) properties.push_back({{"name", key}, {"value", value}});
  return properties;
}

json drawn(const MapObject& object) {
  json drawing{{"type", object.class_name},
               {"name", object.name},
               {"x", object.tile.x * pixels},
               {"y", object.tile.y * pixels},
               {"width", object.width * pixels},
               {"height", object.height * pixels},
               {"properties", properties_of(object.properties)}};
  for (const Tile corner : object.line)
    drawing["polyline"].push_back(
        {{"x", corner.x * pixels + pixels / 2}, {"y", corner.y * pixels + pixels / 2}});
  return drawing;
}

}  // namespace

void GameFolder::map(const std::string& name, const Drawing& drawing, const std::vector<MapObject>& objects,
                     const std::map<std::string, std::string>& properties) const {
  json cells = json::array();
  for (const std::string& row : drawing) {
    for (const char tile : row) cells.push_back(tile == '#' ? 1 : 0);
  }
  json placed = json::array();
  for (const MapObject& object : objects) placed.push_back(drawn(object));
  const json layers{{{"type", "tilelayer"}, {"name", "collision"}, {"data", cells}},
                    {{"type", "objectgroup"}, {"objects", placed}}};
  const json whole{{"width", drawing.front().size()},
                   {"height", drawing.size()},
                   {"tilewidth", pixels},
                   {"tileheight", pixels},
                   {"properties", properties_of(properties)},
                   {"layers", layers}};
  write("config/maps/" + name + ".tmj", whole.dump());
}

content::Game GameFolder::load() const {
  Diagnostics diagnostics;
  std::optional<content::Game> game = content::load_game(path(), {}, diagnostics);
  if (!game)
    throw std::runtime_error(std::ranges::min(diagnostics.sorted(), {}, &Diagnostic::severity).to_string());
  return std::move(*game);
}

std::vector<std::string> GameFolder::faults(bool also_open_ground) const {
  Diagnostics diagnostics;
  content::load_game(path(), {}, diagnostics);
  std::vector<std::string> lines;
  for (const Diagnostic& diagnostic : diagnostics.sorted()) {
    if (also_open_ground || !diagnostic.message.starts_with("nothing in this map is blocked"))
      lines.push_back(diagnostic.to_string().substr(path().size()));
  }
  return lines;
}

}  // namespace passerby::test
