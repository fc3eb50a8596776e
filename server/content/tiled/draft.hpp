#pragma once

#include <optional>

#include "content/tiled/element.hpp"
#include "content/tiled/map.hpp"

namespace passerby::content::tiled {

/// An object as one element describes it. What it leaves out comes from its template, and then from its tile.
struct Draft {
  std::string name;
  std::string class_name;
  std::optional<double> width;
  std::optional<double> height;
  std::optional<double> rotation;
  std::optional<bool> is_visible;
  std::optional<double> opacity;
  std::optional<Shape> shape;
  std::vector<Point> points;
  std::optional<TileUse> tile;
  Properties properties;

  /// A gid in it is looked up in `tilesets`.
  static Draft read(const Element& element, const Tilesets& tilesets);

  void inherit(const Draft& from_template);

  /// `position` is as it is shown. `anchor` is for a tile whose tileset names none.
  [[nodiscard]] Object placed_at(Point position, Point anchor, const Projection& projection) &&;
};

}  // namespace passerby::content::tiled
