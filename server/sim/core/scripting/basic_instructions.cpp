#include "script/limits.hpp"
#include "sim/core/log_line.hpp"
#include "sim/core/scripting/builtin.hpp"

namespace passerby::sim {
namespace {

using namespace script::parameter;

Outcome print(Run& run, Call& call) {
  std::string text;
  run.charge_for(call.value(0));
  call.value(0).append_to(text);
  if (text.size() > script::limits::text_bytes)
    throw Fault("a string may have {} bytes at most", script::limits::text_bytes);
  run.weigh(Run::heavy + text.size());
  // Not through the journal: what a run printed before it faulted is what its author needs to see.
  run.zone().output.log.push_back({LogLine::Kind::print, std::move(text)});
  return Outcome::next();
}

Outcome wait(Run& run, Call& call) {
  run.sleeps_until = run.zone().after(Run::duration(call, 0));
  return Outcome::wait();
}

Outcome random(Run& run, Call& call) {
  const std::int64_t low = call.integer(1);
  const std::int64_t high = call.integer(2);
  if (low > high) throw Fault("the range from {} to {} is empty", low, high);
  call.put(0, Value(run.zone().random.between(low, high)));
  return Outcome::next();
}

Outcome pick(Run& run, Call& call) {
  run.weigh_access(call.list(1));
  const std::span<const Value> elements = call.list(1).elements();
  if (elements.empty()) return Outcome::fail("the list is empty");
  call.put(0, elements[run.zone().random.between(0, std::ssize(elements) - 1)]);
  return Outcome::next();
}

Outcome shuffle(Run& run, Call& call) {
  run.charge(call.list(0).size() / 4);
  const std::span<Value> elements = run.prepare(call.in_place(0).list(), 0).to_rearrange();
  for (std::int64_t last = std::ssize(elements) - 1; last > 0; --last)
    std::swap(elements[last], elements[run.zone().random.between(0, last)]);
  return Outcome::next();
}

}  // namespace

void add_basic_instructions(script::InstructionSet& set) {
  set.begin_topic("Chance, time and the log");
  set.add({.name = "random",
           .parameters = {output("target"), number("low"), number("high")},
           .unwatched = Unwatched::is_harmless,
           .summary = "Draws a number from low to high, both included.",
           .example = "random n, 1, 6",
           .function = builtin<random>,
           .weight = weight::slight});
  set.add({.name = "pick",
           .parameters = {output("element"), list()},
           .can_fail = true,
           .unwatched = Unwatched::is_harmless,
           .summary = "Draws one of the elements.",
           .example = R"(pick s, ["Hail", "Hello"]; shout s)",
           .function = builtin<pick>,
           .weight = weight::slight});
  set.add({.name = "shuffle",
           .parameters = {update("list")},
           .unwatched = Unwatched::is_harmless,
           .summary = "Puts the elements in a random order.",
           .example = "set l, [1, 2, 3]; shuffle l",
           .function = builtin<shuffle>,
           .weight = weight::light});
  set.add({.name = "wait",
           .parameters = {number("duration")},
           .waits = true,
           .unwatched = Unwatched::is_harmless,
           .summary = "Waits for that long, rounded up to whole ticks, and for one tick at least.",
           .example = "wait 500ms",
           .function = builtin<wait>,
           .weight = weight::slight});
  set.add({.name = "print",
           .parameters = {input("text")},
           .summary = "Writes to the log, even if the run is then undone.",
           .example = R"(print "{name} has {hp} hp")",
           .function = builtin<print>});
}

}  // namespace passerby::sim
