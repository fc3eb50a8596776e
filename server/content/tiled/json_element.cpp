#include <cmath>
#include <nlohmann/json.hpp>

#include "base/unicode.hpp"
#include "content/json_file.hpp"
#include "content/tiled/cell_data.hpp"
#include "content/tiled/element.hpp"

namespace passerby::content::tiled {
namespace {

using nlohmann::json;

const char* key_of(Element::Part part) {
  switch (part) {
    case Element::Part::layers: return "layers";
    case Element::Part::chunks: return "chunks";
    case Element::Part::objects: return "objects";
    case Element::Part::tilesets: return "tilesets";
    case Element::Part::tiles: return "tiles";
    case Element::Part::frames: return "animation";
  }
  return "";
}

std::string text_of(const json& value) {
  return value.is_string() ? value.get<std::string>() : value.dump();
}

/// The members of a class have no declared type.
std::string type_of(const json& value) {
  if (value.is_array()) return "list";
  if (value.is_boolean()) return "bool";
  return value.is_number() ? (value.is_number_float() ? "float" : "int") : "string";
}

Properties members_of(const json& object, const Location& where);

Property property_of(std::string name, const json& value, const std::string& type, const Location& where) {
  if (!value.is_structured()) return {std::move(name), value.is_null() ? "" : text_of(value), type, where};
  if (value.is_object()) return {std::move(name), members_of(value, where).spelling(), "list", where};
  Properties items;
  for (const json& item : value) {
    const json& inner = item.contains("value") && item.contains("type") ? item["value"] : item;
    items.push_back(property_of("", inner, type_of(inner), where));
  }
  return {std::move(name), items.spelling(), "list", where};
}

void add_property(Properties& all, const std::string& name, const json& value, const std::string& type,
                  const Location& where) {
  if (value.is_object()) {
    all.add_members(unicode::fold(name), members_of(value, where));
  } else {
    all.push_back(property_of(unicode::fold(name), value, type, where));
  }
}

Properties members_of(const json& object, const Location& where) {
  Properties members;
  for (const auto& member : object.items())
    add_property(members, member.key(), member.value(), type_of(member.value()), where);
  return members;
}

class JsonElement : public Element {
 public:
  /// A chunk is given its layer's compression.
  JsonElement(std::shared_ptr<const JsonFile> file, JsonNode node, const std::string& compression)
      : file_(std::move(file)),
        node_(std::move(node)),
        compression_(scalar("compression").value_or(compression)) {}

  [[nodiscard]] std::string kind() const override {
    const std::optional<std::string> type = scalar("type");
    if (type) return *type;
    if (field("layers") != nullptr) return "map";
    if (field("data") != nullptr || field("chunks") != nullptr) return "tilelayer";
    return field("tilewidth") != nullptr ? "tileset" : "";
  }

  [[nodiscard]] std::optional<std::string> attribute(const char* name) const override {
    // JavaScript writes null for NaN, and taking that for 0 would move an object in silence.
    const bool is_coordinate = std::string_view(name) == "x" || std::string_view(name) == "y";
    return is_coordinate && node_.value().contains(name) ? text_of(node_.value()[name]) : scalar(name);
  }

  [[nodiscard]] Pointer child(const char* name) const override {
    const json* found = field(name);
    return found != nullptr && found->is_object()
               ? std::make_unique<JsonElement>(file_, *node_.member(name), "")
               : nullptr;
  }

  [[nodiscard]] std::vector<Pointer> children(Part part) const override {
    std::vector<Pointer> elements;
    // Before Tiled 1.2, a tileset's tiles were an object. They held nothing that matters here.
    const json* found = field(key_of(part));
    if (found == nullptr || (part == Part::tiles && found->is_object())) return elements;
    for (JsonNode& node : node_.member(key_of(part))->elements())
      elements.push_back(std::make_unique<JsonElement>(file_, std::move(node), compression_));
    return elements;
  }

  [[nodiscard]] Properties properties() const override {
    const json* found = field("properties");
    if (found == nullptr) return {};
    if (found->is_object()) return members_of(*found, location());
    Properties all;
    for (const JsonNode& node : node_.member("properties")->elements()) {
      const json& entry = node.value();
      const json value = entry.value("value", json());
      add_property(all, text_of(entry.value("name", json(""))), value,
                   text_of(entry.value("type", json(type_of(value)))), node.location());
    }
    return all;
  }

  [[nodiscard]] Location location() const override { return node_.location(); }

  [[nodiscard]] bool is_marked(const char* shape) const override {
    return field(shape) != nullptr && *field(shape) != false;
  }

  [[nodiscard]] std::vector<Point> points(const char* shape) const override {
    std::vector<Point> all;
    for (JsonNode& node : node_.member(shape)->elements())
      all.push_back(JsonElement(file_, std::move(node), "").pair("x", "y"));
    return all;
  }

  [[nodiscard]] std::vector<Gid> cells(std::size_t expected) const override {
    const std::optional<JsonNode> data = node_.member("data");
    if (!data) return {};
    if (data->value().is_string())
      return decode_base64(data->text(), compression_, expected, data->location());
    if (!data->value().is_array()) data->must_be("an array of tile numbers, or base64");
    std::vector<Gid> gids;
    gids.reserve(data->value().size());
    for (const json& cell : data->value()) {
      // Some programs write whole numbers with a point.
      const double number = cell.is_number() ? cell.get<double>() : -1;
      if (number < 0 || number > UINT32_MAX || number != std::floor(number))
        data->must_be("an array of tile numbers, or base64");
      gids.push_back(static_cast<Gid>(number));
    }
    return gids;
  }

 private:
  /// Null if it is absent or null.
  [[nodiscard]] const json* field(const char* name) const {
    const auto found = node_.value().find(name);
    return found == node_.value().end() || found->is_null() ? nullptr : &*found;
  }

  [[nodiscard]] std::optional<std::string> scalar(const char* name) const {
    return field(name) == nullptr ? std::nullopt : std::optional(text_of(*field(name)));
  }

  std::shared_ptr<const JsonFile> file_;
  JsonNode node_;
  std::string compression_;
};

}  // namespace

Element::Pointer open_json(const SourceFile& source) {
  const auto file = std::make_shared<const JsonFile>(source);
  return std::make_unique<JsonElement>(file, file->root(), "");
}

}  // namespace passerby::content::tiled
