#include <fmt/core.h>

#include <pugixml.hpp>
#include <sstream>

#include "base/unicode.hpp"
#include "content/numbers.hpp"
#include "content/tiled/cell_data.hpp"
#include "content/tiled/element.hpp"

namespace passerby::content::tiled {
namespace {

constexpr int deepest_property = 32;

struct Document {
  SourceFile source;
  pugi::xml_document xml;
};

class XmlElement : public Element {
 public:
  XmlElement(std::shared_ptr<const Document> document, pugi::xml_node node)
      : document_(std::move(document)), node_(node) {}

  [[nodiscard]] std::string kind() const override {
    const std::string tag = node_.name();
    return tag == "layer" ? "tilelayer" : tag;
  }

  [[nodiscard]] std::optional<std::string> attribute(const char* name) const override {
    const pugi::xml_attribute found = node_.attribute(name);
    return found.empty() ? std::nullopt : std::optional(checked(found.value()));
  }

  [[nodiscard]] Pointer child(const char* name) const override {
    return node_.child(name).empty() ? nullptr : std::make_unique<XmlElement>(document_, node_.child(name));
  }

  [[nodiscard]] std::vector<Pointer> children(Part part) const override {
    switch (part) {
      case Part::layers: return wrap(node_.children());
      case Part::chunks: return wrap(node_.child("data").children("chunk"));
      case Part::objects: return wrap(node_.children("object"));
      case Part::tilesets: return wrap(node_.children("tileset"));
      case Part::tiles: return wrap(node_.children("tile"));
      case Part::frames: return wrap(node_.child("animation").children("frame"));
    }
    return {};
  }

  [[nodiscard]] Properties properties() const override { return properties_at(0); }

  [[nodiscard]] Location location() const override {
    // pugixml points at the name, and the element begins with the bracket before it.
    return document_->source.locate(
        static_cast<std::size_t>(std::max<std::ptrdiff_t>(node_.offset_debug() - 1, 0)));
  }

  [[nodiscard]] bool is_marked(const char* shape) const override { return !node_.child(shape).empty(); }

  [[nodiscard]] std::vector<Point> points(const char* shape) const override {
    std::vector<Point> all;
    std::istringstream pairs(node_.child(shape).attribute("points").value());
    for (std::string text; pairs >> text;) {
      const std::size_t comma = text.find(',');
      const std::optional<double> x = parse_number(text.substr(0, comma), -largest_number, largest_number);
      const std::optional<double> y = parse_number(text.substr(comma + 1), -largest_number, largest_number);
      if (!x || !y || comma == std::string::npos)
        throw SourceError(location(), "'points' must be pairs such as \"0,0 16,8\"");
      all.push_back({*x, *y});
    }
    return all;
  }

  [[nodiscard]] std::vector<Gid> cells(std::size_t expected) const override {
    const bool is_chunk = std::string_view(node_.name()) == "chunk";
    const pugi::xml_node data = is_chunk ? node_.parent() : node_.child("data");
    const pugi::xml_node holder = is_chunk ? node_ : data;
    const std::string_view encoding = data.attribute("encoding").value();
    if (encoding == "csv") return decode_csv(holder.child_value(), location());
    if (encoding == "base64")
      return decode_base64(holder.child_value(), data.attribute("compression").value(), expected, location());
    if (!encoding.empty())
      throw SourceError(location(), fmt::format("unknown encoding '{}'", unicode::printable(encoding)));
    std::vector<Gid> gids;
    for (const pugi::xml_node tile : holder.children("tile")) {
      const std::optional<Gid> gid = parse_number<Gid>(tile.attribute("gid").as_string("0"), 0, UINT32_MAX);
      if (!gid) throw SourceError(XmlElement(document_, tile).location(), "'gid' must be a tile number");
      gids.push_back(*gid);
    }
    return gids;
  }

 private:
  /// A character reference can make what the file itself does not hold.
  [[nodiscard]] std::string checked(std::string_view text) const {
    if (!unicode::is_valid(text)) throw SourceError(location(), "a text here is not valid Unicode");
    return std::string(text);
  }

  template <class Nodes>
  [[nodiscard]] std::vector<Pointer> wrap(const Nodes& nodes) const {
    std::vector<Pointer> elements;
    for (const pugi::xml_node node : nodes) elements.push_back(std::make_unique<XmlElement>(document_, node));
    return elements;
  }

  [[nodiscard]] Properties properties_at(int depth) const {
    Properties all;
    for (const pugi::xml_node node : node_.child("properties").children("property")) {
      const XmlElement element(document_, node);
      if (element.attribute("type") == "class") {
        all.add_members(unicode::fold(element.attribute("name").value_or("")),
                        element.properties_at(deeper(depth)));
      } else {
        all.push_back(element.as_property(depth));
      }
    }
    return all;
  }

  /// For a `property`, or an `item` of a list.
  [[nodiscard]] Property as_property(int depth) const {
    // One that has several lines keeps them as its text.
    Property property{unicode::fold(attribute("name").value_or("")),
                      attribute("value").value_or(checked(node_.child_value())),
                      attribute("type").value_or("string"), location()};
    if (property.type == "class") property.value = properties_at(deeper(depth)).spelling();
    if (property.type != "list") return property;
    Properties items;
    for (const pugi::xml_node item : node_.children("item"))
      items.push_back(XmlElement(document_, item).as_property(deeper(depth)));
    property.value = items.spelling();
    return property;
  }

  [[nodiscard]] int deeper(int depth) const {
    if (depth == deepest_property)
      throw SourceError(location(), fmt::format("properties are nested more than {} deep", deepest_property));
    return depth + 1;
  }

  std::shared_ptr<const Document> document_;
  pugi::xml_node node_;
};

}  // namespace

Element::Pointer open_xml(const SourceFile& source) {
  const auto document = std::make_shared<Document>(Document{source});
  const std::string_view text = source.text();
  const pugi::xml_parse_result result =
      document->xml.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (!result) {
    const auto offset = static_cast<std::size_t>(result.offset);
    const bool is_cut_off = text.find_first_not_of(" \t\n", offset + 1) == std::string_view::npos;
    throw SourceError(source.locate(offset), fmt::format("not valid XML: {}{}", result.description(),
                                                         is_cut_off ? "; the file seems to be cut off" : ""));
  }
  return std::make_unique<XmlElement>(document, document->xml.document_element());
}

}  // namespace passerby::content::tiled
