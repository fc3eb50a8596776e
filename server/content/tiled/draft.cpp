#include "content/tiled/draft.hpp"

#include <array>

namespace passerby::content::tiled {
namespace {

constexpr std::array<std::pair<const char*, Shape>, 6> marks{{{"ellipse", Shape::ellipse},
                                                              {"capsule", Shape::capsule},
                                                              {"point", Shape::point},
                                                              {"polygon", Shape::polygon},
                                                              {"polyline", Shape::polyline},
                                                              {"text", Shape::text}}};

Figure outline(Shape shape, Point size, std::vector<Point> points) {
  const double radius = std::min(size.x, size.y) / 2;
  switch (shape) {
    case Shape::ellipse: return Figure::rounded(size, size / Point{2, 2});
    case Shape::capsule: return Figure::rounded(size, {radius, radius});
    case Shape::point: return {{Point{}}};
    case Shape::polygon:
    case Shape::polyline:
      return {points.empty() ? std::vector{Point{}} : std::move(points), shape == Shape::polygon};
    default: return Figure::rectangle(size);
  }
}

}  // namespace

Draft Draft::read(const Element& element, const Tilesets& tilesets) {
  Draft draft{.name = element.attribute("name").value_or(""),
              .class_name = element.class_name(),
              .width = element.number("width"),
              .height = element.number("height"),
              .rotation = element.number("rotation"),
              .is_visible = element.visibility(),
              .opacity = element.number("opacity"),
              .properties = element.properties()};
  for (const auto& [mark, shape] : marks) {
    if (!element.is_marked(mark)) continue;
    draft.shape = shape;
    if (shape == Shape::polygon || shape == Shape::polyline) draft.points = element.points(mark);
  }
  if (const auto gid = static_cast<Gid>(element.whole("gid", 0, UINT32_MAX)); (gid & gid_mask) != 0)
    draft.tile = tilesets.find_tile(gid);
  return draft;
}

void Draft::inherit(const Draft& from_template) {
  if (name.empty()) name = from_template.name;
  if (class_name.empty()) class_name = from_template.class_name;
  if (!width) width = from_template.width;
  if (!height) height = from_template.height;
  if (!rotation) rotation = from_template.rotation;
  if (!is_visible) is_visible = from_template.is_visible;
  if (!opacity) opacity = from_template.opacity;
  if (!shape) points = from_template.points;
  if (!shape) shape = from_template.shape;
  if (!tile) tile = from_template.tile;
  properties.inherit(from_template.properties);
}

Object Draft::placed_at(Point position, Point anchor, const Projection& projection) && {
  const auto place = [&](Point local) { return position + rotated(local, rotation.value_or(0)); };
  Object object{
      .name = std::move(name), .class_name = std::move(class_name), .properties = std::move(properties)};
  object.is_visible = is_visible.value_or(true) && opacity.value_or(1) > 0;
  Point size{width.value_or(0), height.value_or(0)};
  if (!tile) {
    object.shape = shape.value_or(Shape::rectangle);
    object.figure = outline(object.shape, size, std::move(points)).mapped([&](Point local) {
      return place(projection.shown(local));
    });
    return object;
  }

  const TileDetails& details = *tile->details;
  if (object.class_name.empty()) object.class_name = details.class_name;
  object.properties.inherit(details.properties);
  if (size.x == 0 || size.y == 0) size = details.size;
  const Point shift =
      details.size.x > 0 && details.size.y > 0 ? tile->tileset->offset / details.size : Point{};
  const auto place_unit = [&](Point unit) {
    return place((unit + shift - tile->tileset->anchor.value_or(anchor)) * size);
  };
  object.shape = Shape::tile;
  object.tile = *tile;
  object.figure = Figure::rectangle({1, 1}).mapped(place_unit);
  for (const Figure& each : details.shapes)
    object.tile_shapes.push_back(
        each.mapped([&](Point unit) { return place_unit(flipped(unit, tile->gid)); }));
  return object;
}

}  // namespace passerby::content::tiled
