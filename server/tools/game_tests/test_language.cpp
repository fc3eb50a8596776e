#include "tools/game_tests/test_language.hpp"

#include "sim/language.hpp"

namespace passerby::tools {
namespace {

script::InstructionSet make_test_language() {
  script::InstructionSet set = sim::language();
  set.withdraw_waiting_instructions();
  set.add_event({.name = ".test",
                 .arguments = R"("what it shows")",
                 .summary = "Begins a test, which runs in a new world.",
                 .heads_section = true});
  add_actions(set);
  add_expectations(set);
  add_panel_actions(set);
  add_outside_instructions(set);
  return set;
}

}  // namespace

const script::InstructionSet& test_language() {
  static const script::InstructionSet set = make_test_language();
  return set;
}

script::Outcome TestRun::act(const script::Call& call, const wire::ClientMessage& command) {
  stage.require_no_errors();
  std::ignore = stage.player();
  stage.last_command_line = call.location().position.line;
  stage.sandbox.send(player().connection, command);
  return settle();
}

script::Outcome TestRun::settle() {
  // Long enough for a command, its commit, and a round trip to the realm.
  stage.pause = {6};
  return script::Outcome::wait();
}

script::Outcome TestRun::keep_waiting(const std::string& complaint) {
  constexpr std::chrono::seconds patience{10};
  stage.require_no_errors();
  if (stage.waited >= zone().rules.rate.covering(patience)) throw script::Fault("{}", complaint);
  ++stage.waited.count;
  stage.pause = {1};
  return script::Outcome::retry();
}

}  // namespace passerby::tools
