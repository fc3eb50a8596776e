#pragma once

#include <map>
#include <set>
#include <string>

#include "content/maps/dialect.hpp"
#include "script/program.hpp"

namespace passerby::content {

/// Finds the classes, properties and layers' names in a game's maps that take no effect.
class IdleMarkings {
 public:
  explicit IdleMarkings(const Dialect& dialect);

  /// `script` is the one that it runs, or null.
  void look_at(const tiled::Map& map, const tiled::Object& object, const script::Program* script);
  /// At its own properties, its layers and its tilesets.
  void look_at(const tiled::Map& map, const script::Program* script);

  /// Each is reported once, however often it is repeated.
  void report(Diagnostics& diagnostics) const;
  /// Of the names in the dialect that no map has.
  void report_unused_names(Diagnostics& diagnostics) const;

 private:
  struct Finding {
    Location first;
    std::string message;
    std::size_t count = 0;
  };

  void look_at_properties(const std::string& class_name, const tiled::Properties& properties,
                          const script::Program* script);
  void look_at_scenery(const tiled::Map& map, const tiled::Object& object);
  void look_at_layer(const tiled::Layer& layer);
  /// For those of a tile, a layer or scenery.
  void look_at_wall_marks(const tiled::Properties& properties);
  void remember(const std::string& class_name, const tiled::Properties& properties);
  [[nodiscard]] bool is_ignored(const std::string& name) const;
  [[nodiscard]] bool is_wall_layer(const tiled::Layer& layer) const;

  /// `explain` is asked once for each key. It gives nothing if all is well.
  template <class Explain>
  void find(const std::string& key, const Location& where, const Explain& explain) {
    const auto [finding, is_new] = findings_.try_emplace(key);
    if (is_new) finding->second = {where, explain()};
    ++finding->second.count;
  }

  const Dialect& dialect_;
  /// Of walls of either height.
  Dialect::Names wall_layers_;
  Dialect::Names wall_properties_;
  Dialect::Names wall_classes_;
  std::map<std::string, Finding> findings_;
  std::map<Dialect::Mention::Sort, std::set<std::string>> seen_;
  std::set<const tiled::Tileset*> tilesets_seen_;
};

}  // namespace passerby::content
