#include "sim/core/scripting/timers.hpp"

#include "sim/core/blueprint.hpp"
#include "sim/core/scripting/builtin.hpp"
#include "sim/definitions/category.hpp"

namespace passerby::sim {
namespace {

using namespace script::parameter;

Timer* find_timer(Run& run, const memory::Text& event) {
  for (Timer& timer : run.task->owner->timers) {
    run.weigh(1);
    if (timer.event.view() == event.view()) return &timer;
  }
  return nullptr;
}

void stop(Run& run, Timer* timer) {
  if (timer != nullptr) remove_within(run.journal(), timer->owner->timers, *timer);
}

Outcome stop_timer(Run& run, Call& call) {
  stop(run, find_timer(run, call.text(0)));
  return Outcome::next();
}

Outcome time_left(Run& run, Call& call) {
  const Timer* timer = find_timer(run, call.text(1));
  const Ticks left{timer == nullptr ? 0 : timer->due.number - run.zone().now.number};
  call.put(0, Value(run.zone().rules.rate.duration_of(left).count()));
  return Outcome::next();
}

struct TimerInstructions {
  Timers& timers;

  template <bool Repeats>
  Outcome start_timer(Run& run, Call& call) const {
    const Ticks span = run.zone().rules.rate.covering(Run::duration(call, 1));
    memory::Array<Value> arguments = run.values_from(call, 2);
    Timer* earlier = find_timer(run, call.text(0));
    Timer* timer = timers.start(*run.task->owner, call.text(0), run.zone().now + span);
    if (timer == nullptr) return Outcome::fail(run.zone().last_refusal);
    run.journal().on_undo([timer] { memory::Release()(timer); });
    timer->guest = run.task->guest;
    run.task->pass_on_to(*timer);
    timer->arguments = std::move(arguments);
    if (Repeats) timer->interval = span;
    stop(run, earlier);
    return Outcome::next();
  }
};

}  // namespace

Timer* Timers::start(Character& owner, memory::Text event, Tick due) {
  memory::Owned<Timer> timer = timers_.create();
  if (!timer) {
    if (timers_.full()) {
      zone_.refuse("the zone has as many timers as it may have fibers (max_fibers)");
    } else {
      zone_.refuse_for_memory();
    }
    return nullptr;
  }
  timer->owner = &owner;
  timer->event = std::move(event);
  owner.timers.push_back(*timer);
  wheel_.schedule(*timer, due);
  return timer.release();
}

void Timers::expire() {
  wheel_.expire(zone_.now, [this](Timer& timer) {
    // With no room for its fiber, or while a feature holds it, a timer is late rather than lost.
    if (!timer.owner->retired && !ring(timer)) {
      wheel_.schedule(timer, zone_.now + Ticks{1});
    } else if (timer.interval.count > 0 && !timer.owner->retired) {
      wheel_.schedule(timer, zone_.now + timer.interval);
    } else {
      memory::Release()(&timer);
    }
  });
}

bool Timers::ring(const Timer& timer) {
  const Cue cue{timer.event.view(), ObjectId::none, timer.arguments};
  const bool is_a_guests = binder_.guest_entry(timer.guest.view(), cue.event).has_value();
  if (!is_a_guests && Scheduler::handler_of(timer.owner, cue.event) == nullptr) return true;
  bool is_held = false;
  hooks_.holding_timer.raise(timer, is_held);
  if (is_held) return false;
  Task* task = is_a_guests ? binder_.create_guest(*timer.owner, timer.guest.view(), cue)
                           : scheduler_.create(timer.owner, cue);
  if (task == nullptr) return false;
  task->instigator = timer.instigator;
  task->subject = timer.subject;
  task->is_owed = timer.owner->kind == world::Kind::player;
  scheduler_.wake(*task);
  return true;
}

void add_timer_instructions(Blueprint& blueprint) {
  script::InstructionSet& set = blueprint.add_zone_system<TimerInstructions>();
  set.begin_topic("Signals and timers");
  set.add(
      {.name = "start_timer",
       .parameters = {event(category::timer), number("duration"), optional(input("argument"))},
       .repeated = 1,
       .can_fail = true,
       .summary = "Raises the event on this object after that long. It replaces a timer of the same name.",
       .example = "start_timer ring, 5s, 1",
       .function = builtin<&TimerInstructions::start_timer<false>>,
       .weight = weight::fixed});
  set.add({.name = "repeat_timer",
           .parameters = {event(category::timer), number("interval"), optional(input("argument"))},
           .repeated = 1,
           .can_fail = true,
           .summary = "The same, again and again.",
           .example = "repeat_timer ring, 4s, 7",
           .function = builtin<&TimerInstructions::start_timer<true>>,
           .weight = weight::fixed});
  set.add({.name = "stop_timer",
           .parameters = {event(category::timer_query)},
           .summary = "Stops the timer, if it is running.",
           .example = "start_timer ring, 5s; stop_timer ring",
           .function = builtin<stop_timer>});
  set.add({.name = "time_left",
           .parameters = {output("duration"), event(category::timer_query)},
           .summary = "Milliseconds until the timer runs out, or 0 if it is not running.",
           .example = "start_timer ring, 1m; wait 2s; time_left n, ring; print n",
           .function = builtin<time_left>});
}

}  // namespace passerby::sim
