#pragma once

#include <map>
#include <string>
#include <utility>

#include "protocol/records.hpp"
#include "store/ledger/books.hpp"
#include "store/sqlite/database.hpp"

namespace passerby::store {

/// Adds up holdings and ledger lines into `Books`. The sums are in a temporary database, so that a world of
/// any size takes the same memory. Its members throw `StoreError`.
class Tally {
 public:
  Tally();

  void add_held(const std::string& holder, const records::Stack& stack);
  /// A holder that is empty is nobody.
  void add_by_ledger(std::string holder, std::string item, std::int64_t count);
  [[nodiscard]] Books finish() &&;

 private:
  struct Counts {
    std::int64_t held = 0;
    std::int64_t by_ledger = 0;
  };

  Counts& counts_of(std::string holder, std::string item);
  void spill();

  sqlite::Database scratch_{""};
  /// By holder and item: what has yet to be added to the database.
  std::map<std::pair<std::string, std::string>, Counts> recent_;
  Books books_;
};

}  // namespace passerby::store
