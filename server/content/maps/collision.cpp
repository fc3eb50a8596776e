#include "content/maps/collision.hpp"

#include <unordered_map>

#include "base/unicode.hpp"
#include "content/maps/raster.hpp"

namespace passerby::content {
namespace {

using tiled::Figure;
using tiled::Gid;
using tiled::Point;

/// In tiles: about a second's.
constexpr std::size_t most_work = 2'000'000'000;
/// Round its own cell, the tiles that a large tile's shapes can reach.
constexpr TileArea tile_reach{{-64, -64}, 129, 129};

bool has_part(const std::string& name, const Dialect::Names& parts) {
  const std::string folded = unicode::fold(name);
  return std::ranges::any_of(parts,
                             [&](const std::string& part) { return folded.find(part) != std::string::npos; });
}

bool ends_in_a_letter(std::string_view text) {
  if (text.empty()) return false;
  std::size_t last = text.size() - 1;
  while (last > 0 && !unicode::begins_code_point(text[last])) --last;
  const std::optional<unicode::CodePoint> point = unicode::first_of(text.substr(last));
  return point && point->value != U'_' && unicode::starts_identifier(point->value);
}

/// "Below walls" has no low wall.
bool has_part_that_begins_a_word(const std::string& name, const Dialect::Names& parts) {
  const std::string folded = unicode::fold(name);
  return std::ranges::any_of(parts, [&](const std::string& part) {
    for (std::size_t at = folded.find(part); at != std::string::npos; at = folded.find(part, at + 1)) {
      if (!ends_in_a_letter(std::string_view(folded).substr(0, at))) return true;
    }
    return false;
  });
}

/// The names by which a map marks one sort of wall.
struct Marking {
  const Dialect::Names& layers;
  const Dialect::Names& properties;
  const Dialect::Names& classes;
  /// Whether a tile's own shapes count although nothing marks them.
  bool takes_all_shapes;
  bool (*names_layer)(const std::string& name, const Dialect::Names& parts);
};

/// Finds the tiles that one marking covers.
class Painter {
 public:
  Painter(const tiled::Map& map, const Dialect& dialect, Marking marking)
      : map_(map),
        dialect_(dialect),
        marking_(marking),
        blocked_(static_cast<std::size_t>(map.area.size())) {}

  std::vector<bool> tiles() && {
    for (const bool opens : {false, true}) {
      value_ = !opens;
      for (const tiled::TileLayer& layer : map_.layers) {
        if (has_part(layer.name, dialect_.open_layers) == opens) paint(layer, opens || blocks(layer));
      }
      for (const tiled::Object& object : map_.objects) {
        const tiled::Layer& layer = map_.object_layers[object.layer];
        if (has_part(layer.name, dialect_.open_layers) == opens) paint(object, opens || blocks(layer));
      }
    }
    return std::move(blocked_);
  }

 private:
  /// Nothing if neither the class nor a property says.
  [[nodiscard]] std::optional<bool> verdict(const std::string& class_name,
                                            const tiled::Properties& properties) const {
    std::optional<bool> said;
    for (const std::string& name : marking_.properties) {
      // Nothing is less than false, and false less than true.
      if (const tiled::Property* property = properties.find(name)) said = std::max(said, property->truth());
    }
    if (!said && std::ranges::count(marking_.classes, unicode::fold(class_name)) > 0) return true;
    return said;
  }

  [[nodiscard]] bool blocks(const tiled::Layer& layer) const {
    return marking_.names_layer(layer.name, marking_.layers) ||
           verdict(layer.class_name, layer.properties) == true;
  }

  void paint(const tiled::TileLayer& layer, bool wholly) {
    if (wholly) return layer.for_each_tile([&](Tile tile, Gid /*gid*/) { fill(area_of(tile)); });
    const auto has_details = [](const auto& entry) { return !entry.second->tiles.empty(); };
    if (verdict(layer.class_name, layer.properties) == false ||
        std::ranges::none_of(map_.tilesets.by_first_gid, has_details))
      return;
    std::array<std::unordered_map<Gid, std::vector<TileArea>>, 4> footprints;
    layer.for_each_tile([&](Tile tile, Gid gid) {
      // Shifted rows repeat after two.
      const Tile model = map_.tiling().has_squares() ? Tile{} : Tile{tile.x & 1, tile.y & 1};
      const auto [footprint, is_new] = footprints[2 * model.y + model.x].try_emplace(gid);
      if (is_new)
        footprint->second =
            footprint_of(map_.tilesets.find_tile(gid), map_.projection.top_left_of(model) + layer.offset);
      for (const TileArea stretch : footprint->second) {
        fill({{tile.x - model.x + stretch.origin.x, tile.y - model.y + stretch.origin.y}, stretch.width, 1});
        spend(static_cast<std::size_t>(stretch.width) + 4);
      }
    });
  }

