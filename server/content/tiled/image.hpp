#pragma once

#include <string>

namespace passerby::content::tiled {

/// A reference to one. The server never needs the file itself.
struct Image {
  /// Empty if there is none.
  std::string path;
  /// A colour that is not drawn, if any.
  std::string transparent;
};

}  // namespace passerby::content::tiled
