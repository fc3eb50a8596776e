#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/geometry.hpp"
#include "content/game.hpp"
#include "support/paths.hpp"

namespace passerby::test {

struct MapObject {
  std::string class_name;
  std::string name;
  Tile tile;
  std::map<std::string, std::string> properties;
  /// In tiles.
  int width = 1;
  int height = 1;
  /// Makes it a line, from the centre of its tile and relative to that.
  std::vector<Tile> line;
};

/// A row for each string, with `#` for a blocked tile.
using Drawing = std::vector<std::string>;

Drawing open_ground(int width, int height);

/// A game, written to a temporary folder.
class GameFolder : public TempDir {
 public:
  void map(const std::string& name, const Drawing& drawing, const std::vector<MapObject>& objects,
           const std::map<std::string, std::string>& properties = {}) const;
  void script(const std::string& name, const std::string& text) const {
    write("scripts/" + name + ".npc", text);
  }
  void settings(const std::string& json) const { write("config/server.json", json); }

  /// Throws if the game has errors.
  [[nodiscard]] content::Game load() const;

  /// As `passerby check` prints them, with paths relative to the folder. Most tests' maps are open ground, so
  /// the warning of that is left out unless it is asked for.
  [[nodiscard]] std::vector<std::string> faults(bool also_open_ground = false) const;
};

}  // namespace passerby::test
