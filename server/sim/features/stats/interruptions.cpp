#include "sim/features/stats/interruptions.hpp"

#include "sim/definitions/category.hpp"

namespace passerby::sim {

void Interruptions::plug_into(Hooks& hooks) {
  hooks.components.add(held_up_);
  stats_.changed.subscribe(this, &Interruptions::resume);
  hooks.holding_timer.subscribe([this](const Timer& timer, bool& is_held) {
    is_held |= timer.guest.view().starts_with(category::item) &&
               stats_.forbids(Activity::finish_use, *timer.owner) != nullptr;
  });
}

void Interruptions::interrupt(Character& character) {
  const bool ends_skills = stats_.forbids(Activity::finish_skill, character) != nullptr;
  Player* held =
      stats_.forbids(Activity::finish_use, character) != nullptr ? as<Player>(&character) : nullptr;

  for (auto next = character.tasks.begin(); next != character.tasks.end();) {
    Task& task = *next++;
    scheduler_.spend(1);
    if (ends_skills && task.guest.view().starts_with(category::skill) && &task != scheduler_.current()) {
      Scheduler::cancel(task);
    } else if (held != nullptr && task.guest.view().starts_with(category::item)) {
      hold_up(*held, task);
    }
  }
  if (held != nullptr) holding_up.raise(*held);
}

void Interruptions::hold_up(Player& player, Task& task) {
  if (&task == scheduler_.current() || !std::exchange(task.is_asleep, false)) return;
  leave_list<Waiter>(task);
  held_up_[player].push_back(task);
}

void Interruptions::resume(Player& player) {
  if (held_up_[player].empty() || stats_.forbids(Activity::finish_use, player) != nullptr) return;
  held_up_[player].clear_and_dispose(
      [this](Task* task) { scheduler_.wake_at(*task, std::max(task->due, zone_.now + Ticks{1})); });
}

}  // namespace passerby::sim
