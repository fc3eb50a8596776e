#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/ids.hpp"
#include "base/pinned.hpp"
#include "memory/text.hpp"
#include "script/value.hpp"
#include "script/vm/journal.hpp"

namespace passerby::script {

/// What instructions draw on during a run. A game engine derives from it to add its world.
class Host : Pinned {
 public:
  Host(memory::Arena& arena, std::int64_t run_budget) : arena_(arena), run_budget_(run_budget) {}

  [[nodiscard]] Journal& journal() { return journal_; }

  /// Counts work against the run's budget, in instructions. Past the budget is a fault.
  void charge(std::size_t instructions) {
    remaining_ -= static_cast<std::int64_t>(instructions);
    if (remaining_ < 0) [[unlikely]] {
      out_of_budget();
    }
  }

  /// Long strings are work too.
  void charge_for(std::string_view text) { charge(text.size() / bytes_per_instruction); }
  /// For going through all that a value holds.
  void charge_for(const Value& value) {
    const List::Bulk bulk = value.bulk();
    charge(bulk.text_bytes / bytes_per_instruction + bulk.elements / elements_per_instruction);
  }

  /// Counts work that takes longer than most instructions. It shows in `budget_spent`, and never faults.
  void weigh(std::size_t instructions) { weight_ += static_cast<std::int64_t>(instructions); }

  void set_budget(std::int64_t instructions) { run_budget_ = instructions; }

  void refill_budget() {
    remaining_ = run_budget_;
    weight_ = 0;
  }

  [[nodiscard]] std::int64_t budget_left() const { return remaining_; }
  void set_budget_left(std::int64_t instructions) { remaining_ = instructions; }
  [[nodiscard]] std::int64_t budget_spent() const { return run_budget_ - remaining_ + weight_; }

  /// Faults if it is too long, or the zone has no memory for it.
  [[nodiscard]] memory::Text make_text(std::string_view characters);

  /// A string as it is, and any other value as `print` would show it.
  [[nodiscard]] memory::Text as_text(const Value& value);

  /// Makes a list ready to be changed, and to take so many more elements.
  List& prepare(List& list, std::size_t more);
  [[nodiscard]] List make_list(std::size_t capacity);

  [[nodiscard]] memory::Arena& arena() const { return arena_; }
  [[noreturn]] static void out_of_memory();

  static constexpr std::size_t elements_per_instruction = 16;

 private:
  static constexpr std::size_t bytes_per_instruction = 128;

  [[noreturn]] void out_of_budget() const;

  memory::Arena& arena_;
  Journal journal_;
  std::int64_t run_budget_;
  std::int64_t remaining_ = 0;
  std::int64_t weight_ = 0;
};

}  // namespace passerby::script
