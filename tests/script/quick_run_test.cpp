#include <fmt/core.h>
#include <gtest/gtest.h>

#include "memory/arena.hpp"
#include "script/assembler/assembler.hpp"
#include "script/assembler/parser.hpp"
#include "script/vm/machine.hpp"
#include "support/property.hpp"
#include "tools/game_tests/coverage.hpp"

namespace passerby::script {

namespace {

using test::any_between;

template <class Choices>
std::string any_of(const Choices& choices) {
  return choices[any_between<std::size_t>(0, choices.size() - 1)];
}

/// Counting and jumping, with now and then a string, an overflow or a loop that never ends.
std::string any_script() {
  constexpr std::array variables{"a", "b", "c"};
  constexpr std::array operands{
      "a", "b", "c", "0", "1", "1", "2", "-3", "50", "9223372036854775807", "-9223372036854775808"};
  constexpr std::array changes{"set", "add", "add", "add", "sub", "mul"};
  constexpr std::array tests{"ifless", "iflessequal", "ifequal", "ifnotequal", "ifgreater", "ifgreaterequal"};
  constexpr int lines = 12;
  std::string text = ".var a; .var b; .var c\n";
  for (int line = 0; line < lines; ++line) {
    const int kind = any_between(0, 29);
    const int label = any_between(0, lines);
    text += fmt::format("l{}: ", line);
    if (kind < 18) {
      text += fmt::format("{} {}, {}\n", any_of(changes), any_of(variables), any_of(operands));
    } else if (kind < 27) {
      text += fmt::format("{} {}, {}, l{}\n", any_of(tests), any_of(variables), any_of(operands), label);
    } else if (kind < 29) {
      text += fmt::format("jump l{}\n", label);
    } else {
      text += fmt::format("set {}, \"text\"\n", any_of(variables));
    }
  }
  return text + fmt::format("l{}: return\n", lines);
}

/// All that can be told of a run afterwards.
std::string outcome_of(const InstructionSet& set, const std::shared_ptr<const Program>& program,
                       std::int64_t budget, Tracer* tracer) {
  memory::Pool pool({8});
  memory::Arena arena(pool, {8});
  Host host(arena, budget);
  Machine machine(set, host);
  machine.set_tracer(tracer);
  const ImageRef image = Image::load(program, arena);
  Fiber fiber{.image = image, .variables = image->instantiate(program->fiber_variables, arena).value()};
  const Stop stop = machine.run(fiber, {});
  std::string outcome =
      fmt::format("stop {} at {} after {}, order {}: {}", static_cast<int>(stop), fiber.next,
                  host.budget_spent(), static_cast<int>(fiber.comparison), machine.fault());
  for (const Value& value : fiber.variables) value.append_to(outcome += ' ');
  return outcome;
}

TEST(QuickRun, CannotBeToldFromTheMachineTakingEachStep) {
  const InstructionSet set;
  std::map<std::string, int> endings;
  test::for_all(
      [&] {
        const SourceFile source("any.npc", any_script());
        Diagnostics diagnostics;
        const auto program = std::make_shared<const Program>(assemble(parse(source), set, {}, diagnostics));
        RC_ASSERT(program->quick.longest_stretch > 0);
        const auto budget = any_between<std::int64_t>(1, 300);
        tools::Coverage tracer;
        const std::string outcome = outcome_of(set, program, budget, &tracer);
        RC_ASSERT(outcome_of(set, program, budget, nullptr) == outcome);
        for (const char* ending : {"stop 1", "overflow", "without waiting", "expected"})
          endings[ending] += outcome.find(ending) == std::string::npos ? 0 : 1;
      },
      2000);
  for (const auto& [ending, count] : endings) EXPECT_GT(count, 20) << ending;
}

}  // namespace

}  // namespace passerby::script
