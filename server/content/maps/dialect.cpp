#include "content/maps/dialect.hpp"

#include <nlohmann/json.hpp>

#include "base/unicode.hpp"
#include "content/json_file.hpp"

namespace passerby::content {
namespace {

using Words = std::vector<std::string_view>;

Words our_classes() {
  return {"start", "npc", "portal", "area", "spawn"};
}

Words our_properties() {
  return {"script", "kind", "map",   "to",           "x",         "y", "unreachable", "count", "respawn",
          "safe",   "pvp",  "awake", "copy_players", "max_copies"};
}

Dialect::Names names_in(const JsonNode& field) {
  if (field.value().is_null()) field.must_be("a name, or a list of names");
  Dialect::Names names;
  for (const nlohmann::json& name : field.value()) {
    if (field.value().is_object() || !name.is_string() || name == "")
      field.must_be("a name, or a list of names");
    names.push_back(unicode::fold(name.get<std::string>()));
  }
  return names;
}

void read_renamings(const JsonNode& table, const Words& ours,
                    std::map<std::string, Dialect::Names>& renamings, Diagnostics& diagnostics) {
  for (const JsonNode& field : table.members()) {
    diagnostics.attempt([&] {
      if (std::ranges::count(ours, field.key()) == 0) field.unknown_key(ours);
      renamings[field.key()] = names_in(field);
    });
  }
}

void read_collision_field(const JsonNode& field, Dialect& dialect) {
  const nlohmann::json& value = field.value();
  if (field.key() == "layers") {
    dialect.blocking_layers = names_in(field);
  } else if (field.key() == "open_layers") {
    dialect.open_layers = names_in(field);
  } else if (field.key() == "properties") {
    dialect.blocking_properties = names_in(field);
  } else if (field.key() == "classes") {
    dialect.blocking_classes = names_in(field);
  } else if (field.key() == "low_layers") {
    dialect.low_layers = names_in(field);
  } else if (field.key() == "low_properties") {
    dialect.low_properties = names_in(field);
  } else if (field.key() == "low_classes") {
    dialect.low_classes = names_in(field);
  } else if (field.key() == "tile_shapes") {
    if (!value.is_boolean()) field.must_be("true or false");
    dialect.uses_tile_shapes = value.get<bool>();
  } else if (field.key() == "least_tile_shape") {
    if (!value.is_number() || value < 0) field.must_be("a number of tiles, from 0");
    dialect.least_tile_shape = value.get<double>();
  } else {
    field.unknown_key({"layers", "open_layers", "properties", "classes", "low_layers", "low_properties",
                       "low_classes", "tile_shapes", "least_tile_shape"});
  }
}

tiled::Property script_named_by(const JsonNode& field) {
  return {"script", field.text(), "string", field.location()};
}

void read_scripts(const JsonNode& section, Dialect& dialect) {
  for (const JsonNode& field : section.members()) {
    const std::string name = unicode::fold(unicode::trimmed(field.key()));
    dialect.scripts[name] = script_named_by(field);
    dialect.mentions.push_back({Dialect::Mention::Sort::class_name, name, field.key_location()});
  }
}

tiled::Properties with_script(tiled::Properties properties, const tiled::Property* script) {
  if (script != nullptr && properties.find("script") == nullptr) {
    std::erase_if(properties, [](const tiled::Property& each) { return each.name == "script"; });
    properties.push_back(*script);
  }
  return properties;
}

void note_mentions(const JsonNode& section, Dialect& dialect) {
  using Sort = Dialect::Mention::Sort;
  for (const JsonNode& field : section.members()) {
    if (!field.value().is_string() && !field.value().is_array()) continue;
    const std::string& of = section.key() == "collision" ? field.key() : section.key();
    const Sort sort =
        of.ends_with("layers") ? Sort::layer : (of.ends_with("classes") ? Sort::class_name : Sort::property);
    // A wrong one has been reported.
    Diagnostics().attempt([&] {
      for (const std::string& name : names_in(field))
        dialect.mentions.push_back({sort, name, field.location()});
    });
  }
}

void read_section(const JsonNode& section, Dialect& dialect, Diagnostics& diagnostics) {
  if (section.key() == "collision") {
    for (const JsonNode& field : section.members())
      diagnostics.attempt([&] { read_collision_field(field, dialect); });
  } else if (section.key() == "classes") {
    read_renamings(section, our_classes(), dialect.classes, diagnostics);
  } else if (section.key() == "properties") {
    read_renamings(section, our_properties(), dialect.properties, diagnostics);
  } else if (section.key() == "scripts") {
    return read_scripts(section, dialect);
  } else if (section.key() == "map_script") {
    dialect.map_script = script_named_by(section);
  } else if (section.key() == "sizeless_spawns") {
    if (section.value() != "tile" && section.value() != "map") section.must_be(R"("tile" or "map")");
    dialect.has_sizeless_spawns_everywhere = section.value() == "map";
  } else if (section.key() == "portal_unit") {
    if (section.value() != "tiles" && section.value() != "pixels") section.must_be(R"("tiles" or "pixels")");
    dialect.has_portals_in_pixels = section.value() == "pixels";
  } else if (section.key() == "ignore") {
    dialect.ignored = names_in(section);
  } else {
    section.unknown_key({"collision", "classes", "properties", "scripts", "map_script", "sizeless_spawns",
                         "portal_unit", "ignore"});
  }
  if (section.value().is_object()) note_mentions(section, dialect);
}

}  // namespace

Dialect Dialect::load(const std::string& path, const LegacyEncoding& encoding, Diagnostics& diagnostics) {
  Dialect dialect;
  diagnostics.attempt([&] {
    const std::unique_ptr<JsonFile> file = JsonFile::read_if_present(path, encoding);
    if (!file) return;
    for (const JsonNode& section : file->root().members())
      diagnostics.attempt([&] { read_section(section, dialect, diagnostics); });
  });
  return dialect;
}

std::string Dialect::class_of(const tiled::Object& object) const {
  const std::string given = unicode::fold(unicode::trimmed(object.class_name));
  const auto renamed = std::ranges::find_if(
      classes, [&](const auto& each) { return std::ranges::count(each.second, given) > 0; });
  const bool is_ours = !classes.contains(given) && std::ranges::count(our_classes(), given) > 0;
  const std::string ours = renamed != classes.end() ? renamed->first : (is_ours ? given : "");
  return scripts.contains(given) && ours != "npc" && ours != "spawn" ? "area" : ours;
}

tiled::Properties Dialect::properties_of(const tiled::Object& object) const {
  const auto script = scripts.find(unicode::fold(unicode::trimmed(object.class_name)));
  return with_script(translated(object.properties), script == scripts.end() ? nullptr : &script->second);
}

tiled::Properties Dialect::properties_of(const tiled::Map& map) const {
  return with_script(translated(map.properties), map_script ? &*map_script : nullptr);
}

bool Dialect::is_our_property(std::string_view name) {
  return std::ranges::count(our_properties(), name) > 0;
}

std::vector<std::string_view> Dialect::properties_of(std::string_view class_name) {
  if (class_name == "npc") return {"script", "kind", "unreachable"};
  if (class_name == "area") return {"script", "safe"};
  if (class_name == "spawn") return {"script", "kind", "count", "respawn"};
  if (class_name == "portal") return {"map", "to", "x", "y"};
  if (class_name == "zone") return {"script", "safe", "pvp", "awake", "copy_players", "max_copies"};
  return {};
}

Dialect::Names Dialect::names_of_classes() const {
  Names all;
  for (const std::string_view ours : our_classes()) {
    const auto renamed = classes.find(std::string(ours));
    if (renamed == classes.end()) {
      all.emplace_back(ours);
    } else {
      all.insert(all.end(), renamed->second.begin(), renamed->second.end());
    }
  }
  return all;
}

Dialect::Names Dialect::names_of_property(const std::string& ours) const {
  const auto renamed = properties.find(ours);
  return renamed == properties.end() ? Names{ours} : renamed->second;
}

std::string Dialect::their_property(const std::string& ours) const {
  const auto renamed = properties.find(ours);
  return renamed == properties.end() || renamed->second.empty() ? ours : renamed->second.front();
}

tiled::Properties Dialect::translated(const tiled::Properties& given) const {
  tiled::Properties all = given;
  std::erase_if(all, [&](const tiled::Property& each) { return properties.contains(each.name); });
  for (const auto& [ours, theirs] : properties) {
    for (const std::string& name : theirs) {
      if (const tiled::Property* found = given.find(name)) all.emplace_back(*found).name = ours;
    }
  }
  return all;
}

}  // namespace passerby::content