  /// What a tile blocks when it lies in the cell whose top left corner is there. One that is larger than the
  /// grid grows up and to the right.
  std::vector<TileArea> footprint_of(const tiled::TileUse& use, Point cell) {
    const Point cell_size = map_.projection.tile_size;
    const tiled::TileDetails& tile = *use.details;
    const std::optional<bool> said = verdict(tile.class_name, tile.properties);
    std::vector<TileArea> stretches;
    if (said == true) stretches.push_back(area_of(map_.projection.tile_at(cell + cell_size / Point{2, 2})));
    if (!said.value_or(marking_.takes_all_shapes)) return stretches;

    const bool is_hexagonal = map_.tiling().kind == Tiling::Kind::hexagonal;
    const auto [gid, degrees] = is_hexagonal ? tiled::turn_of_hexagon(use.gid) : std::pair(use.gid, 0);
    Point size = tiled::is_transposed(gid) ? Point{tile.size.y, tile.size.x} : tile.size;
    Point top_left{0, cell_size.y - size.y};
    if (use.tileset->fits_grid && !tile.shapes.empty()) {
      const double scale = std::min(cell_size.x / size.x, cell_size.y / size.y);
      size = use.tileset->keeps_aspect ? size * Point{scale, scale} : cell_size;
      top_left = (cell_size - size) / Point{2, 2};
    }
    for (const Figure& shape : tile.shapes) {
      const Figure placed = shape.mapped([&, flips = gid, turn = degrees](Point unit) {
        const Point middle = size / Point{2, 2};
        const Point pixel = tiled::flipped(unit, flips) * size;
        const Point turned = turn == 0 ? pixel : middle + tiled::rotated(pixel - middle, turn);
        return map_.projection.to_ground(turned + top_left + use.tileset->offset + cell);
      });
      if (counts(placed))
        spend(rasterise(placed, map_.tiling(), tile_reach,
                        [&](TileArea stretch) { stretches.push_back(stretch); }));
    }
    return stretches;
  }

  void paint(const tiled::Object& object, bool by_layer) {
    // An NPC or a portal is never a wall, whatever layer it is on and whatever tile it shows.
    if (!dialect_.class_of(object).empty() || object.shape == tiled::Shape::text) return;
    const std::optional<bool> said = verdict(object.class_name, object.properties);
    if (!said.value_or(by_layer || marking_.takes_all_shapes)) return;
    const auto in_tiles = [&](const Figure& figure) {
      return figure.mapped([&](Point pixel) { return map_.projection.to_ground(pixel); });
    };
    bool has_own_shapes = false;
    for (const Figure& shape : object.tile_shapes) {
      if (!counts(in_tiles(shape))) continue;
      has_own_shapes = true;
      fill(in_tiles(shape));
    }
    if (has_own_shapes || !(by_layer || said)) return;
    map_.stands_upright(object) ? fill(area_of(map_.tile_under(object))) : fill(in_tiles(object.figure));
  }

  /// For one of a tile's own shapes, measured in tiles.
  [[nodiscard]] bool counts(const Figure& shape) const {
    const Point size = shape.high() - shape.low();
    return dialect_.uses_tile_shapes && std::max(size.x, size.y) >= dialect_.least_tile_shape;
  }

  void fill(const Figure& figure) {
    spend(rasterise(figure, map_.tiling(), map_.area, [this](TileArea stretch) { fill(stretch); }));
  }

  /// A stretch of one row.
  void fill(TileArea stretch) {
    const TileArea area = map_.area;
    if (!stretch.overlaps(area)) return;
    const std::int32_t first = std::max(stretch.origin.x - area.origin.x, 0);
    const std::int32_t end = std::min(stretch.origin.x + stretch.width - area.origin.x, area.width);
    const auto row = blocked_.begin() + std::ptrdiff_t{stretch.origin.y - area.origin.y} * area.width;
    std::fill(row + first, row + end, value_);
  }

  void spend(std::size_t work) {
    if ((work_ += work) > most_work)
      throw SourceError(map_.location,
                        "the collision shapes are too many, or cover the map too many times over");
  }

  const tiled::Map& map_;
  const Dialect& dialect_;
  Marking marking_;
  std::vector<bool> blocked_;
  /// What is being painted.
  bool value_ = true;
  std::size_t work_ = 0;
};

}  // namespace

bool is_a_marking_name(const std::string& layer_name, const Dialect& dialect) {
  return has_part(layer_name, dialect.blocking_layers) || has_part(layer_name, dialect.open_layers) ||
         has_part_that_begins_a_word(layer_name, dialect.low_layers);
}

world::Terrain terrain_of(const tiled::Map& map, const Dialect& dialect) {
  const Marking of_walls{dialect.blocking_layers, dialect.blocking_properties, dialect.blocking_classes, true,
                         has_part};
  const Marking of_low_walls{dialect.low_layers, dialect.low_properties, dialect.low_classes, false,
                             has_part_that_begins_a_word};
  std::vector<bool> blocked = Painter(map, dialect, of_walls).tiles();
  const std::vector<bool> low = Painter(map, dialect, of_low_walls).tiles();
  for (std::size_t index = 0; index < low.size(); ++index) {
    if (low[index]) blocked[index] = true;
  }
  return {map.area, blocked, low, map.tiling()};
}

}  // namespace passerby::content
