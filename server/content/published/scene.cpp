#include "content/published/scene.hpp"

#include <algorithm>
#include <set>
#include <unordered_set>

#include "base/unicode.hpp"

namespace passerby::content {
namespace {

void set_area(catalogue::Area& to, TileArea from) {
  to.set_x(from.origin.x);
  to.set_y(from.origin.y);
  to.set_width(from.width);
  to.set_height(from.height);
}

template <class Predicate>
std::string tile_bits(const world::Terrain& terrain, const Predicate& is_set) {
  std::string bits(static_cast<std::size_t>(terrain.area().size() + 7) / 8, '\0');
  std::size_t index = 0;
  terrain.area().for_each([&](Tile tile) {
    if (is_set(tile)) bits[index / 8] = static_cast<char>(bits[index / 8] | 1 << index % 8);
    ++index;
  });
  return bits;
}

bool is_above(const tiled::Layer& layer) {
  if (const tiled::Property* property = layer.properties.find("above")) return property->truth() == true;
  std::string words = ' ' + unicode::fold(layer.groups + layer.name) + ' ';
  std::ranges::replace_if(words, [](char letter) { return letter < 'a' || letter > 'z'; }, ' ');
  return std::ranges::any_of(std::array{" above ", " over ", " overhead ", " foreground "},
                             [&](const char* word) { return words.find(word) != std::string::npos; });
}

bool is_prop(const tiled::Object& object, const Dialect& dialect) {
  if (object.shape != tiled::Shape::tile || !object.is_visible) return false;
  // The tiles of a start and a spawn area only help the author to see them.
  const std::string class_name = dialect.class_of(object);
  return class_name != "start" && class_name != "spawn";
}

class SceneWriter {
 public:
  SceneWriter(const tiled::Map& map, Publisher& publisher) : map_(map), publisher_(publisher) {}

  catalogue::Scene write(const sim::ZoneMap& zone, std::span<const Box> visible_portals,
                         const Dialect& dialect) && {
    set_area(*scene_.mutable_area(), map_.area);
    set_point(*scene_.mutable_tile_size(), map_.projection.tile_size);
    if (map_.tiling() != Tiling()) {
      catalogue::Grid& grid = *scene_.mutable_grid();
      grid.mutable_orientation()->assign(map_.tiling().name());
      grid.set_stagger_x(map_.tiling().shifts_columns);
      grid.set_stagger_even(map_.tiling().shifts_even);
      grid.set_hex_side(static_cast<std::uint32_t>(map_.projection.hex_side));
    }
    scene_.set_background(map_.background);
    scene_.set_blocked(tile_bits(zone.terrain, [&](Tile tile) { return !zone.terrain.is_open(tile); }));
    scene_.set_low_walls(tile_bits(zone.terrain, [&](Tile tile) { return zone.terrain.is_low_wall(tile); }));
    note_shown_tiles(dialect);
    for (const auto& [first_gid, tileset] : map_.tilesets.by_first_gid) {
      if (first_gid != 0 && shown_.contains(tileset.get())) add_tileset(*tileset).set_first_gid(first_gid);
    }
    add_layers(zone, dialect);
    for (const Box& portal : visible_portals) set_area(*scene_.add_portals(), map_.tiling().tiles_of(portal));
    return std::move(scene_);
  }

 private:
  /// Only these are described, so art that lies on hidden layers alone stays private.
  void note_shown_tiles(const Dialect& dialect) {
    const auto note = [this](const tiled::TileUse& use) {
      std::set<tiled::Gid>& ids = shown_[use.tileset.get()];
      ids.insert(use.id);
      for (const tiled::Frame& frame : use.details->animation) ids.insert(frame.tile);
    };
    std::unordered_set<tiled::Gid> gids;
    for (const tiled::TileLayer& layer : map_.layers) {
      if (layer.is_visible) layer.for_each_tile([&](Tile /*tile*/, tiled::Gid gid) { gids.insert(gid); });
    }
    for (const tiled::Gid gid : gids) note(map_.tilesets.find_tile(gid));
    for (const tiled::Object& object : map_.objects) {
      if (is_prop(object, dialect)) note(object.tile);
    }
  }

  void set_image(catalogue::Image& to, const tiled::Image& from) {
    to.set_address(publisher_.add_image(from.path).address);
    to.set_transparent(from.transparent);
  }

  catalogue::Tileset& add_tileset(const tiled::Tileset& tileset) {
    indexes_.emplace(&tileset, scene_.tilesets_size());
    catalogue::Tileset& added = *scene_.add_tilesets();
    if (!tileset.image.path.empty()) set_image(*added.mutable_image(), tileset.image);
    set_point(*added.mutable_tile_size(), tileset.plain.size);
    set_point(*added.mutable_offset(), tileset.offset);
    added.set_margin(static_cast<std::uint32_t>(std::clamp<double>(tileset.margin, 0, UINT16_MAX)));
    added.set_spacing(static_cast<std::uint32_t>(std::clamp<double>(tileset.spacing, 0, UINT16_MAX)));
    added.set_fits_grid(tileset.fits_grid);
    for (const tiled::Gid id : shown_.at(&tileset)) {
      const tiled::TileDetails& details = tileset.tile(id);
      if (!details.image.path.empty() || !details.animation.empty())
        add_tile(id, details, *added.add_tiles());
    }
    return added;
  }

