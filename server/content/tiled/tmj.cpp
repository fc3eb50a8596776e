#include <nlohmann/json.hpp>

#include "content/json_file.hpp"
#include "content/tiled/cell_data.hpp"
#include "content/tiled/element.hpp"

namespace passerby::content::tiled {
namespace {

const char* key_of(Element::Part part) {
  switch (part) {
    case Element::Part::layers: return "layers";
    case Element::Part::chunks: return "chunks";
    case Element::Part::objects: return "objects";
    case Element::Part::properties: return "properties";
  }
  return "";
}

class JsonElement : public Element {
 public:
  /// A chunk is given its layer's compression.
  JsonElement(std::shared_ptr<const JsonFile> file, JsonNode node, std::string compression)
      : file_(std::move(file)), node_(std::move(node)), compression_(std::move(compression)) {
    if (const std::optional<JsonNode> own = node_.member("compression")) compression_ = own->text();
  }

  [[nodiscard]] std::optional<std::string> attribute(const char* name) const override {
    const auto found = node_.value().find(name);
    if (found == node_.value().end() || found->is_null()) return std::nullopt;
    return found->is_string() ? found->get<std::string>() : found->dump();
  }

  [[nodiscard]] List children(Part part) const override {
    List elements;
    if (const std::optional<JsonNode> array = node_.member(key_of(part))) {
      for (JsonNode& node : array->elements())
        elements.push_back(std::make_unique<JsonElement>(file_, std::move(node), compression_));
    }
    return elements;
  }

  [[nodiscard]] LayerKind layer_kind() const override {
    const std::optional<std::string> type = attribute("type");
    if (type == "tilelayer") return LayerKind::tiles;
    if (type == "objectgroup") return LayerKind::objects;
    return type == "group" ? LayerKind::group : LayerKind::other;
  }

  [[nodiscard]] std::vector<Gid> cells(std::size_t expected) const override {
    const std::optional<JsonNode> data = node_.member("data");
    if (!data) return {};
    if (data->value().is_string())
      return decode_base64(data->text(), compression_, expected, data->location());
    std::vector<Gid> gids;
    gids.reserve(data->value().size());
    for (const nlohmann::json& cell : data->value()) {
      if (!cell.is_number_unsigned() || cell.get<std::uint64_t>() > UINT32_MAX)
        data->must_be("an array of tile numbers, or base64");
      gids.push_back(cell.get<Gid>());
    }
    return gids;
  }

  [[nodiscard]] Location location() const override { return node_.location(); }

 private:
  std::shared_ptr<const JsonFile> file_;
  JsonNode node_;
  std::string compression_;
};

}  // namespace

std::unique_ptr<Element> open_tmj(SourceFile source) {
  const auto file = std::make_shared<const JsonFile>(std::move(source));
  const nlohmann::json& root = file->root().value();
  const bool is_map = root.contains("layers") || (root.contains("type") && root["type"] == "map");
  return is_map ? std::make_unique<JsonElement>(file, file->root(), "") : nullptr;
}

}  // namespace passerby::content::tiled
