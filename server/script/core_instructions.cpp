#include "script/core_instructions.hpp"

#include "script/instruction_set.hpp"

namespace passerby::script {
namespace {

using namespace parameter;

void add_arithmetic(InstructionSet& set) {
  set.add({.name = "set",
           .parameters = {output("target"), input("value")},
           .summary = "Copies the value into the target.",
           .op = Op::move});
  const auto arithmetic = [&](std::string_view name, Op op, std::string_view summary) {
    set.add({.name = name, .parameters = {update("target"), input("number")}, .summary = summary, .op = op});
  };
  arithmetic("add", Op::add, "Adds the number to the target.");
  arithmetic("sub", Op::sub, "Subtracts the number from the target.");
  arithmetic("mul", Op::mul, "Multiplies the target by the number.");
  arithmetic("div", Op::div, "Divides the target by the number, rounding towards zero.");
  arithmetic("mod", Op::mod, "Keeps the remainder of `div`, which has the target's sign.");
}

void add_conditions(InstructionSet& set) {
  set.add({.name = "compare",
           .parameters = {input("a"), input("b")},
           .summary = "Compares two values, for the conditional jumps that follow.",
           .op = Op::compare});
  const auto condition = [&](std::string_view name, int orders, std::string_view summary) {
    set.add({.name = name,
             .parameters = {input("a"), input("b"), label()},
             .summary = summary,
             .op = Op::branch_on,
             .detail = static_cast<std::uint16_t>(orders)});
  };
  condition("ifless", less, "Jumps if a < b.");
  condition("iflessequal", less | equal, "Jumps if a ≤ b.");
  condition("ifgreater", greater, "Jumps if a > b.");
  condition("ifgreaterequal", greater | equal, "Jumps if a ≥ b.");
  condition("ifequal", equal, "Jumps if a = b.");
  condition("ifnotequal", less | greater | different, "Jumps if a ≠ b.");
}

void add_flow(InstructionSet& set) {
  set.add({.name = "jump",
           .parameters = {label()},
           .diverts = true,
           .summary = "Goes on at the label.",
           .op = Op::jump});
  set.add({.name = "call",
           .parameters = {label()},
           .can_fail = true,
           .summary = "Runs from the label until `return`. Without `iffail`, a failure is passed over.",
           .op = Op::call});
  set.add({.name = "return",
           .parameters = {optional(input("success or failure"))},
           .diverts = true,
           .summary = "Goes back to the `call`, or ends the fiber. It undoes nothing.",
           .op = Op::leave});
  set.add({.name = "abort",
           .diverts = true,
           .summary = "Ends the fiber and undoes its run, with no error.",
           .op = Op::abort});
  set.add({.name = "iffail",
           .parameters = {label()},
           .summary = "Jumps if the instruction just before it failed.",
           .op = Op::branch});
}

}  // namespace

void add_core_instructions(InstructionSet& set) {
  add_arithmetic(set);
  add_conditions(set);
  add_flow(set);
}

}  // namespace passerby::script
