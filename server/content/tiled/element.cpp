#include "content/tiled/element.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "content/numbers.hpp"

namespace passerby::content::tiled {

std::optional<double> Element::number(const char* name) const {
  const std::optional<std::string> text = attribute(name);
  if (!text) return std::nullopt;
  const std::optional<double> value = parse_number(*text, -largest_number, largest_number);
  if (!value) throw SourceError(location(), fmt::format("'{}' must be a number", name));
  return value;
}

std::int64_t Element::whole(const char* name, std::int64_t least, std::int64_t most) const {
  const double value = number(name).value_or(0);
  const auto rounded = static_cast<std::int64_t>(value);
  if (rounded < least || rounded > most || value != std::floor(value))
    throw SourceError(location(),
                      fmt::format("'{}' must be a whole number from {} to {}", name, least, most));
  return rounded;
}

Image Element::image() const {
  const Pointer inner = child("image");
  const Element& holder = inner ? *inner : *this;
  const char* source = inner ? "source" : "image";
  if (holder.attribute(source).value_or("").empty()) return {};
  const std::string colour = holder.attribute(inner ? "trans" : "transparentcolor").value_or("");
  return {holder.path(source), colour.empty() || colour.starts_with('#') ? colour : '#' + colour};
}

std::string Element::path(const char* name) const {
  std::string given = attribute(name).value_or("");
  std::ranges::replace(given, '\\', '/');
  return (std::filesystem::path(location().path).parent_path() / given).lexically_normal();
}

std::optional<bool> Element::visibility() const {
  const std::optional<std::string> said = attribute("visible");
  return said ? std::optional(said != "0" && said != "false") : std::nullopt;
}

std::string Element::class_name() const {
  const std::string name = attribute("class").value_or("");
  return name.empty() ? attribute("type").value_or("") : name;
}

Element::Pointer open_document(const SourceFile& source) {
  const std::size_t first = source.text().find_first_not_of(" \t\n");
  const bool is_xml =
      first == std::string_view::npos ? source.path().ends_with('x') : source.text()[first] == '<';
  return is_xml ? open_xml(source) : open_json(source);
}

}  // namespace passerby::content::tiled
