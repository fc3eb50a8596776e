#include "content/tiled/assets.hpp"

#include <fmt/core.h>

#include <filesystem>

namespace passerby::content::tiled {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_file_bytes = std::size_t{512} << 20;

std::optional<Point> anchor_named(std::string_view alignment) {
  if (alignment.empty() || alignment == "unspecified") return std::nullopt;
  const auto along = [](bool is_first, bool is_last) { return is_first ? 0.0 : (is_last ? 1.0 : 0.5); };
  return Point{along(alignment.ends_with("left"), alignment.ends_with("right")),
               along(alignment.starts_with("top"), alignment.starts_with("bottom"))};
}

/// A tile of an image collection has a size of its own.
Point size_of(const Element& tile, Point otherwise) {
  const Element::Pointer image = tile.child("image");
  for (const Point size : {tile.pair("width", "height"),
                           image ? image->pair("width", "height") : tile.pair("imagewidth", "imageheight")}) {
    if (size.x > 0 && size.y > 0) return size;
  }
  return otherwise;
}

/// `grid` is that on which the tileset's collision shapes are drawn.
TileDetails read_tile(const Element& element, Point usual_size, const Projection& grid) {
  TileDetails tile{element.class_name(), element.properties(), size_of(element, usual_size)};
  tile.image = element.image();
  tile.corner = element.pair("x", "y");
  for (const Element::Pointer& frame : element.children(Element::Part::frames))
    tile.animation.push_back({static_cast<Gid>(frame->whole("tileid", 0, gid_mask)),
                              std::chrono::milliseconds(frame->whole("duration", 0, INT32_MAX))});
  const Element::Pointer group = element.child("objectgroup");
  if (!group || tile.size.x <= 0 || tile.size.y <= 0) return tile;
  const Tilesets none;
  // An isometric grid's one tile lies at the foot of the image.
  const Point origin =
      grid.tiling == Tiling() ? Point{} : Point{grid.tile_size.x / 2, tile.size.y - grid.tile_size.y};
  for (const Element::Pointer& each : group->children(Element::Part::objects)) {
    const Object object =
        Draft::read(*each, none).placed_at(origin + grid.shown(each->pair("x", "y")), {0, 1}, grid);
    // A point only marks a spot, such as where a character's hand is.
    if (object.shape != Shape::point && object.shape != Shape::text)
      tile.shapes.push_back(object.figure.mapped([&](Point pixel) { return pixel / tile.size; }));
  }
  return tile;
}

std::shared_ptr<const Tileset> read_tileset(const Element& element) {
  auto tileset = std::make_shared<Tileset>();
  tileset->plain.size = element.pair("tilewidth", "tileheight");
  if (const Element::Pointer offset = element.child("tileoffset")) tileset->offset = offset->pair("x", "y");
  tileset->image = element.image();
  tileset->margin = element.number("margin").value_or(0);
  tileset->spacing = element.number("spacing").value_or(0);
  tileset->anchor = anchor_named(element.attribute("objectalignment").value_or(""));
  tileset->fits_grid = element.attribute("tilerendersize") == "grid";
  tileset->keeps_aspect = element.attribute("fillmode") == "preserve-aspect-fit";
  Projection grid;
  if (const Element::Pointer given = element.child("grid");
      given && given->attribute("orientation") == "isometric") {
    const Point size = given->pair("width", "height");
    if (size.x > 0 && size.y > 0) grid = {{Tiling::Kind::isometric}, size};
  }
  for (const Element::Pointer& tile : element.children(Element::Part::tiles))
    tileset->tiles[static_cast<Gid>(tile->whole("id", 0, gid_mask))] =
        read_tile(*tile, tileset->plain.size, grid);
  return tileset;
}

std::string encoding_in_xml_declaration(std::string_view declaration) {
  constexpr std::string_view quotes = "\"'";
  const std::size_t quote = declaration.find_first_of(quotes, declaration.find("encoding"));
  if (quote == std::string_view::npos) return "";
  const std::string_view rest = declaration.substr(quote + 1);
  return std::string(rest.substr(0, rest.find_first_of(quotes)));
}

std::string encoding_declared_in(std::string_view bytes) {
  if (bytes.starts_with("<?xml")) return encoding_in_xml_declaration(bytes.substr(0, bytes.find('>')));
  const auto has = [&](std::string_view part) { return bytes.find(part) != std::string_view::npos; };
  // Tiled writes JSON only as UTF-8, and signs all but templates with its version.
  const bool is_tileds_json = bytes.starts_with('{') && (has(R"("tiledversion")") || has(R"("template")"));
  return is_tileds_json ? "UTF-8" : "";
}

}  // namespace

Assets::Assets(const LegacyEncoding& encoding, std::string root)
    : encoding_(encoding.heeding(encoding_declared_in)), root_(std::move(root)) {}

Element::Pointer Assets::open(const std::string& path) const {
  return open_document(SourceFile::read(path, most_file_bytes, encoding_));
}

void Assets::add_tileset(const Element& reference, Tilesets& tilesets) {
  std::shared_ptr<const Tileset>& tileset =
      tilesets.by_first_gid[static_cast<Gid>(reference.whole("firstgid", 0, gid_mask))];
  const std::string source = reference.attribute("source").value_or("");
  // Those that are built into Tiled have no file, and nothing that matters here.
  if (source.empty() || source.starts_with(":/") || source.starts_with("qrc:")) {
    tileset = read_tileset(reference);
    return;
  }
  const std::string path = resolve(reference, "source");
  if (!tilesets_.contains(path)) tilesets_.emplace(path, read_tileset(*open_as("tileset", path, reference)));
  tileset = tilesets_.at(path);
}

const Draft& Assets::template_of(const Element& instance) {
  const std::string path = resolve(instance, "template");
  if (const auto known = templates_.find(path); known != templates_.end()) return known->second;
  const Element::Pointer root = open_as("template", path, instance);
  const Element::Pointer object = root->child("object");
  if (!object) throw SourceError(root->location(), "this template has no object");
  Tilesets tilesets;
  if (const Element::Pointer reference = root->child("tileset")) add_tileset(*reference, tilesets);
  return templates_.emplace(path, Draft::read(*object, tilesets)).first->second;
}

std::string Assets::resolve(const Element& referrer, const char* attribute) {
  const std::string path = referrer.path(attribute);
  return *files_.insert(path.starts_with(root_) ? path : root_ + path).first;
}

Element::Pointer Assets::open_as(const char* kind, const std::string& path, const Element& referrer) const {
  if (std::error_code absent; !fs::is_regular_file(path, absent))
    throw SourceError(referrer.location(), fmt::format("the {} {} is missing", kind, path));
  Element::Pointer root = open(path);
  if (root->kind() != kind)
    throw SourceError(referrer.location(), fmt::format("{} is no Tiled {}", path, kind));
  return root;
}

}  // namespace passerby::content::tiled
