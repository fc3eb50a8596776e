#include "store/ledger/audit.hpp"

#include <fmt/core.h>

namespace passerby::store {

Audit audit(const Books& books) {
  Audit result{books.totals};
  for (const auto& [item, id, holder, other] : books.duplicates)
    result.problems.push_back(fmt::format("{} #{} is held by both {} and {}", item, id, holder, other));
  for (const auto& [holder, item, held, by_ledger] : books.differences)
    result.problems.push_back(
        fmt::format("{} holds {} {}, and the ledger says {}", holder, held, item, by_ledger));
  if (books.unlisted > 0) result.problems.push_back(fmt::format("and so on, {} more", books.unlisted));
  return result;
}

}  // namespace passerby::store
