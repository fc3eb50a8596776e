#include "script/instruction_set.hpp"
#include "script/library/library.hpp"
#include "script/vm/arithmetic.hpp"
#include "script/vm/call.hpp"
#include "script/vm/host.hpp"

namespace passerby::script {
namespace {

using namespace parameter;

/// With one number after it, the target takes part.
template <Order Wanted>
Outcome extreme(Host& /*host*/, Call& call) {
  std::int64_t best = call.integer(call.size() == 2 ? 0 : 1);
  for (std::size_t index = 1; index < call.size(); ++index) {
    if (arithmetic::order_of(call.integer(index), best) == Wanted) best = call.integer(index);
  }
  call.put(0, Value(best));
  return Outcome::next();
}

Outcome absolute(Host& /*host*/, Call& call) {
  std::int64_t value = call.integer(call.size() - 1);
  if (value < 0) arithmetic::multiply(value, -1);
  call.put(0, Value(value));
  return Outcome::next();
}

Outcome type_of(Host& host, Call& call) {
  const std::string_view described = describe(call.value(1).type());
  call.put(0, Value(host.make_text(described.substr(described.find(' ') + 1))));
  return Outcome::next();
}

}  // namespace

void add_arithmetic_instructions(InstructionSet& set) {
  set.begin_topic("Values and arithmetic");
  set.add({.name = "set",
           .parameters = {output("target"), input("value")},
           .summary = "Copies the value into the target.",
           .example = "set n, 7; print n",
           .op = Op::move});
  const auto arithmetic = [&](std::string_view name, Op op, std::string_view summary,
                              std::string_view example) {
    set.add({.name = name,
             .parameters = {update("target"), number("number")},
             .summary = summary,
             .example = example,
             .op = op});
  };
  arithmetic("add", Op::add, "Adds the number to the target.", "set n, 7; add n, 2; print n");
  arithmetic("sub", Op::sub, "Subtracts the number from the target.", "set n, 7; sub n, 2; print n");
  arithmetic("mul", Op::mul, "Multiplies the target by the number.", "set n, 7; mul n, 2; print n");
  arithmetic("div", Op::div, "Divides the target by the number, rounding towards zero.",
             "set n, -7; div n, 2; print n");
  arithmetic("mod", Op::mod, "Keeps the remainder of `div`, which has the target's sign.",
             "set n, -7; mod n, 2; print n");
  set.add({.name = "min",
           .parameters = {update("target"), number("number")},
           .repeated = 1,
           .summary = "Keeps the lesser of the target and one number, or else the least of several numbers.",
           .example = "set n, 120; min n, 100; print n",
           .function = extreme<less>,
           .weight = weight::slight});
  set.add(
      {.name = "max",
       .parameters = {update("target"), number("number")},
       .repeated = 1,
       .summary = "Keeps the greater of the target and one number, or else the greatest of several numbers.",
       .example = "max n, 3, 9, 4; print n",
       .function = extreme<greater>,
       .weight = weight::slight});
  set.add({.name = "abs",
           .parameters = {update("target"), optional(number("number"))},
           .summary = "Drops the sign of the number, by default the target.",
           .example = "set n, -7; abs n; print n",
           .function = absolute,
           .weight = weight::slight});
  set.add({.name = "type_of",
           .parameters = {output("type"), input("value")},
           .summary = R"(Gives "number", "string", "list", "record" or "object".)",
           .example = "type_of s, []; print s",
           .function = type_of,
           .weight = weight::light});
}

}  // namespace passerby::script
