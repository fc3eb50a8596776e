#pragma once

#include <ranges>
#include <utility>
#include <vector>

#include "base/action.hpp"

namespace passerby::script {

/// Makes a run atomic. A write happens at once and leaves a way back; an outward effect waits.
/// The run's instruction budget bounds both lists.
class Journal {
 public:
  template <class Closure>
  void on_undo(Closure closure) {
    reversals_.emplace_back(std::move(closure));
  }

  template <class Closure>
  void on_commit(Closure closure) {
    effects_.emplace_back(std::move(closure));
  }

  /// Sets a field that outlives the run.
  template <class Field>
  void assign(Field& field, Field value) {
    on_undo([&field, old = std::exchange(field, std::move(value))] { field = old; });
  }

  void commit() {
    if (effects_.empty() && reversals_.empty()) return;
    for (Action& effect : effects_) effect();
    clear();
  }

  void undo() {
    for (Action& reversal : reversals_ | std::views::reverse) reversal();
    clear();
  }

 private:
  void clear() {
    reversals_.clear();
    effects_.clear();
  }

  std::vector<Action> reversals_;
  std::vector<Action> effects_;
};

}  // namespace passerby::script
