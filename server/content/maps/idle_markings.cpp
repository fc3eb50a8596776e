#include "content/maps/idle_markings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "content/behaviours.hpp"
#include "content/maps/collision.hpp"

namespace passerby::content {
namespace {

using Sort = Dialect::Mention::Sort;

constexpr std::string_view how_to_ignore =
    R"(; if it is not for the server, list it under "ignore" in config/tiled.json)";

bool lists(const Dialect::Names& names, const std::string& name) {
  return std::ranges::count(names, name) > 0;
}

Dialect::Names joined(Dialect::Names first, const Dialect::Names& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

/// The first letter must be right, or `locked` would be taken for `blocked`.
std::string near_miss(const std::string& word, const Dialect::Names& known) {
  Guess guess(word);
  for (const std::string& each : known) {
    if (each.starts_with(word.substr(0, 1))) guess.consider(each);
  }
  return guess.hint();
}

std::string advice(const std::string& hint) {
  return hint.empty() ? std::string(how_to_ignore) : hint;
}

std::string folded_name(const std::string& name) {
  return unicode::fold(unicode::trimmed(name));
}

/// Tiled writes the defaults of a class like this, so only a misspelt one is worth a warning.
bool says_nothing(const tiled::Property& property) {
  return property.value.empty() || (property.type == "bool" && property.truth() == false);
}

Dialect::Names properties_read_on(const std::string& class_name, const script::Program* script,
                                  const Dialect& dialect) {
  Dialect::Names read;
  for (const std::string_view ours : Dialect::properties_of(class_name))
    read = joined(std::move(read), dialect.names_of_property(std::string(ours)));
  for (std::size_t index = 0; script != nullptr && index < script->parameters.size(); ++index)
    read = joined(std::move(read), dialect.names_of_property(script->parameters[index].name));
  return read;
}

}  // namespace

IdleMarkings::IdleMarkings(const Dialect& dialect)
    : dialect_(dialect),
      wall_layers_(joined(joined(dialect.blocking_layers, dialect.low_layers), dialect.open_layers)),
      wall_properties_(joined(dialect.blocking_properties, dialect.low_properties)),
      wall_classes_(joined(dialect.blocking_classes, dialect.low_classes)) {}

void IdleMarkings::look_at(const tiled::Map& map, const tiled::Object& object,
                           const script::Program* script) {
  remember(object.class_name, object.properties);
  const std::string class_name = dialect_.class_of(object);
  if (class_name.empty()) return look_at_scenery(map, object);
  look_at_properties(class_name, object.properties, script);
}

void IdleMarkings::look_at(const tiled::Map& map, const script::Program* script) {
  remember("", map.properties);
  look_at_properties("zone", map.properties, script);
  for (const tiled::Layer& layer : map.layers) look_at_layer(layer);
  for (const tiled::Layer& layer : map.object_layers) look_at_layer(layer);
  for (const auto& [first_gid, tileset] : map.tilesets.by_first_gid) {
    if (!tilesets_seen_.insert(tileset.get()).second) continue;
    for (const auto& [id, tile] : tileset->tiles) {
      remember(tile.class_name, tile.properties);
      look_at_wall_marks(tile.properties);
    }
  }
}

void IdleMarkings::look_at_properties(const std::string& class_name, const tiled::Properties& properties,
                                      const script::Program* script) {
  // A script that has errors may have lost parameters.
  if (properties.empty() || (script != nullptr && (script->code.empty() || reads_all_properties(*script))))
    return;
  const Dialect::Names read = properties_read_on(class_name, script, dialect_);
  const std::string owner =
      class_name == "zone" ? "a map" : fmt::format("an object of the class '{}'", class_name);
  std::set<std::string_view> given;
  for (const tiled::Property& property : properties) {
    const std::string& name = property.name;
    if (is_ignored(name)) continue;
    if (says_nothing(property)) {
      if (near_miss(name, read).empty()) continue;
    } else if (!given.insert(name).second) {
      find("twice " + name, property.location, [&] {
        return fmt::format("the property '{}' is given twice, in whatever case, and only one counts", name);
      });
    }
    // One of ours that the dialect has renamed is known to be somebody else's.
    if (lists(read, name) || dialect_.properties.contains(name)) continue;
    find(fmt::format("{} {} {}", class_name, name, script == nullptr ? "" : script->name), property.location,
         [&] {
           const std::string hint = advice(Guess(name).consider_all(read).hint());
           return script == nullptr
                      ? fmt::format("the property '{}' does nothing on {}{}", name, owner, hint)
                      : fmt::format("the script '{}' has no parameter '{}'{}", script->name, name, hint);
         });
  }
}

void IdleMarkings::look_at_scenery(const tiled::Map& map, const tiled::Object& object) {
  look_at_wall_marks(object.properties);
  const std::string class_name = folded_name(object.class_name);
  if (is_ignored(class_name) || dialect_.classes.contains(class_name)) return;
  const auto hint = [&] { return near_miss(class_name, joined(dialect_.names_of_classes(), wall_classes_)); };
  for (const char* ours : {"script", "kind", "map", "to"}) {
    for (const std::string& name : dialect_.names_of_property(ours)) {
      if (object.properties.find(name) == nullptr || is_ignored(name)) continue;
      return find(fmt::format("scenery {} {}", class_name, name), object.location, [&] {
        return class_name.empty()
                   ? fmt::format("the property '{}' does nothing, since this object has no class", name)
                   : fmt::format("the property '{}' does nothing on the unknown class '{}'{}", name,
                                 class_name, advice(hint()));
      });
    }
  }
  if (class_name.empty() || lists(wall_classes_, class_name)) return;
  // These do something whatever their class is.
  const bool has_use = object.shape == tiled::Shape::tile || object.shape == tiled::Shape::polyline ||
                       object.shape == tiled::Shape::polygon ||
                       is_wall_layer(map.object_layers[object.layer]);
  find(fmt::format("class {} {}", class_name, has_use), object.location, [&] {
    return has_use && hint().empty()
               ? ""
               : fmt::format("the class '{}' does nothing{}", class_name, advice(hint()));
  });
}

void IdleMarkings::look_at_layer(const tiled::Layer& layer) {
  const std::string name = folded_name(layer.name);
  const std::string class_name = folded_name(layer.class_name);
  seen_[Sort::layer].insert(name);
  remember(class_name, layer.properties);
  look_at_wall_marks(layer.properties);
  if (!is_wall_layer(layer) && !is_ignored(name)) {
    find("layer " + name, layer.location, [&] {
      const std::string hint = near_miss(name, wall_layers_);
      return hint.empty() ? "" : fmt::format("the layer '{}' marks no walls{}", name, hint);
    });
    const std::string groups = unicode::fold(layer.groups);
    if (is_a_marking_name(groups, dialect_))
      find("group " + groups + name, layer.location, [&] {
        return fmt::format(
            "the layer '{}' marks no walls, since only its own name counts and not its group's", name);
      });
  }
  const auto on_a_layer = [&](const char* what, const std::string& word, const Location& where) {
    if (is_ignored(word)) return;
    find("on a layer " + word, where, [&] {
      return fmt::format("the {} '{}' does nothing on a layer; give it to each object", what, word);
    });
  };
  if (lists(dialect_.names_of_classes(), class_name)) on_a_layer("class", class_name, layer.location);
  for (const tiled::Property& property : layer.properties) {
    if (!says_nothing(property) && Dialect::is_our_property(property.name))
      on_a_layer("property", property.name, property.location);
  }
}

void IdleMarkings::look_at_wall_marks(const tiled::Properties& properties) {
  for (const tiled::Property& property : properties) {
    const std::string& name = property.name;
    if (is_ignored(name)) continue;
    if (!lists(wall_properties_, name) && name != "above") {
      find("mark " + name, property.location, [&] {
        const std::string hint = near_miss(name, joined(wall_properties_, {"above"}));
        return hint.empty() ? "" : fmt::format("the property '{}' does nothing{}", name, hint);
      });
    } else if (!says_nothing(property) && !property.truth()) {
      find("truth " + name, property.location,
           [&] { return fmt::format("the property '{}' does nothing unless it is true or false", name); });
    }
  }
}

void IdleMarkings::remember(const std::string& class_name, const tiled::Properties& properties) {
  if (dialect_.mentions.empty()) return;
  seen_[Sort::class_name].insert(folded_name(class_name));
  for (const tiled::Property& property : properties) seen_[Sort::property].insert(property.name);
}

bool IdleMarkings::is_ignored(const std::string& name) const {
  // A property of a custom class goes by its own name too.
  return lists(dialect_.ignored, name) || lists(dialect_.ignored, name.substr(0, name.find('.')));
}

bool IdleMarkings::is_wall_layer(const tiled::Layer& layer) const {
  return lists(wall_classes_, folded_name(layer.class_name)) || is_a_marking_name(layer.name, dialect_) ||
         std::ranges::any_of(wall_properties_,
                             [&](const std::string& mark) { return layer.properties.find(mark) != nullptr; });
}

void IdleMarkings::report(Diagnostics& diagnostics) const {
  for (const auto& [key, finding] : findings_) {
    if (finding.message.empty()) continue;
    Diagnostic warning{finding.first, unicode::printable(finding.message), Severity::warning};
    if (finding.count > 1) warning.notes.push_back(fmt::format("the maps have this {} times", finding.count));
    diagnostics.add(std::move(warning));
  }
}

void IdleMarkings::report_unused_names(Diagnostics& diagnostics) const {
  const std::set<std::string> none;
  for (const Dialect::Mention& mention : dialect_.mentions) {
    const std::set<std::string>& seen = seen_.contains(mention.sort) ? seen_.at(mention.sort) : none;
    const auto has_part = [&](const std::string& name) {
      return name.find(mention.name) != std::string::npos;
    };
    if (mention.sort == Sort::layer ? std::ranges::any_of(seen, has_part) : seen.contains(mention.name))
      continue;
    constexpr std::array sorts{"a layer named", "the class", "the property"};
    diagnostics.warning(
        mention.location,
        fmt::format("no map has {} '{}'{}", sorts[static_cast<std::size_t>(mention.sort)],
                    unicode::printable(mention.name), Guess(mention.name).consider_all(seen).hint()));
  }
}

}  // namespace passerby::content
