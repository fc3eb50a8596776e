#include "store/ledger/audit.hpp"

#include <fmt/core.h>

namespace passerby::store {

Audit audit(const Books& books) {
  struct Counts {
    std::int64_t held = 0;
    std::int64_t by_ledger = 0;
  };
  Audit result;
  std::map<std::pair<std::string, std::string>, Counts> counts;
  std::map<std::uint64_t, std::string> holder_of_single;
  for (const Holding& holding : books.held) {
    result.totals[holding.item] += holding.count;
    counts[{holding.holder, holding.item}].held += holding.count;
    if (holding.item_id == 0) continue;
    if (const auto [first, is_new] = holder_of_single.emplace(holding.item_id, holding.holder); !is_new) {
      result.problems.push_back(fmt::format("{} #{} is held by both {} and {}", holding.item, holding.item_id,
                                            first->second, holding.holder));
    }
  }
  for (const Holding& holding : books.by_ledger)
    counts[{holding.holder, holding.item}].by_ledger = holding.count;
  for (const auto& [key, count] : counts) {
    if (count.held == count.by_ledger) continue;
    result.problems.push_back(fmt::format("{} holds {} {}, and the ledger says {}", key.first, count.held,
                                          key.second, count.by_ledger));
  }
  return result;
}

}  // namespace passerby::store
