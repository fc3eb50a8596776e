#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostic.hpp"

namespace passerby::content::tiled {

struct Property {
  /// Case-folded. A member of a class is named `outer.member`.
  std::string name;
  /// A list is spelt as a script would spell it.
  std::string value;
  /// As Tiled names it: "string", "int", "bool" and so on.
  std::string type;
  Location location;

  /// As an element of a list.
  [[nodiscard]] std::string spelling() const;
  /// Real maps also keep truth in strings and numbers. Nothing if it is neither true nor false.
  [[nodiscard]] std::optional<bool> truth() const;
};

struct Properties : std::vector<Property> {
  /// Null if it is absent or empty.
  [[nodiscard]] const Property* find(std::string_view wanted) const;

  /// Adds those that it does not have itself.
  void inherit(const Properties& parent);
  void add_members(const std::string& outer, const Properties& members);
  /// The values alone, as a list.
  [[nodiscard]] std::string spelling() const;
};

}  // namespace passerby::content::tiled
