#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace passerby::store {

/// What is stored, set against what the ledger says should be, at one moment. Holders are as the ledger names
/// them.
struct Books {
  static constexpr std::size_t most_listed = 1000;

  /// A single item that is in two places.
  struct Duplicate {
    std::string item;
    std::uint64_t id = 0;
    std::string holder;
    std::string other_holder;
  };

  struct Difference {
    std::string holder;
    std::string item;
    std::int64_t held = 0;
    std::int64_t by_ledger = 0;
  };

  /// How many of each item are held, by anyone.
  std::map<std::string, std::int64_t> totals;
  std::vector<Duplicate> duplicates;
  std::vector<Difference> differences;
  /// How many more there are, beyond `most_listed` of each.
  std::size_t unlisted = 0;
};

}  // namespace passerby::store
