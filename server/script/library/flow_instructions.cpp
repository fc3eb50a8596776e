#include <utility>

#include "script/instruction_set.hpp"
#include "script/library/library.hpp"
#include "script/vm/call.hpp"

namespace passerby::script {
namespace {

using namespace parameter;

Outcome jump_by_index(Host& /*host*/, Call& call) {
  const std::int64_t index = call.integer(0);
  if (index < 0 || std::cmp_greater_equal(index, call.size() - 1)) return Outcome::next();
  return Outcome::jump(call.label(1 + static_cast<std::size_t>(index)));
}

void add_conditions(InstructionSet& set) {
  set.add({.name = "compare",
           .parameters = {input("a"), input("b")},
           .summary = "Compares two values, for the conditional jumps that follow.",
           .example = "compare hp, 200; ifless yes",
           .op = Op::compare});
  const auto condition = [&](std::string_view name, int orders, std::string_view summary,
                             std::string_view example) {
    set.add({.name = name,
             .parameters = {input("a"), input("b"), label()},
             .summary = summary,
             .example = example,
             .op = Op::branch_on,
             .detail = static_cast<std::uint16_t>(orders)});
  };
  condition("ifless", less, "Jumps if a < b.", "ifless 1, 2, yes");
  condition("iflessequal", less | equal, "Jumps if a ≤ b.", "iflessequal 2, 2, yes");
  condition("ifgreater", greater, "Jumps if a > b.", R"(ifgreater "b", "a", yes)");
  condition("ifgreaterequal", greater | equal, "Jumps if a ≥ b.", "ifgreaterequal hp, 100, yes");
  condition("ifequal", equal, "Jumps if a = b.", "ifequal [1, 2], [1, 2], yes");
  condition("ifnotequal", less | greater | different, "Jumps if a ≠ b.", R"(ifnotequal 1, "1", yes)");
}

}  // namespace

void add_flow_instructions(InstructionSet& set) {
  set.begin_topic("Flow");
  add_conditions(set);
  set.add({.name = "jump",
           .parameters = {label()},
           .diverts = true,
           .summary = "Goes on at the label.",
           .example = "jump yes",
           .op = Op::jump});
  set.add(
      {.name = "switch",
       .parameters = {number("index"), label()},
       .repeated = 1,
       .summary = "Jumps to the label with that index, counted from 0. If there is none such, it goes on.",
       .example = "switch 1, no, yes",
       .function = jump_by_index,
       .weight = weight::slight});
  set.add({.name = "call",
           .parameters = {label(), optional(input("argument"))},
           .repeated = 1,
           .can_fail = true,
           .summary =
               "Runs a routine, or from a label, until `return`. Without `iffail`, a failure is passed over.",
           .example = "call twice, 21; print result; return; .routine twice, a; mul a, 2; return a",
           .op = Op::call});
  set.add({.name = "return",
           .parameters = {optional(input("success, failure or a value"))},
           .diverts = true,
           .summary =
               "Goes back to the `call`, or ends the fiber. A value goes into `result`. It undoes nothing.",
           .example = "call check; iffail no; return; check: return failure",
           .op = Op::leave});
  set.add({.name = "abort",
           .diverts = true,
           .summary = "Ends the fiber and undoes its run, with no error.",
           .example = R"(shout "Never heard"; abort)",
           .op = Op::abort});
  set.add({.name = "iffail",
           .parameters = {label()},
           .summary = "Jumps if the instruction just before it failed.",
           .example = R"(find ref, "Nobody"; iffail no)",
           .op = Op::branch});
}

}  // namespace passerby::script
