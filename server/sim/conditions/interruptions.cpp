#include "sim/conditions/interruptions.hpp"

#include "sim/conditions/conditions.hpp"
#include "sim/scripting/language.hpp"

namespace passerby::sim {

void interrupt(Character& character, const Population& population, Scheduler& scheduler) {
  const auto is_forbidden = [&](Activity activity) {
    return forbids(activity, character, population.marks_of(character)) != nullptr;
  };
  const bool ends_skills = is_forbidden(Activity::finish_skill);
  Player* held = is_forbidden(Activity::finish_use) ? as<Player>(&character) : nullptr;
  const auto hold_up = [&](Task& task) {
    if (&task == scheduler.current() || !std::exchange(task.is_asleep, false)) return;
    leave_list<Waiter>(task);
    held->held_up.push_back(task);
  };

  for (auto next = character.tasks.begin(); next != character.tasks.end();) {
    Task& task = *next++;
    scheduler.spend(1);
    if (ends_skills && task.guest.view().starts_with(category::skill) && &task != scheduler.current()) {
      Scheduler::cancel(task);
    } else if (held != nullptr && task.guest.view().starts_with(category::item)) {
      hold_up(task);
    }
  }
  if (held != nullptr && held->conversation.task != nullptr && held->conversation.is_talk)
    hold_up(*held->conversation.task);
}

void resume_held_up(Player& player, const Population& population, Scheduler& scheduler, Tick now) {
  if (player.held_up.empty() || forbids(Activity::finish_use, player, population.marks_of(player)) != nullptr)
    return;
  player.held_up.clear_and_dispose(
      [&](Task* task) { scheduler.wake_at(*task, std::max(task->due, now + Ticks{1})); });
}

}  // namespace passerby::sim
