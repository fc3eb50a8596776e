#include <fmt/core.h>

#include "content/definitions/definitions.hpp"
#include "content/definitions/table.hpp"
#include "sim/scripting/language.hpp"

namespace passerby::content {
namespace {

namespace category = sim::category;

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

}  // namespace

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

}  // namespace passerby::content
