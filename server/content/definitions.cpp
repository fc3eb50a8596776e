#include "content/definitions.hpp"

#include <fmt/core.h>

#include "content/behaviours.hpp"
#include "content/json_file.hpp"
#include "sim/scripting/language.hpp"
#include "world/object_head.hpp"

namespace passerby::content {
namespace {

namespace category = sim::category;

/// Reads a file of the form `{"key": {"field": …}}`. `read_entry` is given each entry, and a function that
/// reads its fields with a reader of its own. A wrong field leaves the rest of its entry standing.
template <class ReadEntry>
void load_table(const std::string& path, std::string_view kind, Loading& loading,
                const ReadEntry& read_entry) {
  Diagnostics& diagnostics = loading.diagnostics;
  const bool is_readable = diagnostics.attempt([&] {
    const std::unique_ptr<JsonFile> file = JsonFile::read_if_present(path, loading.encoding);
    if (!file) return;
    for (const JsonNode& entry : file->root().members()) {
      const auto read_fields = [&](const auto& read_field) {
        if (entry.key().empty() || entry.key().size() > world::longest_name_bytes)
          throw SourceError(entry.key_location(),
                            fmt::format("a key has from 1 to {} bytes", world::longest_name_bytes));
        for (const JsonNode& field : entry.members()) diagnostics.attempt([&] { read_field(field); });
      };
      diagnostics.attempt([&] { read_entry(entry, read_fields); });
    }
  });
  if (!is_readable) loading.unreadable.insert(kind);
}

std::string name_in(const JsonNode& field) {
  std::string name = field.text();
  if (name.size() > world::longest_name_bytes)
    field.must_be(fmt::format("{} bytes at most", world::longest_name_bytes));
  return name;
}

world::Speed speed_in(const JsonNode& field) {
  return {static_cast<std::int32_t>(field.integer(1, world::Speed::most_percent))};
}

void require_script_for(const JsonNode& entry, const JsonNode& parameters) {
  if (!entry.member("script") && !entry.member("use"))
    throw SourceError(parameters.key_location(), R"("params" needs a "script")");
}

void read_item_script(const JsonNode& entry, const JsonNode& field, Loading& loading) {
  if (entry.member("script") && entry.member("use"))
    throw SourceError(entry.key_location(), R"(an item has a "script" or a "use", and not both)");
  loading.of_players.insert(loading.use_script(field.text(), field.location()));
  const sim::Behaviour behaviour = behaviour_of(field, entry.member("params"), loading);
  const script::Program& program = loading.content.program(behaviour.program);
  if (program.code.empty()) return;
  if (!program.main && program.handler("use") == nullptr && program.handler("equip") == nullptr &&
      program.handler("unequip") == nullptr)
    field.must_be("a script that has a main fiber, or handles 'use', 'equip' or 'unequip'");
  if (!program.self_slots.empty())
    field.must_be("a script without self. variables, since its self is the player");
  loading.content.item_behaviours[entry.key()] = behaviour;
}

void read_item_field(const JsonNode& entry, const JsonNode& field, world::ItemDefinition& item,
                     Loading& loading) {
  if (field.key() == "name") {
    item.name = name_in(field);
  } else if (field.key() == "stack") {
    item.stack = static_cast<std::uint32_t>(field.integer(1, UINT32_MAX));
  } else if (field.key() == "equip") {
    item.equip = field.text();
  } else if (field.key() == "script" || field.key() == "use") {
    read_item_script(entry, field, loading);
  } else if (field.key() == "params") {
    require_script_for(entry, field);
  } else if (field.key() == "state") {
    for (const JsonNode& each : field.members())
      item.state[each.key()] = static_cast<std::int32_t>(each.integer(INT32_MIN, INT32_MAX));
  } else {
    field.unknown_key({"name", "stack", "equip", "script", "use", "params", "state"});
  }
}

/// What a shop pays for an item.
struct Bid {
  const world::ShopDefinition* shop;
  std::string item;
  Location location;
};

void read_shop_field(const JsonNode& field, world::ShopDefinition& shop, std::vector<Bid>& bids,
                     Loading& loading) {
  if (field.key() == "name") {
    shop.name = field.text();
  } else if (field.key() == "currency") {
    shop.currency = field.text();
  } else if (field.key() == "sells" || field.key() == "buys") {
    for (const JsonNode& price : field.members()) {
      loading.diagnostics.attempt([&] {
        loading.require(category::item, price.key(), price.key_location());
        (field.key() == "sells" ? shop.sells : shop.buys)[price.key()] =
            static_cast<std::uint32_t>(price.integer(1, UINT32_MAX));
        if (field.key() == "buys") bids.push_back({&shop, price.key(), price.location()});
      });
    }
  } else {
    field.unknown_key({"name", "currency", "sells", "buys"});
  }
}

void warn_of_free_money(const std::vector<Bid>& bids, Loading& loading) {
  // By currency and item.
  std::map<std::pair<std::string_view, std::string_view>, std::pair<std::uint32_t, std::string_view>>
      cheapest;
  for (const auto& [key, shop] : loading.content.shops) {
    for (const auto& [item, price] : shop.sells) {
      auto& best = cheapest.try_emplace({shop.currency, item}, price, key).first->second;
      best = std::min(best, {price, key});
    }
  }
  for (const Bid& bid : bids) {
    const auto offer = cheapest.find({bid.shop->currency, bid.item});
    const std::uint32_t paid = bid.shop->buys.at(bid.item);
    if (offer == cheapest.end() || paid <= offer->second.first) continue;
    loading.diagnostics.warning(
        bid.location,
        fmt::format("this shop buys '{}' for {}, more than the {} that the shop '{}' sells it for, so "
                    "players can make endless {}",
                    bid.item, paid, offer->second.first, offer->second.second, bid.shop->currency));
  }
}

void read_kind_field(const JsonNode& entry, const JsonNode& field, sim::NpcKind& kind, Loading& loading) {
  if (field.key() == "name") {
    kind.name = name_in(field);
  } else if (field.key() == "hp") {
    kind.hp = field.integer(1, INT64_MAX);
  } else if (field.key() == "speed") {
    kind.speed = speed_in(field);
  } else if (field.key() == "script") {
    kind.behaviour = behaviour_of(field, entry.member("params"), loading);
  } else if (field.key() == "params") {
    require_script_for(entry, field);
  } else {
    field.unknown_key({"name", "hp", "speed", "script", "params"});
  }
}

void read_personality_field(const JsonNode& field, world::Personality& personality) {
  if (field.key() == "weight") {
    personality.weight = field.integer(1, INT32_MAX);
  } else if (field.key() == "hp") {
    personality.hp = field.integer(1, INT64_MAX);
  } else if (field.key() == "speed") {
    personality.speed = speed_in(field);
  } else {
    field.unknown_key({"weight", "hp", "speed"});
  }
}

}  // namespace

void load_items(const std::string& path, Loading& loading) {
  load_table(path, category::item, loading, [&](const JsonNode& entry, const auto& read_fields) {
    world::ItemDefinition& item =
        loading.content.items[entry.key()] = {.key = entry.key(), .name = entry.key()};
    read_fields([&](const JsonNode& field) { read_item_field(entry, field, item, loading); });
    if (item.stack > 1 && !item.state.empty())
      throw SourceError(entry.key_location(), "an item with state cannot stack");
  });
}

void load_shops(const std::string& path, Loading& loading) {
  std::vector<Bid> bids;
  load_table(path, category::shop, loading, [&](const JsonNode& entry, const auto& read_fields) {
    world::ShopDefinition& shop =
        loading.content.shops[entry.key()] = {.key = entry.key(), .name = entry.key()};
    read_fields([&](const JsonNode& field) { read_shop_field(field, shop, bids, loading); });
    loading.require(category::item, shop.currency, entry.member("currency").value_or(entry).location());
  });
  warn_of_free_money(bids, loading);
}

void load_npc_kinds(const std::string& path, Loading& loading) {
  load_table(path, category::kind, loading, [&](const JsonNode& entry, const auto& read_fields) {
    sim::NpcKind& kind = loading.content.npc_kinds[entry.key()] = {.name = entry.key()};
    read_fields([&](const JsonNode& field) { read_kind_field(entry, field, kind, loading); });
  });
}

void load_personalities(const std::string& path, Loading& loading) {
  std::vector<world::Personality> table;
  load_table(path, "personality", loading, [&](const JsonNode& entry, const auto& read_fields) {
    world::Personality& personality = table.emplace_back(world::Personality{.name = entry.key()});
    read_fields([&](const JsonNode& field) { read_personality_field(field, personality); });
  });
  if (!table.empty()) loading.content.personalities = std::move(table);
}

}  // namespace passerby::content
