#include <fmt/core.h>

#include "content/definitions/definitions.hpp"
#include "content/definitions/fields.hpp"
#include "content/definitions/table.hpp"
#include "sim/definitions/category.hpp"

namespace passerby::content {
namespace {

void read_state_modifiers(const JsonNode& entry, const JsonNode& field, world::ItemDefinition& item,
                          Loading& loading) {
  const std::optional<JsonNode> state = entry.member("state");
  for (const JsonNode& each : field.members()) {
    if (!state || !state->member(each.key()))
      throw SourceError(each.key_location(), R"(this is not a field of the item's "state")");
    item.modifiers_per_state[each.key()] = modifiers_in(each, loading);
  }
}

/// False if it is no such field.
bool read_gear_field(const JsonNode& entry, const JsonNode& field, world::ItemDefinition& item,
                     Loading& loading) {
  if (field.key() == "stats") {
    item.modifiers = modifiers_in(field, loading);
  } else if (field.key() == "stats_per") {
    read_state_modifiers(entry, field, item, loading);
  } else if (field.key() == "attack") {
    item.attack = attack_in(field, loading);
  } else {
    return false;
  }
  if (!entry.member("equip"))
    throw SourceError(field.key_location(), R"(this counts only while an item is worn, so it needs "equip")");
  return true;
}

void read_field(const JsonNode& entry, const JsonNode& field, world::ItemDefinition& item, Loading& loading) {
  if (field.key() == "name") {
    item.name = name_in(field);
  } else if (field.key() == "stack") {
    item.stack = static_cast<std::uint32_t>(field.integer(1, UINT32_MAX));
  } else if (field.key() == "equip") {
    item.equip = field.text();
  } else if (field.key() == "script" || field.key() == "use") {
    if (entry.member("script") && entry.member("use"))
      throw SourceError(entry.key_location(), R"(an item has a "script" or a "use", and not both)");
    item.guest = guest_in(entry, field, sim::category::item, {"use", "equip", "unequip"}, loading);
  } else if (field.key() == "params") {
    require_script_for(entry, field);
  } else if (field.key() == "state") {
    for (const JsonNode& each : field.members())
      item.state[each.key()] = static_cast<std::int32_t>(each.integer(INT32_MIN, INT32_MAX));
  } else if (field.key() == "cooldown") {
    item.cooldown.duration = cooldown_in(field, loading);
    if (item.cooldown.name.empty()) item.cooldown.name = item.key;
  } else if (field.key() == "group") {
    item.cooldown.name = name_in(field);
  } else if (!read_gear_field(entry, field, item, loading)) {
    field.unknown_key({"name", "stack", "equip", "script", "use", "params", "state", "cooldown", "group",
                       "stats", "stats_per", "attack"});
  }
}

}  // namespace

void load_items(const std::string& path, Loading& loading) {
  load_table(path, sim::category::item, loading, [&](const JsonNode& entry, const auto& read_fields) {
    world::ItemDefinition& item =
        loading.content.items[entry.key()] = {.key = entry.key(), .name = entry.key()};
    read_fields([&](const JsonNode& field) { read_field(entry, field, item, loading); });
    if (!may_handle(entry, "use", loading)) {
      for (const char* field : {"cooldown", "group"})
        warn_if_given(entry, field, "without a script that handles 'use'", loading);
      if (!item.guest.empty() && item.equip.empty())
        warn_if_given(entry, "script", R"(without "equip", since it does not handle 'use')", loading);
    }
    if (item.stack > 1 && !item.state.empty())
      throw SourceError(entry.key_location(), "an item with state cannot stack");
  });
}

}  // namespace passerby::content
