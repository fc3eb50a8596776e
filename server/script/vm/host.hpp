#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include "base/ids.hpp"
#include "base/pinned.hpp"
#include "memory/text.hpp"
#include "script/value.hpp"
#include "script/vm/journal.hpp"

namespace passerby::script {

enum class Receiver : std::uint16_t;

/// What instructions draw on during a run. A game engine derives from it to add its world.
///
/// A run is measured twice. Its *count* is what an author reckons with: one for a statement, and a few more
/// for a long string or list. Its *weight* is the time that it takes, in units of a few additions, and is
/// what the engine shares out. Each has a limit, and that of the weight is so much higher that only a run of
/// little but the slowest instructions meets it first.
class Host : Pinned {
 public:
  /// How many times its limit of instructions a run may weigh.
  static constexpr std::int64_t heaviest_run = 30;

  Host(memory::Arena& arena, std::int64_t run_budget)
      : arena_(arena), run_budget_(run_budget), most_weight_(heaviest_run * run_budget) {}

  [[nodiscard]] Journal& journal() { return journal_; }

  /// For the machine's own steps. Past the budget is a fault.
  void count(std::size_t instructions) {
    remaining_ -= static_cast<std::int64_t>(instructions);
    if (remaining_ < 0) [[unlikely]] {
      out_of_budget();
    }
  }

  /// For work that grows with the operands or the world. It is counted, and each unit weighs 8.
  void charge(std::size_t instructions) {
    weigh(7 * instructions);
    count(instructions);
  }

  /// For work that is not counted. It never faults, so an effect may call it.
  void weigh(std::size_t units) { weight_ += static_cast<std::int64_t>(units); }

  /// For slow work that is also counted at so high a rate that the count bounds it. It adds to the run's
  /// weight, and not towards the limit of that.
  void weigh_beyond_limit(std::size_t units) { exempt_weight_ += static_cast<std::int64_t>(units); }

  /// Before a step that may be slow. It faults if the earlier ones were too heavy, so any one step is
  /// allowed.
  void take_on(std::size_t units) {
    if (weight_ > most_weight_) [[unlikely]] {
      too_heavy();
    }
    weigh(units);
  }

  /// For going once through a value, and doing a little with each part.
  void weigh(const Value& value) {
    const List::Bulk bulk = value.bulk();
    weigh(bulk.text_bytes / 32 + std::size_t{bulk.elements} * 3);
  }

  /// For one element out of order. A long list is not in the processor's cache.
  void weigh_access(const List& list) { weigh(std::min<std::size_t>(list.bulk().elements / 512, 24)); }

  /// For moving so many elements up or down.
  void charge_for_shifting(std::size_t elements) {
    charge(elements / elements_per_instruction);
    weigh(elements / 4);
  }
  /// Long strings are work too.
  void charge_for(std::string_view text) { charge(text.size() / bytes_per_instruction); }
  /// For going through all that a value holds.
  void charge_for(const Value& value) {
    const List::Bulk bulk = value.bulk();
    charge(bulk.text_bytes / bytes_per_instruction + bulk.elements / elements_per_instruction);
  }

  /// A run may weigh `least_weight` however few its instructions are.
  void set_budget(std::int64_t instructions, std::int64_t least_weight) {
    run_budget_ = instructions;
    most_weight_ = std::max(heaviest_run * instructions, least_weight);
  }

  void refill_budget() {
    remaining_ = run_budget_;
    weight_ = exempt_weight_ = 0;
  }

  [[nodiscard]] std::int64_t budget_left() const { return remaining_; }
  void set_budget_left(std::int64_t instructions) { remaining_ = instructions; }
  /// The whole weight of the run so far.
  [[nodiscard]] std::int64_t budget_spent() const {
    return run_budget_ - remaining_ + weight_ + exempt_weight_;
  }

  /// Faults if it is too long, or the zone has no memory for it.
  [[nodiscard]] memory::Text make_text(std::string_view characters) {
    return make_text(PhraseView{characters});
  }
  [[nodiscard]] memory::Text make_text(PhraseView phrase);

  /// A string as it is, and any other value as `print` would show it.
  [[nodiscard]] memory::Text as_text(const Value& value);

  /// The literal must be within the language's limits.
  [[nodiscard]] Value make_value(const Literal& literal, Author author = Author::stranger);
  /// Makes a list ready to be changed, and to take so many more elements.
  List& prepare(List& list, std::size_t more);
  [[nodiscard]] List make_list(std::size_t capacity);

  [[nodiscard]] memory::Arena& arena() const { return arena_; }
  [[noreturn]] static void out_of_memory();

  static constexpr std::size_t elements_per_instruction = 16;

  /// That of the built-in, the property or the scope that is being called.
  Receiver receiver{};

 private:
  static constexpr std::size_t bytes_per_instruction = 128;

  [[noreturn]] void out_of_budget() const;
  [[noreturn]] void too_heavy() const;

  memory::Arena& arena_;
  Journal journal_;
  std::int64_t run_budget_;
  std::int64_t most_weight_;
  std::int64_t remaining_ = 0;
  std::int64_t weight_ = 0;
  std::int64_t exempt_weight_ = 0;
};

}  // namespace passerby::script
