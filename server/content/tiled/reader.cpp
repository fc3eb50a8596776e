#include "content/tiled/reader.hpp"

#include <fmt/core.h>

#include <charconv>
#include <utility>

#include "base/unicode.hpp"

namespace passerby::content::tiled {
namespace {

using Part = Element::Part;

// A small file can unpack to a great many cells, and inherit a great deal.
constexpr std::int64_t most_cells = std::int64_t{16} * longest_side * longest_side;
constexpr std::size_t most_object_bytes = std::size_t{512} << 20;
constexpr int deepest_group = 32;

std::int32_t side(const Element& element, const char* name) {
  const double tiles = element.number(name).value_or(0);
  if (tiles > longest_side) {
    throw SourceError(element.location(), fmt::format("a {} of {} tiles is too large; the limit is {} × {}",
                                                      name, tiles, longest_side, longest_side));
  }
  return static_cast<std::int32_t>(element.whole(name, 1, longest_side));
}

TileArea sized(const Element& element, Tile origin) {
  return {origin, side(element, "width"), side(element, "height")};
}

Projection projection_of(const Element& root) {
  constexpr std::int32_t largest_tile_pixels = 65'536;
  const std::string orientation = root.attribute("orientation").value_or("orthogonal");
  const auto* name = std::ranges::find(Tiling::kind_names, orientation);
  if (name == Tiling::kind_names.end())
    throw SourceError(
        root.location(),
        fmt::format("this map is {}, and only orthogonal, isometric, staggered and hexagonal maps are known",
                    unicode::printable(orientation)));
  Projection projection{{static_cast<Tiling::Kind>(name - Tiling::kind_names.begin())},
                        {static_cast<double>(root.whole("tilewidth", 1, largest_tile_pixels)),
                         static_cast<double>(root.whole("tileheight", 1, largest_tile_pixels))}};
  if (projection.tiling.has_squares()) return projection;
  projection.tiling.shifts_columns = root.attribute("staggeraxis") == "x";
  projection.tiling.shifts_even = root.attribute("staggerindex") == "even";
  if (projection.tiling.kind == Tiling::Kind::hexagonal)
    projection.hex_side = static_cast<double>(root.whole("hexsidelength", 0, largest_tile_pixels));
  return projection;
}

/// From "#rrggbb" or "#aarrggbb". Any other is opaque white, which changes nothing.
std::uint32_t argb_of(std::string_view colour) {
  if (colour.starts_with('#')) colour.remove_prefix(1);
  std::uint32_t argb = 0;
  const bool is_hex = std::from_chars(colour.begin(), colour.end(), argb, 16).ptr == colour.end();
  if (!is_hex || (colour.size() != 6 && colour.size() != 8)) return UINT32_MAX;
  return colour.size() == 6 ? argb | 0xFF000000 : argb;
}

/// Tints multiply, as opacities do.
void add_tint(Layer& layer, std::string_view tint) {
  const std::uint32_t old = argb_of(layer.tint);
  const std::uint32_t added = argb_of(tint);
  const auto channel = [&](int shift) { return (old >> shift & 0xFF) * (added >> shift & 0xFF) / 0xFF; };
  layer.tint = fmt::format("#{:02x}{:02x}{:02x}", channel(16), channel(8), channel(0));
  layer.opacity *= (added >> 24) / 255.0;
}

std::size_t bytes_of(const Object& object) {
  std::size_t bytes = sizeof(Object) + object.name.size() + object.class_name.size() +
                      object.figure.corners.size() * sizeof(Point);
  for (const Figure& shape : object.tile_shapes)
    bytes += sizeof(Figure) + shape.corners.size() * sizeof(Point);
  for (const Property& each : object.properties)
    bytes += sizeof(Property) + each.name.size() + each.value.size() + each.location.path.size();
  return bytes;
}

class Reader {
 public:
  explicit Reader(Assets& assets) : assets_(assets) {}

  Map read(const Element& root) {
    map_.location = root.location();
    map_.is_infinite = root.attribute("infinite") == "1" || root.attribute("infinite") == "true";
    if (!map_.is_infinite) map_.area = sized(root, {});
    map_.projection = projection_of(root);
    map_.properties = root.properties();
    map_.background = root.attribute("backgroundcolor").value_or("");
    for (const Element::Pointer& tileset : root.children(Part::tilesets))
      assets_.add_tileset(*tileset, map_.tilesets);
    read_layers(root, {}, 0);
    // Tiled places these from the left corner.
    for (ImageLayer& layer : map_.image_layers) {
      if (map_.tiling().kind == Tiling::Kind::isometric)
        layer.offset.x -= root.number("height").value_or(0) * map_.projection.tile_size.x / 2;
    }
    if (map_.area.size() == 0) {
      // An infinite map with no tiles yet.
      const auto within_limits = [&](const char* name) {
        return static_cast<std::int32_t>(std::clamp<double>(root.number(name).value_or(1), 1, longest_side));
      };
      map_.area = {{}, within_limits("width"), within_limits("height")};
    }
    return std::move(map_);
  }

