#include "script/quick_code.hpp"

#include <algorithm>

#include "script/program.hpp"

namespace passerby::script {

namespace {

/// Picks the form that suits the second operand.
QuickStep with_operands(const Program& program, const Instruction& step, QuickOp on_number,
                        QuickOp on_variable) {
  if (step.a.bank != Bank::fiber || step.a.index > UINT16_MAX) return {};
  QuickStep quick{on_variable, static_cast<std::uint8_t>(step.detail),
                  static_cast<std::uint16_t>(step.a.index), step.target, step.b.index};
  if (step.b.bank == Bank::fiber) return quick;
  const std::int64_t* number =
      step.b.bank == Bank::constant ? program.constants[step.b.index].integer() : nullptr;
  if (number == nullptr) return {};
  quick.op = on_number;
  quick.b = *number;
  return quick;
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
    case Op::branch_on: return with_operands(program, step, QuickOp::branch, QuickOp::branch_variable);
    case Op::jump: return {.op = QuickOp::jump, .target = step.target};
    default: return {};
  }
}

}  // namespace

QuickCode quicken(const Program& program) {
  QuickCode code;
  std::int64_t stretch = 0;
  for (const Instruction& step : program.code) {
    const QuickStep quick = quick_form_of(program, step);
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
