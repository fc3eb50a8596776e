#pragma once

#include <string_view>

#include "script/instruction_set.hpp"
#include "script/vm/machine.hpp"
#include "sim/core/checkpoint/archive.hpp"
#include "sim/core/event.hpp"
#include "sim/core/interest/audience.hpp"
#include "sim/core/scripting/fault_log.hpp"
#include "sim/core/scripting/run.hpp"

namespace passerby::sim {

/// Decides which fiber runs when: first come, first served, within the tick's budget. A fiber is in one queue
/// at most, and leaves it when it ends. No run happens within another.
class Scheduler {
 public:
  /// Some room is kept beyond the quota, for what a player must not be refused.
  enum class Room : bool { ordinary, kept };

  Scheduler(ZoneContext& zone, FaultLog& faults, const Audience& audience,
            const script::InstructionSet& language, Run& run);

  /// Null if `owner` is null or does not handle the event.
  [[nodiscard]] static const script::Handler* handler_of(const Character* owner, std::string_view event);

  /// A task that sleeps until it is woken; null on a refusal.
  [[nodiscard]] Task* create(Character& owner, script::ImageRef image, script::Address entry,
                             Room room = Room::ordinary);
  /// One for the owner's handler. Null also if there is none.
  [[nodiscard]] Task* create(Character* owner, const Cue& cue, Room room = Room::ordinary);
  static void cancel(Task& task) { memory::Release()(&task); }

  /// Creates a task for the handler, and wakes it.
  Task* raise(Character* owner, const Cue& cue);
  /// The same for the next tick, so that scripts which set each other off only take turns.
  Task* raise_next_tick(Character* owner, const Cue& cue, std::uint8_t hops);
  /// Runs the handler up to its first wait, out of turn. It is for a player who is about to be gone.
  void raise_at_once(Character* owner, const Cue& cue);

  /// Likewise for those that `raise_next_tick` has made.
  void run_owed(Character& owner);

  void wake(Task& task) { enqueue(task, ready_); }
  /// A player waits for this one. It goes first if the zone is behind.
  void wake_urgently(Task& task) { enqueue(task, is_behind_ ? urgent_ : ready_); }
  void wake_at(Task& task, Tick due) {
    task.is_asleep = true;
    sleepers_.schedule(task, due);
  }
  void wake_next_tick(Task& task) { wake_at(task, zone_.now + Ticks{1}); }

  /// It waits only for its turn.
  [[nodiscard]] bool is_ready(const Task& task) const {
    return task.is_woken || (task.is_asleep && task.due <= last_begun_);
  }

  void begin_tick();
  void run_ready();
  /// Runs a ready task out of turn, whatever is left of the budget.
  void run(Task& task);

  /// The one that ran last, or is running.
  [[nodiscard]] const Task* current() const { return run_.task; }
  /// For a fiber that somebody else runs, as a game's test is.
  void make_current(Task& task) { run_.task = &task; }
  /// For work that is done for scripts. During a run, it adds to that run's weight.
  void spend(std::size_t weight) {
    if (is_running_) return run_.weigh(weight);
    budget_ -= static_cast<std::int64_t>(weight);
  }
  /// For work that comes after the scripts' turn. It takes half of the next tick's budget at most.
  void spend_next_tick(std::size_t weight) { debt_ += static_cast<std::int64_t>(weight); }
  /// Below 0 if the last run overdrew it.
  [[nodiscard]] std::int64_t budget_left() const { return budget_; }
  [[nodiscard]] bool has_budget() const { return budget_ > 0; }
  [[nodiscard]] bool is_overdrawn() const { return overdraft_ > 0; }

  /// What is put here before `run` becomes part of that run.
  [[nodiscard]] script::Journal& journal() { return run_.journal(); }
  [[nodiscard]] script::Machine& machine() { return machine_; }

  [[nodiscard]] std::size_t fiber_count() const { return tasks_.size(); }

  /// How many runs have faulted or aborted so far.
  [[nodiscard]] std::uint64_t runs_undone() const { return runs_undone_; }

  /// For a task that `reports_to` someone: how a run ended, and whether it changed anything.
  Event<const Task&, script::Stop, bool> ran;

  [[nodiscard]] auto state() const { return std::tie(urgent_, ready_, debt_, overdraft_, is_behind_); }
  void checkpoint(Archive& archive) { archive(state(), sleepers_, last_begun_, budget_, runs_undone_); }

 private:
  static void enqueue(Task& task, Queue<Task>& queue);
  /// Adds a copy of a task that has yet to start for each further handler of its event.
  void fork(const Task& task, Queue<Task>& siblings);
  void run_alone(Task& task);
  void pay_for_run(std::size_t weight);
  script::Stop run_as_guest(Task& task);

  ZoneContext& zone_;
  FaultLog& faults_;
  const Audience& audience_;
  Run& run_;
  script::Machine machine_;
  memory::Slab<Task> tasks_;
  Queue<Task> urgent_;
  Queue<Task> ready_;
  TimerWheel<Task> sleepers_;
  Tick last_begun_;
  std::int64_t budget_ = 0;
  std::uint64_t runs_undone_ = 0;
  std::int64_t debt_ = 0;
  /// What single runs have weighed beyond a whole budget, and later ticks have yet to pay.
  std::int64_t overdraft_ = 0;
  /// This tick's budget, less what it pays of that.
  std::int64_t allowance_ = 0;
  bool is_running_ = false;
  /// In this tick.
  bool has_run_ = false;
  bool is_behind_ = false;
};

}  // namespace passerby::sim
