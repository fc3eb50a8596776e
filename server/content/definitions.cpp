#include "content/definitions.hpp"

#include <fmt/core.h>

#include "content/json_file.hpp"
#include "world/object_head.hpp"

namespace passerby::content {
namespace {

/// Reads a file of the form `{"key": {"field": …}}`. A wrong field leaves the rest of its entry standing.
template <class Definition, class Make>
std::vector<Definition> load_table(const std::string& path, Diagnostics& diagnostics, const Make& make,
                                   void (*read_field)(const JsonNode&, Definition&)) {
  std::vector<Definition> table;
  diagnostics.attempt([&] {
    const std::unique_ptr<JsonFile> file = JsonFile::read_if_present(path);
    if (!file) return;
    for (const JsonNode& entry : file->root().members()) {
      Definition& definition = table.emplace_back(make(entry.key()));
      diagnostics.attempt([&] {
        if (entry.key().empty() || entry.key().size() > world::longest_name_bytes) {
          throw SourceError(entry.key_location(),
                            fmt::format("a key has from 1 to {} bytes", world::longest_name_bytes));
        }
        for (const JsonNode& field : entry.members())
          diagnostics.attempt([&] { read_field(field, definition); });
      });
    }
  });
  return table;
}

void read_item_field(const JsonNode& field, world::ItemDefinition& item) {
  if (field.key() == "name") {
    item.name = field.text();
    if (item.name.size() > world::longest_name_bytes)
      field.must_be(fmt::format("{} bytes at most", world::longest_name_bytes));
  } else if (field.key() == "stack") {
    item.stack = static_cast<std::uint32_t>(field.integer(1, UINT32_MAX));
  } else {
    field.unknown_key("name, stack");
  }
}

void read_personality_field(const JsonNode& field, world::Personality& personality) {
  if (field.key() == "weight") {
    personality.weight = field.integer(1, INT32_MAX);
  } else if (field.key() == "hp") {
    personality.hp = field.integer(1, INT64_MAX);
  } else if (field.key() == "speed") {
    personality.speed.percent = static_cast<std::int32_t>(field.integer(1, world::Speed::most_percent));
  } else {
    field.unknown_key("weight, hp, speed");
  }
}

}  // namespace

void load_items(const std::string& path, sim::Content& content, Diagnostics& diagnostics) {
  const auto make = [](const std::string& key) { return world::ItemDefinition{.key = key, .name = key}; };
  for (const world::ItemDefinition& item : load_table(path, diagnostics, make, read_item_field)) {
    content.items.emplace(item.key, item);
  }
}

void load_personalities(const std::string& path, sim::Content& content, Diagnostics& diagnostics) {
  const auto make = [](const std::string& key) { return world::Personality{.name = key}; };
  std::vector<world::Personality> table = load_table(path, diagnostics, make, read_personality_field);
  if (!table.empty()) content.personalities = std::move(table);
}

}  // namespace passerby::content
