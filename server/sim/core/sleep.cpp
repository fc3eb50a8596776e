#include "sim/core/sleep.hpp"

#include "script/analysis/prospects.hpp"
#include "sim/core/blueprint.hpp"
#include "sim/core/scripting/builtin.hpp"

namespace passerby::sim {
namespace {

/// After anything has happened, NPCs have this long to see it and to start a fight. It also spaces the looks
/// at all fibers.
constexpr std::chrono::seconds time_to_react{1};

struct SleepInstructions {
  Sleep& sleep;

  Outcome stay_awake(Run& run, Call& call) const {
    run.journal().assign(sleep.awake_until(),
                         std::max(sleep.awake_until(), run.zone().after(Run::duration(call, 0))));
    return Outcome::next();
  }
};

}  // namespace

Ticks Sleep::plan(const TickInput& input) {
  const Tick now = zone_.now;
  const auto stay_a_while = [&] {
    awake_until_ = std::max(awake_until_, zone_.after(time_to_react));
    planned_end_.reset();
    return Ticks{};
  };
  const auto& envelopes = input.envelopes();
  if (population_.player_count() > 0 || (planned_end_ && now >= *planned_end_) ||
      std::any_of(envelopes.begin(), envelopes.end(), std::mem_fn(&records::Envelope::has_signal)))
    return stay_a_while();
  if (now < awake_until_ || zone_.map().stays_awake || !committer_.is_at_rest()) return {};

  planned_end_ = next_due();
  return *planned_end_ <= now + Ticks{1} ? stay_a_while() : Ticks{planned_end_->number - now.number - 1};
}

Tick Sleep::next_due() const {
  Tick due = zone_.now + longest;
  for (world::ObjectHead* object : population_.columns().object) {
    const Character* character = as<Character>(object);
    if (character == nullptr) continue;
    for (const Timer& timer : character->timers) due = std::min(due, timer.due);
    for (const Task& task : character->tasks) {
      if (!script::is_idling(task.fiber)) due = std::min(due, task.is_asleep ? task.due : zone_.now);
    }
    if (due <= zone_.now) return due;
  }
  hooks_.planning_sleep.raise(due);
  return due;
}

void add_sleep_instructions(Blueprint& blueprint) {
  script::InstructionSet& set = blueprint.add_zone_system<SleepInstructions>();
  set.begin_topic("Chance, time and the log");
  set.add({.name = "stay_awake",
           .parameters = {script::parameter::number("duration")},
           .summary = "Keeps the zone from [sleeping](maps.md#empty-maps-sleep) for that long.",
           .example = "stay_awake 10m",
           .function = builtin<&SleepInstructions::stay_awake>});
}

}  // namespace passerby::sim
