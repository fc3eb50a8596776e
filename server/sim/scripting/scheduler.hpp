#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "script/vm/machine.hpp"
#include "sim/scripting/run.hpp"
#include "sim/scripting/task.hpp"
#include "sim/zone_context.hpp"

namespace passerby::sim {

/// Decides which fiber runs when: first come, first served, within the tick's budget.
class Scheduler {
 public:
  Scheduler(ZoneContext& zone, Systems& systems);

  /// Gives a new NPC its script, and wakes its `spawn` handler and its main fiber. False on a refusal.
  [[nodiscard]] bool animate(Npc& npc, ProgramId program);

  /// Null if `npc` is null or does not handle the event.
  [[nodiscard]] static const script::Handler* handler_of(const Npc* npc, std::string_view event);

  /// A task that sleeps until it is woken; null on a refusal. Those for players have room kept for them.
  [[nodiscard]] Task* create(Npc& owner, script::Address entry, ObjectId player = ObjectId::none);
  /// A task that runs a script with the player as its `self`, from its `use` handler or else its start.
  /// Null on a refusal, or if the tick's budget is spent.
  [[nodiscard]] Task* create_use(Player& player, ProgramId program);
  static void cancel(Task& task) { memory::Release()(&task); }

  /// Creates and wakes a task for the NPC's handler, if it has one. Null if not, or on a refusal.
  Task* raise(Npc* npc, std::string_view event, ObjectId player);

  void wake(Task& task);
  void wake_at(Task& task, Tick due) { sleepers_.schedule(task, due); }
  void wake_next_tick(Task& task) { wake_at(task, zone_.now + Ticks{1}); }

  void begin_tick();
  void run_ready();
  /// Runs a ready task out of turn, whatever is left of the budget.
  void run(Task& task);

  /// What is put here before `run` becomes part of that run.
  [[nodiscard]] script::Journal& journal() { return run_.journal(); }

  [[nodiscard]] std::size_t fiber_count() const { return tasks_.size(); }

 private:
  const script::Image* image_of(ProgramId program);
  Task* make_task(Character& owner, const script::Image& image, script::Address entry, std::size_t most);

  ZoneContext& zone_;
  Run run_;
  script::Machine machine_;
  memory::Slab<Task> tasks_;
  /// By `ProgramId`, each loaded when it is first needed.
  std::vector<std::optional<script::Image>> images_;
  Queue<Task> ready_;
  TimerWheel<Task> sleepers_;
  std::int64_t budget_ = 0;
};

}  // namespace passerby::sim
