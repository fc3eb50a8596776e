#include <fmt/core.h>

#include <pugixml.hpp>

#include "base/unicode.hpp"
#include "content/tiled/cell_data.hpp"
#include "content/tiled/element.hpp"

namespace passerby::content::tiled {
namespace {

struct Document {
  SourceFile source;
  pugi::xml_document xml;
};

class XmlElement : public Element {
 public:
  XmlElement(std::shared_ptr<const Document> document, pugi::xml_node node)
      : document_(std::move(document)), node_(node) {}

  [[nodiscard]] std::optional<std::string> attribute(const char* name) const override {
    const pugi::xml_attribute found = node_.attribute(name);
    // A property that has several lines keeps them as the element's text.
    const bool in_text = found.empty() && std::string_view(name) == "value";
    if (found.empty() && !in_text) return std::nullopt;
    const std::string_view value = in_text ? node_.child_value() : found.value();
    if (!unicode::is_valid(value)) throw SourceError(location(), fmt::format("'{}' is not UTF-8", name));
    return std::string(value);
  }

  [[nodiscard]] List children(Part part) const override {
    switch (part) {
      case Part::layers: return wrap(node_.children());
      case Part::chunks: return wrap(node_.child("data").children("chunk"));
      case Part::objects: return wrap(node_.children("object"));
      case Part::properties: return wrap(node_.child("properties").children("property"));
    }
    return {};
  }

  [[nodiscard]] LayerKind layer_kind() const override {
    const std::string_view tag = node_.name();
    if (tag == "layer") return LayerKind::tiles;
    if (tag == "objectgroup") return LayerKind::objects;
    return tag == "group" ? LayerKind::group : LayerKind::other;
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
    for (const pugi::xml_node tile : holder.children("tile")) gids.push_back(tile.attribute("gid").as_uint());
    return gids;
  }

  [[nodiscard]] Location location() const override {
    // pugixml points at the name, and the element begins with the bracket before it.
    return document_->source.locate(
        static_cast<std::size_t>(std::max<std::ptrdiff_t>(node_.offset_debug() - 1, 0)));
  }

 private:
  template <class Nodes>
  [[nodiscard]] List wrap(const Nodes& nodes) const {
    List elements;
    for (const pugi::xml_node node : nodes) elements.push_back(std::make_unique<XmlElement>(document_, node));
    return elements;
  }

  std::shared_ptr<const Document> document_;
  pugi::xml_node node_;
};

}  // namespace

std::unique_ptr<Element> open_tmx(SourceFile source) {
  const auto document = std::make_shared<Document>(Document{std::move(source)});
  const std::string_view text = document->source.text();
  const pugi::xml_parse_result result =
      document->xml.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (!result) {
    throw SourceError(document->source.locate(static_cast<std::size_t>(result.offset)),
                      fmt::format("not valid XML: {}", result.description()));
  }
  const pugi::xml_node map = document->xml.child("map");
  if (map.empty())
    throw SourceError({document->source.path()}, "this is no Tiled map: it has no <map> element");
  return std::make_unique<XmlElement>(document, map);
}

}  // namespace passerby::content::tiled
