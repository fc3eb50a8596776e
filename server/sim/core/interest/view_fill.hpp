#pragma once

#include <algorithm>
#include <bitset>
#include <cstdint>
#include <map>
#include <memory>
#include <tuple>

#include "base/ids.hpp"
#include "base/state_hash.hpp"

namespace passerby::sim {

/// Paces what enters a player's view, so that a crowd comes no faster than their connection takes it.
///
/// Entering takes credit. That comes back slowly by itself, and all at once when the connection has caught
/// up. An object that finds none is in view but **unshown**, and the client hears nothing of it until its
/// turn.
class ViewFill {
 public:
  [[nodiscard]] std::int64_t credit() const { return credit_; }
  void spend(std::size_t bytes) { credit_ -= static_cast<std::int32_t>(bytes); }
  void begin_tick() { credit_ = std::min(credit_ + credit_per_tick, most_credit); }
  void on_caught_up() { credit_ = most_credit; }

  [[nodiscard]] bool has_unshown() const { return unshown_ != nullptr; }

  [[nodiscard]] bool is_unshown(ObjectId id) const {
    if (!unshown_) return false;
    const auto block = unshown_->find(raw(id) / block_size);
    return block != unshown_->end() && block->second[raw(id) % block_size];
  }

  void put_off(ObjectId id) {
    if (!unshown_) unshown_ = std::make_unique<Blocks>();
    (*unshown_)[raw(id) / block_size].set(raw(id) % block_size);
  }

  /// For one that is unshown.
  void forget(ObjectId id) { unshown_->at(raw(id) / block_size).reset(raw(id) % block_size); }
  void forget_all() { unshown_.reset(); }

  /// Hands them to `show(id)`, oldest first, for as long as there is credit.
  template <class Show>
  void show_more(const Show& show) {
    while (unshown_ && credit_ > 0) {
      auto& [block, bits] = *unshown_->begin();
      for (std::size_t bit = 0; bit < block_size && credit_ > 0; ++bit) {
        if (bits[bit]) show(ObjectId{block * block_size + bit});
        bits.reset(bit);
      }
      if (bits.none()) unshown_->erase(unshown_->begin());
      if (unshown_->empty()) unshown_.reset();
    }
  }

  [[nodiscard]] auto state() const { return std::tie(credit_, unshown_); }

 private:
  static constexpr std::int32_t most_credit = 64 << 10;
  static constexpr std::int32_t credit_per_tick = 1 << 10;

  /// A crowd's ids are close together, so a bit for each costs far less than a list of them.
  static constexpr std::size_t block_size = 512;
  using Blocks = std::map<std::uint64_t, std::bitset<block_size>>;

  std::int32_t credit_ = most_credit;
  /// Null for nearly everyone.
  std::unique_ptr<Blocks> unshown_;
};

}  // namespace passerby::sim
