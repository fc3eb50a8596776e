#pragma once

#include <deque>
#include <map>
#include <span>

#include "protocol/records.hpp"
#include "store/sql/database.hpp"

namespace passerby::store::rows {

/// Items on the move within the store, with their ledger lines and the letters that they end in. Nothing is
/// written before `dispatch`.
class Consignment {
 public:
  struct Goods {
    std::vector<records::Stack> stacks;
    /// Their holder in the ledger; empty if they are new.
    std::string from;
    std::string cause;
  };

  explicit Consignment(std::int64_t unix_ms) : unix_ms_(unix_ms) {}

  /// To a holder, or with none, out of the world.
  void hand_over(const Goods& goods, const std::string& holder);
  void begin_letter(records::Letter letter) { letters_.push_back(std::move(letter)); }
  /// In the last letter that was begun.
  void enclose(const Goods& goods);
  void send_to_bag(const Goods& goods, std::uint64_t character);
  /// By letter, each to who put it in.
  void return_items_of(const std::string& table, const records::Row& row);

  void dispatch(sql::Database& database, const std::string& owner);

 private:
  void pack(const Goods& goods, records::Letter& letter);

  std::int64_t unix_ms_;
  records::Commit lines_;
  std::vector<records::Letter> letters_;
  /// By character.
  std::map<std::uint64_t, records::Letter> parcels_;
  std::map<std::uint64_t, records::Letter> returns_;
};

/// False if the row can hold no more.
[[nodiscard]] bool deposit(records::Row& row, const records::Transfer& transfer);
/// Nothing if the row has fewer, and then it is spoilt.
std::optional<std::vector<records::Stack>> withdraw(records::Row& row, const records::Transfer& transfer);

}  // namespace passerby::store::rows
