#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "store/store.hpp"

namespace passerby::store {

struct Audit {
  /// How many of each item are held, by anyone.
  std::map<std::string, std::int64_t> totals;
  /// Each holding that the ledger does not account for, and each single item that is in two places.
  std::vector<std::string> problems;
};

Audit audit(const Books& books);

}  // namespace passerby::store
