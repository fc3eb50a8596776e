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

  /// After all those of `on_commit`, and in order among themselves.
  template <class Closure>
  void on_commit_last(Closure closure) {
    last_effects_.emplace_back(std::move(closure));
  }

  /// Sets a field that outlives the run.
  template <class Field>
  void assign(Field& field, Field value) {
    on_undo([&field, old = std::exchange(field, std::move(value))] { field = old; });
  }

  /// Counts the commits that had anything to carry out.
  [[nodiscard]] std::uint64_t runs_with_effects() const { return runs_with_effects_; }

  void commit() {
    if (effects_.empty() && reversals_.empty() && last_effects_.empty()) return;
    runs_with_effects_ += effects_.empty() ? 0 : 1;
    for (Action& effect : effects_) effect();
    for (Action& effect : last_effects_) effect();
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
    last_effects_.clear();
  }

  std::vector<Action> reversals_;
  std::vector<Action> effects_;
  std::vector<Action> last_effects_;
  std::uint64_t runs_with_effects_ = 0;
};

}  // namespace passerby::script
