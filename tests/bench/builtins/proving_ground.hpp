#pragma once

#include <vector>

#include "bench/builtins/cases.hpp"
#include "bench/meter.hpp"
#include "memory/pool.hpp"
#include "sim/definitions/content.hpp"

namespace passerby::bench {

/// A game with a script for each case, in the town that the manual's examples assume. A crowd of NPCs runs
/// the case among a crowd of players, on a map that one wall cuts in two. The budget for a tick sets all the
/// sizes.
class ProvingGround {
 public:
  ProvingGround(std::int64_t budget, std::vector<Case> cases, std::vector<Sample> samples);

  /// How many times smaller than at the default budget things are.
  static std::size_t shrink_for(std::int64_t budget);

  [[nodiscard]] const std::vector<Case>& cases() const { return cases_; }

  struct Result {
    /// The CPU time of a tick in which the case's runs use up the budget.
    Seconds tick;
    /// Whether one run by itself ends with no fault.
    bool works;
  };

  /// In a zone of its own. A time under `of_interest` is not measured again. Throws on a wrong result.
  Result try_out(std::size_t index, Seconds of_interest = {});

 private:
  std::vector<Case> cases_;
  std::vector<Sample> samples_;
  sim::ContentRef content_;
  memory::Pool pool_;
};

}  // namespace passerby::bench
