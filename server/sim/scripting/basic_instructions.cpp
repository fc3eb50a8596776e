#include "sim/scripting/builtin.hpp"

namespace passerby::sim {
namespace {

using namespace script::parameter;

Outcome print(Run& run, Call& call) {
  std::string text;
  call.value(0).append_to(text);
  run.charge_for(text);
  run.weigh(Run::heavy + text.size());
  // Not through the journal: what a run printed before it faulted is what its author needs to see.
  run.zone().output.log.push_back({LogLine::Kind::print, std::move(text)});
  return Outcome::next();
}

Outcome wait(Run& run, Call& call) {
  const Tick due = run.zone().after(Run::duration(call, 0));
  // After the run's other effects, so that the signals it sent are handled before it wakes.
  run.journal().on_commit([&run, due] { run.systems.scheduler.wake_at(*run.task, due); });
  return Outcome::wait();
}

Outcome random(Run& run, Call& call) {
  const std::int64_t low = call.integer(1);
  const std::int64_t high = call.integer(2);
  if (low > high) throw Fault("the range from {} to {} is empty", low, high);
  call.put(0, Value(run.zone().random.between(low, high)));
  return Outcome::next();
}

}  // namespace

void add_basic_instructions(script::InstructionSet& set) {
  set.add({.name = "random",
           .parameters = {output("target"), input("low"), input("high")},
           .summary = "Draws a number from low to high, both included.",
           .function = builtin<random>});
  set.add({.name = "wait",
           .parameters = {input("duration")},
           .summary = "Waits for that long, rounded up to whole ticks, and for one tick at least.",
           .function = builtin<wait>});
  set.add({.name = "print",
           .parameters = {input("text")},
           .summary = "Writes to the log, even if the run is then undone.",
           .function = builtin<print>});
}

}  // namespace passerby::sim