  void add_tile(tiled::Gid id, const tiled::TileDetails& details, catalogue::Tile& tile) {
    tile.set_id(id);
    if (!details.image.path.empty()) set_image(*tile.mutable_image(), details.image);
    set_point(*tile.mutable_corner(), details.corner);
    set_point(*tile.mutable_size(), details.size);
    for (const tiled::Frame& each : details.animation) {
      catalogue::Frame& frame = *tile.add_frames();
      frame.set_tile(each.tile);
      frame.set_ms(static_cast<std::uint32_t>(each.duration.count()));
    }
  }

  void add_layers(const sim::ZoneMap& zone, const Dialect& dialect) {
    std::map<std::size_t, catalogue::Layer> in_order;
    const auto begin = [&](const tiled::Layer& layer) -> catalogue::Layer& {
      catalogue::Layer& begun = in_order[layer.order];
      begun.set_above(is_above(layer));
      begun.set_opacity(layer.opacity);
      begun.set_tint(layer.tint);
      set_point(*begun.mutable_offset(), layer.offset);
      return begun;
    };
    for (const tiled::TileLayer& layer : map_.layers) {
      if (!layer.is_visible) continue;
      for (catalogue::Layer& begun = begin(layer); const tiled::Chunk& each : layer.chunks) {
        catalogue::Chunk& chunk = *begun.add_chunks();
        set_area(*chunk.mutable_area(), each.area);
        chunk.mutable_cells()->Add(each.cells.begin(), each.cells.end());
      }
    }
    for (const tiled::ImageLayer& layer : map_.image_layers) {
      if (layer.is_visible && !layer.image.path.empty())
        set_image(*begin(layer).mutable_image(), layer.image);
    }
    // One that has no name of its own has its kind's.
    std::map<std::int64_t, std::string> names_of_npcs;
    for (const sim::Placement& placement : zone.placements)
      names_of_npcs.emplace(placement.id, placement.name);
    std::size_t highest_ground = 0;
    for (const auto& [order, layer] : in_order) highest_ground = layer.above() ? highest_ground : order;
    for (const tiled::Object& object : map_.objects) {
      if (!is_prop(object, dialect)) continue;
      const tiled::Layer& layer = map_.object_layers[object.layer];
      catalogue::Layer& begun = begin(layer);
      // Each object has it already.
      begun.clear_offset();
      begun.set_standing(!begun.above() && layer.order >= highest_ground &&
                         layer.properties.find("above") == nullptr);
      catalogue::Prop& prop = *begun.add_props();
      set_tile(prop, object.tile);
      // Where an NPC is, if it is there at all, is for those who see it to learn.
      if (dialect.class_of(object) == "npc") {
        prop.set_npc(object.name.empty() ? names_of_npcs[object.id] : object.name);
      } else {
        set_corners(prop, object.figure);
      }
    }
    for (auto& [order, layer] : in_order) *scene_.add_layers() = std::move(layer);
  }

  void set_tile(catalogue::Prop& prop, const tiled::TileUse& use) {
    // A template may have a tileset that the map has not.
    if (!indexes_.contains(use.tileset.get())) add_tileset(*use.tileset);
    prop.set_tileset(indexes_.at(use.tileset.get()));
    prop.set_id(use.id | (use.gid & ~tiled::gid_mask));
  }

  static void set_corners(catalogue::Prop& prop, const tiled::Figure& figure) {
    set_point(*prop.mutable_top_left(), figure.corners[0]);
    set_point(*prop.mutable_top_right(), figure.corners[1]);
    set_point(*prop.mutable_bottom_left(), figure.corners[3]);
  }

  const tiled::Map& map_;
  Publisher& publisher_;
  catalogue::Scene scene_;
  std::map<const tiled::Tileset*, std::set<tiled::Gid>> shown_;
  std::map<const tiled::Tileset*, int> indexes_;
};

}  // namespace

void publish_scene(const std::string& name, const tiled::Map& drawn, const sim::ZoneMap& zone,
                   std::span<const Box> visible_portals, const Dialect& dialect, Publisher& publisher) {
  std::string scene = SceneWriter(drawn, publisher).write(zone, visible_portals, dialect).SerializeAsString();
  catalogue::Map& entry = *publisher.catalogue().add_maps();
  entry.set_name(name);
  entry.set_scene(publisher.add({"application/x-protobuf", std::move(scene)}, "scene"));
}

}  // namespace passerby::content
