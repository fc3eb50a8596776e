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
      set:             goes_on = run.set(run.b());                                    continue;
      set_variable:    goes_on = run.has_b() && run.set(run.variable_b());            continue;
      add:             goes_on = run.add(run.b());                                    continue;
      add_variable:    goes_on = run.has_b() && run.add(run.variable_b());            continue;
      sub_variable:    goes_on = run.has_b() && run.subtract(run.variable_b());       continue;
      mul:             goes_on = run.multiply(run.b());                               continue;
      mul_variable:    goes_on = run.has_b() && run.multiply(run.variable_b());       continue;
      branch:          goes_on = run.compare(run.b());                                continue;
      branch_variable: goes_on = run.has_b() && run.compare(run.variable_b());        continue;
      add_and_branch:  goes_on = run.add(run.b()) && run.branch(run.result_, run.b()); continue;
      jump:            goes_on = run.jump();
    }
    // clang-format on
    fiber.next = static_cast<Address>(run.step_ - run.steps_);
    fiber.comparison = run.comparison_;
    return run.budget_ + code.longest_stretch;
  }

 private:
  QuickRun(const QuickCode& code, const Fiber& fiber, std::int64_t budget)
      : steps_(code.steps.data()),
        step_(steps_ + fiber.next),
        variables_(fiber.variables.begin()),
        budget_(budget),
        comparison_(fiber.comparison) {}

  [[nodiscard]] bool is_number(std::int64_t variable) const {
    return variables_[variable].type() == Type::integer;
  }
  [[nodiscard]] std::int64_t& number(std::int64_t variable) const { return variables_[variable].integer(); }

  [[nodiscard]] std::int64_t b() const { return step_->b; }
  [[nodiscard]] bool has_b() const { return is_number(b()); }
  [[nodiscard]] std::int64_t variable_b() const { return number(b()); }

  bool set(std::int64_t operand) {
    result_ = operand;
    return is_number(step_->a) && store();
  }
  bool add(std::int64_t operand) {
    return is_number(step_->a) && !__builtin_add_overflow(number(step_->a), operand, &result_) && store();
  }
  bool subtract(std::int64_t operand) {
    return is_number(step_->a) && !__builtin_sub_overflow(number(step_->a), operand, &result_) && store();
  }
  bool multiply(std::int64_t operand) {
    return is_number(step_->a) && !__builtin_mul_overflow(number(step_->a), operand, &result_) && store();
  }

  bool compare(std::int64_t operand) { return is_number(step_->a) && branch(number(step_->a), operand); }

  bool store() {
    number(step_->a) = result_;
    return go_on();
  }
  bool branch(std::int64_t a, std::int64_t b) {
    comparison_ = arithmetic::order_of(a, b);
    return (comparison_ & step_->orders) != 0 ? jump() : go_on();
  }
  bool go_on() {
    ++step_;
    --budget_;
    return true;
  }
  bool jump() {
    step_ = steps_ + step_->target;
    return --budget_ >= 0;
  }

  const QuickStep* steps_;
  const QuickStep* step_;
  Value* variables_;
  std::int64_t budget_;
  std::int64_t result_ = 0;
  Order comparison_;
};

}  // namespace passerby::script
