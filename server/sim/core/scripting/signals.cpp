#include "sim/core/scripting/signals.hpp"

#include "sim/core/blueprint.hpp"
#include "sim/core/scripting/builtin.hpp"
#include "sim/core/scripting/packed_value.hpp"
#include "sim/definitions/category.hpp"

namespace passerby::sim {
namespace {

using namespace script::parameter;

/// From here on, a signal is an echo: an answer to an answer to an answer.
constexpr std::uint32_t first_echo = 4;
constexpr std::size_t most_echoes_per_tick = 2000;

Outcome attach(Run& run, Call& call) {
  if (run.object(call.object(0)).kind != world::Kind::player) throw Fault("only a player can be attached");
  run.task->player = call.object(0);
  call.set_player(run.task->player);
  return Outcome::next();
}

struct SignalInstructions {
  Population& population;
  Scheduler& scheduler;
  Signals& signals;

  Outcome signal(Run& run, Call& call) const {
    const std::uint8_t hops = run.next_hop(call);
    const memory::Array<Value> arguments = run.values_from(call, 2);
    const std::span<world::ObjectHead* const> targets = run.targets(call.value(0));
    if (targets.empty()) return Outcome::fail(Run::no_such_name);

    for (world::ObjectHead* target : targets) {
      Character* receiver = as<Character>(target);
      if (receiver != nullptr && receiver->image) run.weigh(receiver->image->program().handlers.size());
      if (Scheduler::handler_of(receiver, call.text(1).view()) == nullptr) continue;
      signals.require_room(hops);
      // The fiber is made now, so that the sender learns of a refusal.
      Task* task = scheduler.create(receiver, {call.text(1).view(), ObjectId::none, arguments});
      if (task == nullptr) return Outcome::fail(run.zone().last_refusal);
      task->hops = hops;
      run.task->pass_on_to(*task);
      run.journal().on_undo([task] { Scheduler::cancel(*task); });
      run.journal().on_commit([this, task] { scheduler.wake_next_tick(*task); });
    }
    return Outcome::next();
  }

  Outcome signal_in(Run& run, Call& call) const {
    constexpr std::size_t first_argument = 3;
    const std::string_view map = call.text(0).view();
    if (!run.zone().content().maps.contains(map)) return Outcome::fail("there is no such map");

    const std::string* room = run.zone().room_of(map);
    auto envelope = std::make_unique<records::Envelope>(
        records::envelope_to(records::address::zone(room != nullptr ? *room : map)));
    records::Signal& message = *envelope->mutable_signal();
    message.set_name(std::string(run.as_name(call.value(1)).view()));
    message.set_event(std::string(call.text(2).view()));
    message.set_hops(run.next_hop(call));
    if (room != nullptr) message.set_instance(raw(run.zone().id.copy));
    for (std::size_t index = first_argument; index < call.size(); ++index) {
      *message.add_arguments() = pack(run, call.value(index));
    }
    run.charge(call.size() / 8);
    run.weigh(Run::heavy + message.ByteSizeLong());
    run.journal().on_commit([this, &run, sealed = std::move(envelope)] {
      // Here, since the other zone cannot charge them for what it makes of this.
      if (auto* instigator = as<Player>(population.find(run.task->instigator)))
        instigator->allowances.charge_output(run.zone(), sealed->ByteSizeLong());
      run.zone().output.envelopes.push_back(std::move(*sealed));
    });
    return Outcome::next();
  }
};

}  // namespace

void Signals::begin_tick() {
  if (std::exchange(echoes_, 0) == 0) is_storm_ = false;
}

bool Signals::admit(std::uint32_t hops) {
  if (hops < first_echo) return true;
  if (++echoes_ > most_echoes_per_tick) is_storm_ = true;
  return !is_storm_;
}

void Signals::require_room(std::uint32_t hops) {
  if (!admit(hops))
    throw Fault("signals keep triggering more signals, over {} in a tick; put a 'wait' among them",
                most_echoes_per_tick);
}

void Signals::receive(const records::Signal& signal) {
  Npc* npc = as<Npc>(population_.names().find(std::string_view(signal.name())));
  if (Scheduler::handler_of(npc, signal.event()) == nullptr || signal.instance() != raw(zone_.id.copy))
    return;
  if (!admit(signal.hops()))
    return zone_.refuse("signals from other zones keep triggering more signals, and some are dropped");
  std::vector<Value> arguments;
  for (const records::ScriptValue& packed : signal.arguments()) {
    std::optional<Value> argument = unpack(packed, zone_.arena);
    if (!argument) return zone_.refuse_for_memory();
    arguments.push_back(std::move(*argument));
  }
  if (Task* task = scheduler_.raise(npc, {signal.event(), ObjectId::none, arguments}))
    task->hops = static_cast<std::uint8_t>(signal.hops());
}

void add_signal_instructions(Blueprint& blueprint) {
  script::InstructionSet& set = blueprint.add_zone_system<SignalInstructions>();
  set.begin_topic("Signals and timers");
  set.add({.name = "signal",
           .parameters = {input("ref or name"), event(category::signal), optional(input("argument"))},
           .repeated = 1,
           .can_fail = true,
           .summary = "Runs the object's handler for the event, if it has one, in the next tick. A name "
                      "means all in this zone that have it.",
           .example = R"(signal "Bran", ring, 2)",
           .function = builtin<&SignalInstructions::signal>,
           .weight = weight::fixed});
  set.add({.name = "signal_in",
           .parameters = {name_of(category::map), input("name"), event(category::signal),
                          optional(input("argument"))},
           .repeated = 1,
           .can_fail = true,
           .summary = "Signals the oldest object of that name in any zone. References cannot be sent.",
           .example = R"(signal_in "town", "Bran", ring, 3)",
           .function = builtin<&SignalInstructions::signal_in>});
  set.add({.name = "attach",
           .parameters = {reference()},
           .finds_player = true,
           .summary = "Makes that player the fiber's `player`.",
           .example = R"(find_player ref, "Tester"; attach ref; print player.name)",
           .function = builtin<attach>,
           .weight = weight::slight});
}

}  // namespace passerby::sim
