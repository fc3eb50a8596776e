#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "content/definitions/arbitrage.hpp"
#include "content/definitions/definitions.hpp"
#include "content/definitions/table.hpp"
#include "sim/definitions/category.hpp"

namespace passerby::content {
namespace {

namespace category = sim::category;

/// One line of a shop's price lists.
struct Listing {
  const world::ShopDefinition* shop;
  std::string item;
  std::uint32_t price;
  /// The shop pays the price, where otherwise it asks it.
  bool is_bid;
  Location location;

  [[nodiscard]] const std::string& given() const { return is_bid ? item : shop->currency; }
  [[nodiscard]] const std::string& received() const { return is_bid ? shop->currency : item; }
};

void read_shop_field(const JsonNode& field, world::ShopDefinition& shop, std::vector<Listing>& listings,
                     Loading& loading) {
  if (field.key() == "name") {
    shop.name = field.text();
  } else if (field.key() == "currency") {
    shop.currency = field.text();
  } else if (field.key() == "sells" || field.key() == "buys") {
    for (const JsonNode& price : field.members()) {
      loading.diagnostics.attempt([&] {
        loading.require(category::item, price.key(), price.key_location());
        const bool is_bid = field.key() == "buys";
        const auto amount = static_cast<std::uint32_t>(price.integer(1, UINT32_MAX));
        (is_bid ? shop.buys : shop.sells)[price.key()] = amount;
        listings.push_back({&shop, price.key(), amount, is_bid, price.location()});
      });
    }
  } else {
    field.unknown_key({"name", "currency", "sells", "buys"});
  }
}

/// It stands at the highest price that a shop pays, as the likeliest mistake.
Diagnostic warning_of(ExchangeLoop loop, const std::vector<Listing>& listings) {
  constexpr std::size_t most_steps_shown = 12;
  const auto paid = [&](std::size_t index) { return listings[index].is_bid ? listings[index].price : 0; };
  std::ranges::rotate(loop, std::next(std::ranges::max_element(loop, {}, paid)));
  const Listing& last = listings[loop.back()];
  std::string goods = last.received();
  std::vector<std::string> steps;
  for (const std::size_t index : loop | std::views::take(most_steps_shown)) {
    const Listing& step = listings[index];
    goods += " → " + step.received();
    steps.push_back(fmt::format("{}: {} '{}' for {} {} at the shop '{}'", step.location.to_string(),
                                step.is_bid ? "sell" : "buy", step.item, step.price, step.shop->currency,
                                step.shop->key));
  }
  if (loop.size() > most_steps_shown) goods += fmt::format(" → … ({} trades in all)", loop.size());
  return {last.location,
          fmt::format("this shop buys '{}' for {}, so players can make endless {} by trading {}", last.item,
                      last.price, last.received(), goods),
          Severity::warning, std::move(steps)};
}

void warn_of_free_money(const std::vector<Listing>& listings, Diagnostics& diagnostics) {
  constexpr std::size_t most_loops = 100;
  std::map<std::string_view, std::size_t> goods;
  const auto number = [&](std::string_view key) {
    return goods.try_emplace(key, goods.size()).first->second;
  };
  std::vector<Exchange> exchanges;
  exchanges.reserve(listings.size());
  for (const Listing& each : listings)
    exchanges.push_back({number(each.given()), each.is_bid ? 1 : each.price, number(each.received()),
                         each.is_bid ? each.price : 1});
  for (ExchangeLoop& loop : gaining_loops(goods.size(), exchanges, most_loops))
    diagnostics.add(warning_of(std::move(loop), listings));
}

}  // namespace

void load_shops(const std::string& path, Loading& loading) {
  std::vector<Listing> listings;
  load_table(path, category::shop, loading, [&](const JsonNode& entry, const auto& read_fields) {
    world::ShopDefinition& shop =
        loading.content.shops[entry.key()] = {.key = entry.key(), .name = entry.key()};
    read_fields([&](const JsonNode& field) { read_shop_field(field, shop, listings, loading); });
    loading.require(category::item, shop.currency, entry.member("currency").value_or(entry).location());
  });
  warn_of_free_money(listings, loading.diagnostics);
}

}  // namespace passerby::content
