#pragma once

#include <cstdint>
#include <vector>

namespace passerby::script {

struct Program;

/// `a` is one of the fiber's variables. `b` is a number, or in the `_variable` forms another of them.
enum class QuickOp : std::uint8_t {
  none,
  set,
  set_variable,
  add,
  add_variable,
  sub_variable,
  mul,
  mul_variable,
  branch,
  branch_variable,
  /// An `add`, and the `branch` on its result that follows it: the end of a counting loop.
  add_and_branch,
  jump,
};

/// Distances are in bytes, which spares each step a multiplication or two.
struct QuickStep {
  QuickOp op = QuickOp::none;
  /// On which a `branch_variable` is taken.
  std::uint8_t orders = 0;
  std::uint16_t a = 0;
  /// From this step to its target.
  std::int32_t leap = 0;
  std::int64_t b = 0;
  /// A `branch` is taken if `a` is one of the numbers from `first` to `first + more`, which may wrap around.
  std::uint64_t first = 0;
  std::uint64_t more = 0;
};

/// A second form of a program's code, at the same addresses. It has only the statements that count and
/// compare with the fiber's own variables, decoded so far that each takes a few machine instructions.
struct QuickCode {
  std::vector<QuickStep> steps;
  /// The most that can be spent without taking a jump.
  std::int64_t longest_stretch = 0;
};

QuickCode quicken(const Program& program);

}  // namespace passerby::script
