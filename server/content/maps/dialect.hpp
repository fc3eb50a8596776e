#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/encoding.hpp"
#include "content/tiled/map.hpp"

namespace passerby::content {

/// What a game's maps call things: `config/tiled.json`. All names in it are case-folded.
struct Dialect {
  using Names = std::vector<std::string>;

  /// A name that the file gives.
  struct Mention {
    enum class Sort : std::uint8_t { layer, class_name, property };

    Sort sort;
    std::string name;
    Location location;
  };

  /// Parts of layers' names.
  Names blocking_layers{"collision"};
  Names open_layers;
  /// Those of tiles, objects and layers.
  Names blocking_properties{"collides", "collidable", "collision", "solid", "blocked"};
  Names blocking_classes{"collision"};
  /// The same three, for what stops walking and not sight. No letter may come before the part of a name.
  Names low_layers{"low wall", "low_wall"};
  Names low_properties{"low_wall"};
  Names low_classes{"low_wall"};
  bool uses_tile_shapes = true;
  /// In tiles. One of a tile's own shapes that is smaller both ways is passed over.
  double least_tile_shape = 0.5;

  /// By our name, for those that the game calls something else.
  std::map<std::string, Names> classes;
  std::map<std::string, Names> properties;
  /// As the property `script` that an object of the class has, unless it has its own. The same for a map.
  std::map<std::string, tiled::Property> scripts;
  std::optional<tiled::Property> map_script;
  bool has_portals_in_pixels = false;
  /// Otherwise a spawn that has no size is its own tile.
  bool has_sizeless_spawns_everywhere = false;
  /// Classes, properties and layers that are not for the server.
  Names ignored;
  std::vector<Mention> mentions;

  /// `path` need not exist.
  static Dialect load(const std::string& path, const LegacyEncoding& encoding, Diagnostics& diagnostics);

  /// Our name for the object's class, or nothing if it means nothing to us.
  [[nodiscard]] std::string class_of(const tiled::Object& object) const;
  [[nodiscard]] static bool is_our_property(std::string_view name);
  /// Ours that an object of our class has, or with "zone" a map.
  [[nodiscard]] static std::vector<std::string_view> properties_of(std::string_view class_name);
  /// What the maps call our classes.
  [[nodiscard]] Names names_of_classes() const;
  [[nodiscard]] Names names_of_property(const std::string& ours) const;
  /// For messages.
  [[nodiscard]] std::string their_property(const std::string& ours) const;
  /// With our names too, in place of any that only look like ours.
  [[nodiscard]] tiled::Properties translated(const tiled::Properties& given) const;
  /// The same, with the script that it gets from here.
  [[nodiscard]] tiled::Properties properties_of(const tiled::Object& object) const;
  [[nodiscard]] tiled::Properties properties_of(const tiled::Map& map) const;
};

}  // namespace passerby::content
