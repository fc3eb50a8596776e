#include "sim/scripting/signals.hpp"

#include "sim/scripting/builtin.hpp"
#include "sim/scripting/packed_value.hpp"

namespace passerby::sim {
namespace {

using namespace script::parameter;

Outcome signal(Run& run, Call& call) {
  constexpr std::size_t first_argument = 2;
  Npc* npc = as<Npc>(&run.object(call.object(0)));
  const script::Handler* handler = Scheduler::handler_of(npc, call.text(1).view());
  if (handler == nullptr) return Outcome::next();

  // The fiber is made now, so that the sender learns of a refusal.
  Task* task = run.systems.scheduler.create(*npc, handler->entry);
  if (task == nullptr) return Outcome::fail(run.zone().last_refusal);
  run.journal().on_undo([task] { Scheduler::cancel(*task); });
  run.journal().on_commit([&run, task] { run.systems.scheduler.wake_next_tick(*task); });
  run.weigh(call.size());
  for (std::size_t index = 0; index < std::min(handler->parameters.size(), call.size() - first_argument);
       ++index) {
    task->fiber.variables[handler->parameters[index]] = call.value(first_argument + index);
  }
  return Outcome::next();
}

Outcome signal_in(Run& run, Call& call) {
  constexpr std::size_t first_argument = 3;
  const std::string_view zone = call.text(0).view();
  if (!run.zone().content.maps.contains(zone)) return Outcome::fail("there is no such map");

  auto envelope = std::make_unique<records::Envelope>(records::envelope_to(records::address::zone(zone)));
  records::Signal& message = *envelope->mutable_signal();
  message.set_name(std::string(run.as_name(call.value(1)).view()));
  message.set_event(std::string(call.text(2).view()));
  for (std::size_t index = first_argument; index < call.size(); ++index) {
    *message.add_arguments() = pack(run, call.value(index));
  }
  run.charge(call.size() / 8);
  run.weigh(Run::heavy + message.ByteSizeLong());
  run.journal().on_commit(
      [&run, sealed = std::move(envelope)] { run.zone().output.envelopes.push_back(std::move(*sealed)); });
  return Outcome::next();
}

}  // namespace

void receive_signal(Systems& systems, const records::Signal& signal) {
  Npc* npc = as<Npc>(systems.population.names().find(std::string_view(signal.name())));
  const script::Handler* handler = Scheduler::handler_of(npc, signal.event());
  Task* task = handler == nullptr ? nullptr : systems.scheduler.create(*npc, handler->entry);
  if (task == nullptr) return;
  const int count = std::min(static_cast<int>(handler->parameters.size()), signal.arguments_size());
  for (int index = 0; index < count; ++index) {
    std::optional<Value> argument = unpack(signal.arguments(index), systems.zone.arena);
    if (!argument) {
      systems.zone.refuse_for_memory();
      Scheduler::cancel(*task);
      return;
    }
    task->fiber.variables[handler->parameters[index]] = std::move(*argument);
  }
  systems.scheduler.wake(*task);
}

void add_signal_instructions(script::InstructionSet& set) {
  set.add({.name = "signal",
           .parameters = {input("ref"), event(), optional(input("argument"))},
           .repeated = 1,
           .can_fail = true,
           .summary = "Runs the object's handler for the event, if it has one, in the next tick.",
           .function = builtin<signal>});
  set.add({.name = "signal_in",
           .parameters = {name_of(category::map), input("name"), event(), optional(input("argument"))},
           .repeated = 1,
           .can_fail = true,
           .summary = "Signals the oldest object of that name in any zone. References cannot be sent.",
           .function = builtin<signal_in>});
}

}  // namespace passerby::sim
