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

  /// Parts of layers' names.
  Names blocking_layers{"collision"};
  Names open_layers;
  /// Those of tiles, objects and layers.
  Names blocking_properties{"collides", "collidable", "collision", "solid", "blocked"};
  Names blocking_classes{"collision"};
  /// The same three, for what stops walking and not sight.
  Names low_layers{"low wall", "low_wall"};
  Names low_properties{"low_wall"};
  Names low_classes{"low_wall"};
  bool uses_tile_shapes = true;
  /// In tiles. One of a tile's own shapes that is smaller both ways is passed over.
  double least_tile_shape = 0.5;

  /// By our name, for those that the game calls something else.
  std::map<std::string, Names> classes;
  std::map<std::string, Names> properties;
  bool has_portals_in_pixels = false;

  /// `path` need not exist.
  static Dialect load(const std::string& path, const LegacyEncoding& encoding, Diagnostics& diagnostics);

  /// Our name for the object's class, or nothing if it means nothing to us.
  [[nodiscard]] std::string class_of(const tiled::Object& object) const;
  [[nodiscard]] static bool is_our_property(std::string_view name);
  /// For messages.
  [[nodiscard]] std::string their_property(const std::string& ours) const;
  /// With our names too, in place of any that only look like ours.
  [[nodiscard]] tiled::Properties translated(const tiled::Properties& given) const;
};

}  // namespace passerby::content
