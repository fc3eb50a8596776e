#include "store/ledger/filters.hpp"

#include <charconv>

namespace passerby::store {

LedgerFilter lines_of(const Identity& identity) {
  return {.holders = {records::holder::character(raw(identity.character)),
                      records::holder::bank(raw(identity.account))}};
}

LedgerFilter lines_of_item(const std::string& item) {
  const std::string_view digits = std::string_view(item).substr(item.starts_with('#') ? 1 : 0);
  std::uint64_t id = 0;
  const bool is_id = std::from_chars(digits.begin(), digits.end(), id).ptr == digits.end();
  return {.item = item, .item_id = is_id ? id : 0};
}

}  // namespace passerby::store
