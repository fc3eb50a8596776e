#pragma once

#include <array>
#include "script/quick_code.hpp"
#include "script/vm/arithmetic.hpp"
#include "script/vm/fiber.hpp"

namespace passerby::script {

/// Runs a fiber's `QuickCode` for as long as nothing unusual happens. It never faults: it stops before a step
/// that has no quick form, meets another type than a number or would overflow, and when the budget is nearly
/// spent. The machine then takes that step, so there is one place that says what goes wrong.
class QuickRun {
 public:
  /// Returns what is left of the budget.
  static std::int64_t run(const QuickCode& code, Fiber& fiber, std::int64_t budget) {
    // In the order of `QuickOp`. Each step ends in a jump of its own to the next, which a switch would not
    // give.
    static const std::array steps{&&none,           &&set, &&set_variable, &&add,    &&add_variable,
                                  &&sub_variable,   &&mul, &&mul_variable, &&branch, &&branch_variable,
                                  &&add_and_branch, &&jump};
    if (budget < code.longest_stretch) return budget;
    // With a stretch held back, only a jump need look at the budget.
    QuickRun run(code, fiber, budget - code.longest_stretch);
    // clang-format off
    for (bool goes_on = true; goes_on;) {
      goto* steps[static_cast<std::size_t>(run.step_->op)];
      none:            break;
      set:             goes_on = run.set(run.b());                               continue;
      set_variable:    goes_on = run.has_b() && run.set(run.variable_b());       continue;
      add:             goes_on = run.add(run.b());                               continue;
      add_variable:    goes_on = run.has_b() && run.add(run.variable_b());       continue;
      sub_variable:    goes_on = run.has_b() && run.subtract(run.variable_b());  continue;
      mul:             goes_on = run.multiply(run.b());                          continue;
      mul_variable:    goes_on = run.has_b() && run.multiply(run.variable_b());  continue;
      branch:          goes_on = run.has_a() && run.branch(run.a().integer());   continue;
      branch_variable: goes_on = run.has_a() && run.has_b() && run.compare();    continue;
      add_and_branch:  goes_on = run.add(run.b()) && run.branch(run.result_);    continue;
      jump:            goes_on = run.jump();
    }
    // clang-format on
    fiber.next = static_cast<Address>(run.step_ - code.steps.data());
    if (run.has_compared_) fiber.comparison = arithmetic::order_of(run.left_, run.right_);
    return (run.horizon_ - address_of(run.step_)) / step_bytes + code.longest_stretch;
  }

 private:
  static constexpr std::int64_t step_bytes = sizeof(QuickStep);

  QuickRun(const QuickCode& code, const Fiber& fiber, std::int64_t budget)
      : step_(&code.steps[fiber.next]),
        variables_(fiber.variables.begin()),
        horizon_(address_of(step_) + budget * step_bytes) {}

  static std::int64_t address_of(const QuickStep* step) { return reinterpret_cast<std::intptr_t>(step); }

  [[nodiscard]] Value& variable(std::int64_t offset) const {
    return *reinterpret_cast<Value*>(reinterpret_cast<std::byte*>(variables_) + offset);
  }
  [[nodiscard]] Value& a() const { return variable(step_->a); }
  [[nodiscard]] bool has_a() const { return a().type() == Type::integer; }
  [[nodiscard]] std::int64_t b() const { return step_->b; }
  [[nodiscard]] bool has_b() const { return variable(b()).type() == Type::integer; }
  [[nodiscard]] std::int64_t variable_b() const { return variable(b()).integer(); }

  bool set(std::int64_t operand) {
    result_ = operand;
    return has_a() && store();
  }
  bool add(std::int64_t operand) {
    return has_a() && !__builtin_add_overflow(a().integer(), operand, &result_) && store();
  }
  bool subtract(std::int64_t operand) {
    return has_a() && !__builtin_sub_overflow(a().integer(), operand, &result_) && store();
  }
  bool multiply(std::int64_t operand) {
    return has_a() && !__builtin_mul_overflow(a().integer(), operand, &result_) && store();
  }
  bool store() {
    a().integer() = result_;
    return go_on();
  }

  bool branch(std::int64_t number) {
    note_comparison(number, b());
    return static_cast<std::uint64_t>(number) - step_->first <= step_->more ? jump() : go_on();
  }
  bool compare() {
    note_comparison(a().integer(), variable_b());
    return (arithmetic::order_of(left_, right_) & step_->orders) != 0 ? jump() : go_on();
  }
  /// Only the last one's order is ever needed.
  void note_comparison(std::int64_t left, std::int64_t right) {
    left_ = left;
    right_ = right;
    has_compared_ = true;
  }

  bool go_on() {
    ++step_;
    return true;
  }
  bool jump() {
    // A loop takes the same jump again and again. Its next turn can start before the step has been read.
    if (step_ != last_jump_) [[unlikely]] {
      asm("");  // Keeps this a branch, which is predicted. A conditional move would wait.
      last_jump_ = step_;
      last_target_ =
          reinterpret_cast<const QuickStep*>(reinterpret_cast<const std::byte*>(step_) + step_->leap);
    }
    horizon_ += step_->leap - step_bytes;
    step_ = last_target_;
    return address_of(step_) <= horizon_;
  }

  const QuickStep* step_;
  const QuickStep* last_jump_ = nullptr;
  const QuickStep* last_target_ = nullptr;
  Value* variables_;
  /// The address at which the budget would be spent if no jump were taken. So only a jump need count.
  std::int64_t horizon_;
  std::int64_t result_ = 0;
  std::int64_t left_ = 0;
  std::int64_t right_ = 0;
  bool has_compared_ = false;
};

}  // namespace passerby::script
