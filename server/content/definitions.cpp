#include "content/definitions.hpp"

#include <fmt/core.h>

#include "base/unicode.hpp"
#include "content/json_file.hpp"
#include "world/object_head.hpp"

namespace passerby::content {
namespace {

/// Reads a file of the form `{"key": {"field": …}}`. A wrong field leaves the rest of its entry standing.
template <class Make, class ReadField, class Check>
auto load_table(const std::string& path, Diagnostics& diagnostics, const Make& make,
                const ReadField& read_field, const Check& check) {
  using Definition = decltype(make(""));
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
        check(entry, definition);
      });
    }
  });
  return table;
}

ProgramId use_script(const JsonNode& field, const sim::Content& content) {
  const ProgramId* id = sim::find_in(content.scripts, field.text());
  if (id == nullptr) field.must_be("a script's name: its path below scripts/, without .npc");
  const script::Program& program = content.programs[raw(*id)];
  if (program.code.empty()) return *id;
  if (!program.main && program.handler("use") == nullptr)
    field.must_be("a script that has a main fiber, or handles 'use'");
  if (!program.self_variables.empty())
    field.must_be("a script without self. variables, since its self is the player");
  return *id;
}

void read_item_field(const JsonNode& field, world::ItemDefinition& item, const sim::Content& content) {
  if (field.key() == "name") {
    item.name = field.text();
    if (item.name.size() > world::longest_name_bytes)
      field.must_be(fmt::format("{} bytes at most", world::longest_name_bytes));
  } else if (field.key() == "stack") {
    item.stack = static_cast<std::uint32_t>(field.integer(1, UINT32_MAX));
  } else if (field.key() == "equip") {
    item.equip = field.text();
  } else if (field.key() == "use") {
    item.use = use_script(field, content);
  } else if (field.key() == "state") {
    for (const JsonNode& each : field.members())
      item.state[each.key()] = static_cast<std::int32_t>(each.integer(INT32_MIN, INT32_MAX));
  } else {
    field.unknown_key("name, stack, equip, use, state");
  }
}

void check_item(const JsonNode& entry, const world::ItemDefinition& item) {
  if (item.stack > 1 && !item.state.empty())
    throw SourceError(entry.key_location(), "an item with state cannot stack");
}

void require_item(const std::string& key, const Location& where, const sim::Content& content) {
  if (!content.items.contains(key))
    throw SourceError(where, fmt::format("unknown item '{}'", unicode::printable(key)));
}

void read_shop_field(const JsonNode& field, world::ShopDefinition& shop, const sim::Content& content) {
  if (field.key() == "name") {
    shop.name = field.text();
  } else if (field.key() == "currency") {
    shop.currency = field.text();
  } else if (field.key() == "sells" || field.key() == "buys") {
    for (const JsonNode& price : field.members()) {
      require_item(price.key(), price.key_location(), content);
      (field.key() == "sells" ? shop.sells : shop.buys)[price.key()] =
          static_cast<std::uint32_t>(price.integer(1, UINT32_MAX));
    }
  } else {
    field.unknown_key("name, currency, sells, buys");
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
  const auto read = [&](const JsonNode& field, world::ItemDefinition& item) {
    read_item_field(field, item, content);
  };
  for (const world::ItemDefinition& item : load_table(path, diagnostics, make, read, check_item)) {
    content.items.emplace(item.key, item);
  }
}

void load_shops(const std::string& path, sim::Content& content, Diagnostics& diagnostics) {
  const auto make = [](const std::string& key) { return world::ShopDefinition{.key = key, .name = key}; };
  const auto read = [&](const JsonNode& field, world::ShopDefinition& shop) {
    read_shop_field(field, shop, content);
  };
  const auto check = [&](const JsonNode& entry, const world::ShopDefinition& shop) {
    require_item(shop.currency, entry.member("currency").value_or(entry).location(), content);
  };
  for (const world::ShopDefinition& shop : load_table(path, diagnostics, make, read, check))
    content.shops.emplace(shop.key, shop);
}

void load_personalities(const std::string& path, sim::Content& content, Diagnostics& diagnostics) {
  const auto make = [](const std::string& key) { return world::Personality{.name = key}; };
  std::vector<world::Personality> table =
      load_table(path, diagnostics, make, read_personality_field, [](auto&&...) {});
  if (!table.empty()) content.personalities = std::move(table);
}

}  // namespace passerby::content
