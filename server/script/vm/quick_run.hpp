#pragma once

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
    if (budget < code.longest_stretch) return budget;
    // With a stretch held back, only a jump need look at the budget.
    QuickRun run(code, fiber, budget - code.longest_stretch);
    while (run.take_step()) {
    }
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

  [[gnu::always_inline]] bool take_step() {
    switch (step_->op) {
      case QuickOp::none: return false;
      case QuickOp::set: return set(step_->b);
      case QuickOp::set_variable: return is_number(step_->b) && set(number(step_->b));
      case QuickOp::add: return add(step_->b);
      case QuickOp::add_variable: return is_number(step_->b) && add(number(step_->b));
      case QuickOp::sub_variable: return is_number(step_->b) && subtract(number(step_->b));
      case QuickOp::mul: return multiply(step_->b);
      case QuickOp::mul_variable: return is_number(step_->b) && multiply(number(step_->b));
      case QuickOp::branch: return is_number(step_->a) && branch(number(step_->a), step_->b);
      case QuickOp::branch_variable:
        return is_number(step_->a) && is_number(step_->b) && branch(number(step_->a), number(step_->b));
      case QuickOp::add_and_branch: return add(step_->b) && branch(result_, step_->b);
      case QuickOp::jump: return jump();
    }
    __builtin_unreachable();
  }

  [[nodiscard]] bool is_number(std::int64_t variable) const {
    return variables_[variable].type() == Type::integer;
  }
  [[nodiscard]] std::int64_t& number(std::int64_t variable) const { return variables_[variable].integer(); }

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
