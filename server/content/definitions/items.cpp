#include <fmt/core.h>

#include "content/behaviours.hpp"
#include "content/definitions/definitions.hpp"
#include "content/definitions/fields.hpp"
#include "content/definitions/table.hpp"
#include "sim/definitions/category.hpp"

namespace passerby::content {
namespace {

void require_number_of_state(const JsonNode& entry, const std::string& name, const Location& where) {
  const std::optional<JsonNode> state = entry.member("state");
  const std::optional<JsonNode> field = state ? state->member(name) : std::nullopt;
  if (!field) throw SourceError(where, R"(this is not a field of the item's "state")");
  if (field->value().is_string())
    throw SourceError(where, "that field of the item's state holds text, and not a number");
}

void read_state(const JsonNode& field, world::ItemDefinition& item) {
  for (const JsonNode& each : field.members()) {
    if (each.value().is_string()) {
      item.texts[each.key()] = text_of_state(each, each.text());
    } else {
      item.state[each.key()] = static_cast<std::int32_t>(each.integer(INT32_MIN, INT32_MAX));
    }
  }
}

/// False if it is none of those that tell one such item from another, or that only describe it.
bool read_trait(const JsonNode& entry, const JsonNode& field, world::ItemDefinition& item, Loading& loading) {
  if (field.key() == "state") {
    read_state(field, item);
  } else if (field.key() == "charges" || field.key() == "wear") {
    require_number_of_state(entry, field.text(), field.location());
    (field.key() == "wear" ? item.wear : item.charges) = field.text();
  } else if (field.key() == "bind") {
    item.binding =
        static_cast<world::ItemDefinition::Binding>(choice_in(field, {"never", "pickup", "equip"}));
  } else if (field.key() == "description") {
    item.description = field.text();
  } else if (field.key() == "fields") {
    const script::Literal own = literal_in(field);
    if (own.fields() == nullptr) field.must_be(R"(an object, such as {"rarity": "epic"})");
    if (const std::string excess = own.excess(); !excess.empty()) throw SourceError(field.location(), excess);
    loading.content.item_fields[item.key] = *own.fields();
  } else {
    return false;
  }
  return true;
}

void read_state_modifiers(const JsonNode& entry, const JsonNode& field, world::ItemDefinition& item,
                          Loading& loading) {
  for (const JsonNode& each : field.members()) {
    require_number_of_state(entry, each.key(), each.key_location());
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
  } else if (field.key() == "look") {
    item.look = name_in(field);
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
    item.guest = guest_in(entry, field, sim::category::item, {"use", "equip", "unequip", ".before", ".after"},
                          loading);
  } else if (field.key() == "params") {
    require_script_for(entry, field);
  } else if (field.key() == "cooldown") {
    item.cooldown.duration = cooldown_in(field, loading);
    if (item.cooldown.name.empty()) item.cooldown.name = item.key;
  } else if (field.key() == "group") {
    item.cooldown.name = name_in(field);
  } else if (!read_gear_field(entry, field, item, loading) && !read_trait(entry, field, item, loading)) {
    field.unknown_key({"name", "description", "fields", "stack", "equip", "script", "use", "params", "state",
                       "charges", "wear", "bind", "cooldown", "group", "stats", "stats_per", "attack",
                       "look"});
  }
}

}  // namespace

void load_items(const std::string& path, Loading& loading) {
  load_table(path, sim::category::item, loading, [&](const JsonNode& entry, const auto& read_fields) {
    world::ItemDefinition& item =
        loading.content.items[entry.key()] = {.key = entry.key(), .name = entry.key()};
    read_fields([&](const JsonNode& field) { read_field(entry, field, item, loading); });
    if (!may_handle(entry, "use", loading)) {
      for (const char* field : {"cooldown", "group", "charges"})
        warn_if_given(entry, field, "without a script that handles 'use'", loading);
      if (!item.guest.empty() && item.equip.empty() && !may_handle(entry, ".before", loading) &&
          !may_handle(entry, ".after", loading))
        warn_if_given(entry, "script", R"(without "equip", since it does not handle 'use')", loading);
    }
    if (item.stack > 1 && !(item.state.empty() && item.texts.empty()))
      throw SourceError(entry.key_location(), "an item with state cannot stack");
    if (item.binding == world::ItemDefinition::Binding::on_equip && (item.stack > 1 || item.equip.empty()))
      throw SourceError(entry.key_location(),
                        R"(an item that binds when it is put on needs "equip", and cannot stack)");
  });
}

}  // namespace passerby::content
