#include "script/quick_code.hpp"

#include <algorithm>

#include "script/program.hpp"
#include "script/value.hpp"

namespace passerby::script {

namespace {

/// Picks the form that suits the second operand.
QuickStep with_operands(const Program& program, const Instruction& step, QuickOp on_number,
                        QuickOp on_variable) {
  if (step.a.bank != Bank::fiber || step.a.index * sizeof(Value) > UINT16_MAX) return {};
  QuickStep quick{.op = on_variable,
                  .orders = static_cast<std::uint8_t>(step.detail),
                  .a = static_cast<std::uint16_t>(step.a.index * sizeof(Value)),
                  .b = static_cast<std::int64_t>(step.b.index * sizeof(Value))};
  if (step.b.bank == Bank::fiber) return quick;
  const std::int64_t* number =
      step.b.bank == Bank::constant ? program.constants[step.b.index].integer() : nullptr;
  if (number == nullptr) return {};
  quick.op = on_number;
  quick.b = *number;
  return quick;
}

/// The few branches that are never taken have no range, and so no quick form.
QuickStep with_range(QuickStep branch) {
  const bool if_less = (branch.orders & less) != 0 && branch.b > INT64_MIN;
  const bool if_greater = (branch.orders & greater) != 0 && branch.b < INT64_MAX;
  const bool if_equal = (branch.orders & equal) != 0;
  if (if_less == if_greater && if_less == if_equal) return {};
  const auto b = static_cast<std::uint64_t>(branch.b);
  const std::uint64_t from_b = if_equal ? b : b + 1;
  const std::uint64_t up_to_b = if_equal ? b : b - 1;
  branch.first = if_less && !if_greater ? static_cast<std::uint64_t>(INT64_MIN) : from_b;
  branch.more = (if_greater && !if_less ? std::uint64_t{INT64_MAX} : up_to_b) - branch.first;
  return branch;
}

QuickStep quick_form_of(const Program& program, const Instruction& step) {
  if (step.cost != 1) return {};
  switch (step.op) {
    case Op::move: return with_operands(program, step, QuickOp::set, QuickOp::set_variable);
    case Op::add: return with_operands(program, step, QuickOp::add, QuickOp::add_variable);
    case Op::sub: {
      QuickStep quick = with_operands(program, step, QuickOp::add, QuickOp::sub_variable);
      return quick.op == QuickOp::add && __builtin_sub_overflow(0, quick.b, &quick.b) ? QuickStep{} : quick;
    }
    case Op::mul: return with_operands(program, step, QuickOp::mul, QuickOp::mul_variable);
    case Op::branch_on: {
      const QuickStep quick = with_operands(program, step, QuickOp::branch, QuickOp::branch_variable);
      return quick.op == QuickOp::branch ? with_range(quick) : quick;
    }
    case Op::jump: return {.op = QuickOp::jump};
    default: return {};
  }
}

}  // namespace

QuickCode quicken(const Program& program) {
  QuickCode code;
  std::int64_t stretch = 0;
  for (const Instruction& step : program.code) {
    QuickStep quick = quick_form_of(program, step);
    if (step.target != no_address)
      quick.leap = static_cast<std::int32_t>((step.target - code.steps.size()) * sizeof(QuickStep));
    if (quick.op == QuickOp::branch && stretch > 0 && code.steps.back().op == QuickOp::add &&
        code.steps.back().a == quick.a)
      code.steps.back().op = QuickOp::add_and_branch;
    code.steps.push_back(quick);
    stretch = quick.op == QuickOp::none ? 0 : stretch + 1;
    code.longest_stretch = std::max(code.longest_stretch, stretch);
  }
  return code;
}

}  // namespace passerby::script
