#include "content/tiled/reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/unicode.hpp"
#include "content/numbers.hpp"
#include "content/tiled/element.hpp"

namespace passerby::content::tiled {
namespace {

using Part = Element::Part;

constexpr std::size_t most_file_bytes = std::size_t{512} << 20;
/// In all layers together. A small file can unpack to a great many.
constexpr std::int64_t most_cells = std::int64_t{16} * longest_side * longest_side;
constexpr int deepest_group = 32;

double number(const Element& element, const char* name) {
  const std::optional<double> value = parse_number(element.attribute(name).value_or("0"), -1e15, 1e15);
  if (!value) throw SourceError(element.location(), fmt::format("'{}' must be a number", name));
  return *value;
}

std::int32_t whole(const Element& element, const char* name, std::int32_t least, std::int32_t most) {
  const double value = number(element, name);
  if (value < least || value > most || value != std::floor(value)) {
    throw SourceError(element.location(),
                      fmt::format("'{}' must be a whole number from {} to {}", name, least, most));
  }
  return static_cast<std::int32_t>(value);
}

TileArea sized(const Element& element, Tile origin) {
  return {origin, whole(element, "width", 1, longest_side), whole(element, "height", 1, longest_side)};
}

Properties properties_of(const Element& element) {
  Properties all;
  for (const auto& property : element.children(Part::properties)) {
    all.push_back({unicode::fold(property->attribute("name").value_or("")),
                   property->attribute("value").value_or(""), property->attribute("type").value_or("string"),
                   property->location()});
  }
  return all;
}

class Reader {
 public:
  Map read(const Element& root) {
    constexpr std::int32_t largest_tile_pixels = 65'536;
    map_.location = root.location();
    map_.orientation = root.attribute("orientation").value_or("orthogonal");
    map_.tile_width = whole(root, "tilewidth", 1, largest_tile_pixels);
    map_.tile_height = whole(root, "tileheight", 1, largest_tile_pixels);
    infinite_ = root.attribute("infinite") == "1" || root.attribute("infinite") == "true";
    if (!infinite_) map_.area = sized(root, {});
    map_.properties = properties_of(root);
    read_layers(root, {}, 0);
    if (map_.area.size() == 0) map_.area = sized(root, {});
    return std::move(map_);
  }

 private:
  struct Offset {
    double x = 0;
    double y = 0;
  };

  void read_layers(const Element& parent, Offset parent_offset, int depth) {
    if (depth > deepest_group)
      throw SourceError(parent.location(), fmt::format("groups are nested more than {} deep", deepest_group));
    for (const auto& layer : parent.children(Part::layers)) {
      const Offset offset{parent_offset.x + number(*layer, "offsetx"),
                          parent_offset.y + number(*layer, "offsety")};
      switch (layer->layer_kind()) {
        case Element::LayerKind::tiles: read_tiles(*layer); break;
        case Element::LayerKind::group: read_layers(*layer, offset, depth + 1); break;
        case Element::LayerKind::objects:
          for (const auto& object : layer->children(Part::objects)) read_object(*object, offset);
          break;
        case Element::LayerKind::other: break;
      }
    }
  }

  void read_tiles(const Element& element) {
    map_.layers.push_back({.name = element.attribute("name").value_or("")});
    if (!infinite_) {
      read_chunk(element, element.attribute("width") ? sized(element, {}) : map_.area);
      return;
    }
    constexpr std::int32_t reach = furthest_tile - longest_side;
    for (const auto& chunk : element.children(Part::chunks)) {
      const TileArea area =
          sized(*chunk, {whole(*chunk, "x", -reach, reach), whole(*chunk, "y", -reach, reach)});
      map_.area = bounds_of(map_.area, area);
      if (std::max(map_.area.width, map_.area.height) > longest_side) {
        throw SourceError(chunk->location(),
                          fmt::format("with this chunk the map is more than {} tiles across", longest_side));
      }
      read_chunk(*chunk, area);
    }
  }

  void read_chunk(const Element& element, TileArea area) {
    TileLayer& layer = map_.layers.back();
    cell_count_ += area.size();
    if (cell_count_ > most_cells)
      throw SourceError(element.location(),
                        fmt::format("the layers have more than {} cells in all", most_cells));
    std::vector<Gid> cells = element.cells(static_cast<std::size_t>(area.size()));
    if (std::cmp_not_equal(cells.size(), area.size())) {
      throw SourceError(
          element.location(),
          fmt::format("the layer '{}' has {} cells here, and {} × {} needs {}",
                      unicode::printable(layer.name), cells.size(), area.width, area.height, area.size()));
    }
    layer.chunks.push_back({area, std::move(cells)});
  }

  void read_object(const Element& element, Offset offset) {
    // Tiled 1.9 wrote "class". The versions before and since write "type".
    const std::string type = element.attribute("type").value_or("");
    Object object{.id = static_cast<std::int64_t>(number(element, "id")),
                  .name = element.attribute("name").value_or(""),
                  .class_name = type.empty() ? element.attribute("class").value_or("") : type,
                  .left = number(element, "x") + offset.x,
                  .top = number(element, "y") + offset.y,
                  .width = number(element, "width"),
                  .height = number(element, "height"),
                  .location = element.location()};
    // An object that shows a tile is placed by its bottom edge.
    if (element.attribute("gid")) object.top -= object.height;
    object.properties = properties_of(element);
    map_.objects.push_back(std::move(object));
  }

  Map map_;
  bool infinite_ = false;
  std::int64_t cell_count_ = 0;
};

}  // namespace

std::optional<Map> read_map(const std::string& path, const LegacyEncoding& encoding) {
  SourceFile source = SourceFile::read(path, most_file_bytes, encoding);
  const std::unique_ptr<Element> root =
      path.ends_with(".tmx") ? open_tmx(std::move(source)) : open_tmj(std::move(source));
  if (root) return Reader().read(*root);
  if (path.ends_with(".json")) return std::nullopt;
  throw SourceError({path}, "this is no Tiled map: it has no \"layers\"");
}

}  // namespace passerby::content::tiled
