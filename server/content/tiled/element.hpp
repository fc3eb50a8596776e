#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/source_file.hpp"
#include "content/tiled/map.hpp"

namespace passerby::content::tiled {

/// A node of a map file. TMX and JSON name most things alike; this hides where they do not, so that
/// one reader serves both. Members throw `SourceError`.
class Element {
 public:
  enum class Part : std::uint8_t { layers, chunks, objects, properties };
  enum class LayerKind : std::uint8_t { tiles, objects, group, other };

  using List = std::vector<std::unique_ptr<Element>>;

  virtual ~Element() = default;

  /// A scalar, as text.
  [[nodiscard]] virtual std::optional<std::string> attribute(const char* name) const = 0;
  [[nodiscard]] virtual List children(Part part) const = 0;
  [[nodiscard]] virtual LayerKind layer_kind() const = 0;
  /// Of a tile layer or a chunk. `expected` bounds what compressed data may unpack to.
  [[nodiscard]] virtual std::vector<Gid> cells(std::size_t expected) const = 0;
  [[nodiscard]] virtual Location location() const = 0;
};

/// The map's own element, which keeps the document alive for its children.
std::unique_ptr<Element> open_tmx(SourceFile source);

/// Null if the file is other JSON, such as a tileset.
std::unique_ptr<Element> open_tmj(SourceFile source);

}  // namespace passerby::content::tiled
