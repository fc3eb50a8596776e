#pragma once

#include <nlohmann/json.hpp>

#include "support/game_folder.hpp"
#include "support/paths.hpp"

namespace passerby::test {

/// Writes a map whose drawing may also have `~`, for a low wall.
inline void draw_with_low_walls(const GameFolder& folder, const std::string& name, const Drawing& drawing,
                                const std::vector<MapObject>& objects) {
  folder.map(name, drawing, objects);
  const std::string file = "config/maps/" + name + ".tmj";
  nlohmann::json map = nlohmann::json::parse(read_file(folder.path(file)));
  nlohmann::json cells = nlohmann::json::array();
  for (const std::string& row : drawing) {
    for (const char tile : row) cells.push_back(tile == '~' ? 1 : 0);
  }
  map["layers"].push_back({{"type", "tilelayer"}, {"name", "Low walls"}, {"data", cells}});
  folder.write(file, map.dump());
}

}  // namespace passerby::test