 private:
  void read_layers(const Element& parent, const Layer& group, int depth) {
    if (depth > deepest_group)
      throw SourceError(parent.location(), fmt::format("groups are nested more than {} deep", deepest_group));
    for (const Element::Pointer& element : parent.children(Part::layers)) {
      const std::string kind = element->kind();
      if (kind != "group" && kind != "tilelayer" && kind != "objectgroup" && kind != "imagelayer") continue;
      Layer layer{element->attribute("name").value_or(""), element->attribute("class").value_or(""),
                  element->properties(), group.offset + element->pair("offsetx", "offsety")};
      layer.properties.inherit(group.properties);
      if (layer.class_name.empty()) layer.class_name = group.class_name;
      layer.opacity = group.opacity * element->number("opacity").value_or(1);
      layer.tint = group.tint;
      if (const std::optional<std::string> tint = element->attribute("tintcolor")) add_tint(layer, *tint);
      layer.is_visible = group.is_visible && element->visibility().value_or(true) && layer.opacity > 0;
      layer.order = layers_read_++;
      layer.location = element->location();
      if (depth > 0) layer.groups = group.groups + group.name + '/';
      if (kind == "group") {
        read_layers(*element, layer, depth + 1);
      } else if (kind == "imagelayer") {
        map_.image_layers.push_back({std::move(layer), element->image()});
      } else if (kind == "tilelayer") {
        map_.layers.push_back({std::move(layer)});
        read_tiles(*element);
      } else {
        map_.object_layers.push_back(std::move(layer));
        for (const Element::Pointer& object : element->children(Part::objects)) read_object(*object);
      }
    }
  }

  void read_tiles(const Element& element) {
    if (!map_.is_infinite)
      return read_chunk(element, element.attribute("width") ? sized(element, {}) : map_.area);
    constexpr std::int32_t reach = furthest_tile - longest_side;
    for (const Element::Pointer& chunk : element.children(Part::chunks)) {
      const TileArea area = sized(*chunk, {static_cast<std::int32_t>(chunk->whole("x", -reach, reach)),
                                           static_cast<std::int32_t>(chunk->whole("y", -reach, reach))});
      map_.area = bounds_of(map_.area, area);
      if (std::max(map_.area.width, map_.area.height) > longest_side)
        throw SourceError(
            chunk->location(),
            fmt::format("with this chunk the map is too large; the limit is {0} × {0} tiles", longest_side));
      read_chunk(*chunk, area);
    }
  }

  void read_chunk(const Element& element, TileArea area) {
    TileLayer& layer = map_.layers.back();
    cell_count_ += area.size();
    if (cell_count_ > most_cells)
      throw SourceError(element.location(),
                        fmt::format("the layers are too large; the limit is {} cells in all", most_cells));
    std::vector<Gid> cells = element.cells(static_cast<std::size_t>(area.size()));
    if (std::cmp_not_equal(cells.size(), area.size())) {
      throw SourceError(
          element.location(),
          fmt::format("the layer '{}' has {} cells here, and {} × {} needs {}{}",
                      unicode::printable(layer.name), cells.size(), area.width, area.height, area.size(),
                      std::cmp_less(cells.size(), area.size()) ? "; it is truncated" : ""));
    }
    layer.chunks.push_back({area, std::move(cells)});
  }

  void read_object(const Element& element) {
    Draft draft = Draft::read(element, map_.tilesets);
    if (element.attribute("template")) draft.inherit(assets_.template_of(element));
    const Point anchor{map_.tiling().kind == Tiling::Kind::isometric ? 0.5 : 0, 1};
    const Point position = map_.projection.shown(element.pair("x", "y")) + map_.object_layers.back().offset;
    Object& object = map_.objects.emplace_back(std::move(draft).placed_at(position, anchor, map_.projection));
    object.id = static_cast<std::int64_t>(element.number("id").value_or(0));
    object.layer = map_.object_layers.size() - 1;
    object.location = element.location();
    object.is_visible = object.is_visible && map_.object_layers.back().is_visible;
    if ((object_bytes_ += bytes_of(object)) > most_object_bytes)
      throw SourceError(object.location, fmt::format("the objects are too large; the limit is {} MiB in all",
                                                     most_object_bytes >> 20));
  }

  Assets& assets_;
  Map map_;
  std::int64_t cell_count_ = 0;
  std::size_t object_bytes_ = 0;
  std::size_t layers_read_ = 0;
};

}  // namespace

std::optional<Map> read_map(const std::string& path, Assets& assets) {
  const Element::Pointer root = assets.open(path);
  if (root->kind() == "map") return Reader(assets).read(*root);
  if (path.ends_with(".json")) return std::nullopt;
  throw SourceError(root->location(), "this is no Tiled map");
}

}  // namespace passerby::content::tiled
