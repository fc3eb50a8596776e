#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/source_file.hpp"
#include "content/tiled/gid.hpp"
#include "content/tiled/image.hpp"
#include "content/tiled/properties.hpp"

namespace passerby::content::tiled {

/// A node of one of Tiled's files. XML and JSON name most things alike; this hides where they do not, so
/// that one reader serves both. Members throw `SourceError`.
class Element {
 public:
  enum class Part : std::uint8_t { layers, chunks, objects, tilesets, tiles, frames };

  using Pointer = std::unique_ptr<Element>;

  virtual ~Element() = default;

  /// For a file's root or a layer, as JSON says it: "map", "tileset", "template", "tilelayer" and so on.
  [[nodiscard]] virtual std::string kind() const = 0;
  /// A scalar, as text.
  [[nodiscard]] virtual std::optional<std::string> attribute(const char* name) const = 0;
  /// Null if there is none.
  [[nodiscard]] virtual Pointer child(const char* name) const = 0;
  [[nodiscard]] virtual std::vector<Pointer> children(Part part) const = 0;
  [[nodiscard]] virtual Properties properties() const = 0;
  [[nodiscard]] virtual Location location() const = 0;

  /// Whether an object is marked as that shape, such as "ellipse".
  [[nodiscard]] virtual bool is_marked(const char* shape) const = 0;
  /// Of an object that is marked as "polygon" or "polyline".
  [[nodiscard]] virtual std::vector<Point> points(const char* shape) const = 0;
  /// Of a tile layer or a chunk. `expected` bounds what compressed data may unpack to.
  [[nodiscard]] virtual std::vector<Gid> cells(std::size_t expected) const = 0;

  /// Nothing if it is absent.
  [[nodiscard]] std::optional<double> number(const char* name) const;
  /// One that is absent is 0.
  [[nodiscard]] std::int64_t whole(const char* name, std::int64_t least, std::int64_t most) const;
  [[nodiscard]] Point pair(const char* x, const char* y) const {
    return {number(x).value_or(0), number(y).value_or(0)};
  }
  /// Of a tileset, a tile or an image layer.
  [[nodiscard]] Image image() const;
  /// The path that an attribute gives, from the folder of the file that it is in.
  [[nodiscard]] std::string path(const char* name) const;
  /// Nothing if it does not say.
  [[nodiscard]] std::optional<bool> visibility() const;
  /// Tiled 1.9 wrote "class". The versions before and since write "type", for objects and tiles.
  [[nodiscard]] std::string class_name() const;
};

/// No number in a map is further from 0.
constexpr double largest_number = 1e15;

/// The root, which keeps the document alive for its children. The file's first character tells its format.
Element::Pointer open_document(const SourceFile& source);
Element::Pointer open_xml(const SourceFile& source);
Element::Pointer open_json(const SourceFile& source);

}  // namespace passerby::content::tiled
