#include "sim/conditions/interruptions.hpp"

#include "sim/conditions/conditions.hpp"
#include "sim/scripting/language.hpp"

namespace passerby::sim {
namespace {

Tick end_of_stun(const Character& character) {
  Tick end;
  for (const Status& status : character.standing.statuses) {
    if (status.definition->stuns) end = std::max(end, status.ends);
  }
  return end;
}

}  // namespace

void interrupt(Character& character, const Population& population, Scheduler& scheduler) {
  const auto is_forbidden = [&](Activity activity) {
    return forbids(activity, character, population.marks_of(character)) != nullptr;
  };
  const bool ends_skills = is_forbidden(Activity::finish_skill);
  const Tick uses_go_on = is_forbidden(Activity::finish_use) ? end_of_stun(character) : Tick();
  for (auto next = character.tasks.begin(); next != character.tasks.end();) {
    Task& task = *next++;
    scheduler.spend(1);
    if (&task == scheduler.current()) continue;
    if (ends_skills && task.guest.view().starts_with(category::skill)) {
      Scheduler::cancel(task);
    } else if (task.guest.view().starts_with(category::item) && task.is_asleep && task.due < uses_go_on) {
      leave_list<Waiter>(task);
      scheduler.wake_at(task, uses_go_on);
    }
  }
}

}  // namespace passerby::sim
