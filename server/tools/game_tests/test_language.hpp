#pragma once

#include <string>

#include "script/fault.hpp"
#include "script/instruction_set.hpp"
#include "sim/core/core.hpp"
#include "tools/game_tests/stage.hpp"

namespace passerby::tools {

/// The game's own instructions that do not wait, and those that act and expect as a player.
const script::InstructionSet& test_language();

void add_actions(script::InstructionSet& set);
void add_expectations(script::InstructionSet& set);
void add_panel_actions(script::InstructionSet& set);
void add_outside_instructions(script::InstructionSet& set);

/// Adds instructions under one heading of the manual.
class TestTopic {
 public:
  enum class Time : bool { stands, passes };

  TestTopic(script::InstructionSet& set, std::string_view heading, Time time) : set_(set), time_(time) {
    set.begin_topic(heading);
  }

  void operator()(std::string_view name, std::vector<script::Parameter> parameters,
                  script::BuiltinFunction function, std::string_view summary, std::string_view example,
                  std::size_t repeated = 0) const {
    set_.add({.name = name,
              .parameters = std::move(parameters),
              .repeated = repeated,
              .waits = time_ == Time::passes,
              .summary = summary,
              .example = example,
              .function = function});
  }

 private:
  script::InstructionSet& set_;
  Time time_;
};

/// Hosts one run of a test's fiber, in the zone where its player is.
class TestRun : public sim::Run {
 public:
  TestRun(sim::Core& its_core, Stage& its_stage)
      : Run(its_core.zone, its_core.population, its_core.audience, its_core.faults, its_core.systems),
        core(its_core),
        stage(its_stage) {}

  /// What an instruction returns while what it needs has not happened. The statement is tried again in the
  /// next tick, and after ten virtual seconds it faults with the complaint.
  script::Outcome keep_waiting(const std::string& complaint);

  /// What one returns that sends a command as the player.
  script::Outcome act(const script::Call& call, const wire::ClientMessage& command);
  /// What one returns that lets the consequences of something come about.
  script::Outcome settle();

  sim::Core& core;
  Stage& stage;
};

template <script::Outcome (*Function)(TestRun&, script::Call&)>
script::Outcome test_builtin(script::Host& host, script::Call& call) {
  auto& run = static_cast<TestRun&>(host);
  const script::Outcome outcome = Function(run, call);
  if (outcome.kind != script::Outcome::Kind::retry) run.stage.waited = {};
  return outcome;
}

}  // namespace passerby::tools
