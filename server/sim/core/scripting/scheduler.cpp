#include "sim/core/scripting/scheduler.hpp"

namespace passerby::sim {
namespace {

// What starting a run and reporting a fault take from the tick's budget, in instructions.
constexpr std::size_t run_cost = 10;
constexpr std::size_t fault_cost = 1000;
/// Each is looked up by its name, twice.
constexpr std::size_t guest_variable_cost = 16;

/// In ticks' budgets. No fiber has its turn while they are paid, so it must not be long.
constexpr std::int64_t most_overdraft = 20;

/// A conversation, and the `abandon` of the one before it.
constexpr std::size_t tasks_per_player = 2;
/// All the handlers of one event are started together, however few players the zone is for.
constexpr std::size_t tasks_per_event = 64;

/// A run is short, and its first steps would each wait for memory. This fetches the fiber after next, and
/// what the next one points to.
void prefetch_successors(Queue<Task>& queue) {
  auto next = std::next(queue.begin());
  if (next == queue.end()) return;
  __builtin_prefetch(next->owner);
  __builtin_prefetch(&next->owner->variables);
  __builtin_prefetch(next->fiber.variables.begin());
  if (++next == queue.end()) return;
  __builtin_prefetch(&*next);
  __builtin_prefetch(&next->owner);
  __builtin_prefetch(&next->has_kept_room);
}

/// Visits each `self.` variable that a guest's script and its owner's both have, as `(guests, owners)`.
template <class Visitor>
void for_each_common_variable(const Task& guest, script::Value* guests, const Visitor& visit) {
  const Character& owner = *guest.owner;
  if (!owner.image) return;
  const auto& owners_slots = owner.image->program().self_slots;
  for (const auto& [name, slot] : guest.fiber.image->program().self_slots) {
    if (const auto twin = owners_slots.find(name); twin != owners_slots.end())
      visit(guests[slot], owner.variables[twin->second]);
  }
}

}  // namespace

Scheduler::Scheduler(ZoneContext& zone, FaultLog& faults, const Audience& audience,
                     const script::InstructionSet& language, Run& run)
    : zone_(zone),
      faults_(faults),
      audience_(audience),
      run_(run),
      machine_(language, run_),
      tasks_(zone.arena,
             {.most = zone.rules.fibers.most + tasks_per_player * zone.rules.most_players + tasks_per_event,
              .prewarmed = zone.rules.fibers.prewarmed},
             "fibers") {}

const script::Handler* Scheduler::handler_of(const Character* owner, std::string_view event) {
  return owner == nullptr || !owner->image ? nullptr : owner->image->program().handler(event);
}

Task* Scheduler::create(Character& owner, script::ImageRef image, script::Address entry, Room room) {
  if (room == Room::kept ? tasks_.full() : tasks_.size() >= zone_.rules.fibers.most) {
    zone_.refuse("the zone has all the fibers that it may (max_fibers)");
    return nullptr;
  }
  memory::Owned<Task> task = tasks_.create();
  auto variables = image->instantiate(image->program().fiber_variables, zone_.arena);
  if (!task || !variables) {
    zone_.refuse_for_memory();
    return nullptr;
  }
  spend(2 * run_cost + variables->size());
  task->fiber = {.image = std::move(image), .variables = std::move(*variables), .next = entry};
  task->owner = &owner;
  task->has_kept_room = room == Room::kept;
  if (owner.kind == world::Kind::player) task->player = owner.id;
  owner.tasks.push_back(*task);
  return task.release();
}

Task* Scheduler::create(Character* owner, const Cue& cue, Room room) {
  const script::Handler* handler = handler_of(owner, cue.event);
  Task* task = handler == nullptr ? nullptr : create(*owner, owner->image, handler->entry, room);
  if (task == nullptr) return nullptr;
  if (cue.player != ObjectId::none) task->player = cue.player;
  task->instigator = cue.instigator;
  task->take_arguments(*handler, cue.arguments);
  return task;
}

Task* Scheduler::raise(Character* owner, const Cue& cue) {
  Task* task = create(owner, cue);
  if (task != nullptr) wake(*task);
  return task;
}

Task* Scheduler::raise_next_tick(Character* owner, const Cue& cue, std::uint8_t hops) {
  Task* task = create(owner, cue);
  if (task == nullptr) return nullptr;
  task->is_owed = true;
  task->hops = hops;
  wake_next_tick(*task);
  return task;
}

void Scheduler::raise_at_once(Character* owner, const Cue& cue) {
  if (Task* task = create(owner, cue, Room::kept)) run(*task);
}

void Scheduler::run_owed(Character& owner) {
  // They may raise more, and for ever.
  constexpr int most = 256;
  for (int done = 0; done < most; ++done) {
    const auto owed = std::ranges::find_if(owner.tasks, &Task::is_owed);
    if (owed == owner.tasks.end()) return;
    owed->has_kept_room = true;
    run(*owed);
  }
}

void Scheduler::enqueue(Task& task, Queue<Task>& queue) {
  task.is_woken = true;
  queue.push_back(task);
}

void Scheduler::begin_tick() {
  const std::int64_t whole = zone_.rules.instructions_per_tick;
  overdraft_ = std::min(overdraft_, most_overdraft * whole);
  const std::int64_t repaid = std::min(overdraft_, whole);
  overdraft_ -= repaid;
  allowance_ = whole - repaid;
  budget_ = allowance_ - std::min(std::exchange(debt_, 0), allowance_ / 2);
  has_run_ = false;
  run_.set_budget(zone_.rules.instructions_per_run, whole);
  faults_.begin_tick();
  sleepers_.expire_into(zone_.now, ready_);
  last_begun_ = zone_.now;
}

void Scheduler::run_ready() {
  // Starting a great many fibers must not leave nothing with which to finish them.
  if (!std::exchange(has_run_, true)) budget_ = std::max(budget_, allowance_ / 2);
  while (!urgent_.empty() && has_budget()) run(urgent_.front());
  while (!ready_.empty() && has_budget()) {
    prefetch_successors(ready_);
    run(ready_.front());
  }
  zone_.output.fibers_deferred = is_behind_ = !ready_.empty() || !urgent_.empty();
}

void Scheduler::run(Task& task) {
  if (!task.fiber.image->program().forks.contains(task.fiber.next)) return run_alone(task);
  Queue<Task> siblings;
  fork(task, siblings);
  run_alone(task);
  while (!siblings.empty()) run_alone(siblings.front());
}

void Scheduler::fork(const Task& task, Queue<Task>& siblings) {
  const script::Fiber& fiber = task.fiber;
  for (script::Address at = fiber.next; fiber.image->program().forks.contains(at); ++at) {
    auto variables = memory::Array<script::Value>::make(zone_.arena, fiber.variables.size());
    if (!variables) return zone_.refuse_for_memory();
    Task* sibling =
        create(*task.owner, fiber.image, at + 1, task.has_kept_room ? Room::kept : Room::ordinary);
    if (sibling == nullptr) return;
    std::ranges::copy(fiber.variables, variables->begin());
    sibling->fiber.variables = std::move(*variables);
    sibling->player = task.player;
    sibling->instigator = task.instigator;
    sibling->guest = task.guest;
    sibling->hops = task.hops;
    sibling->is_guest = task.is_guest;
    sibling->is_last_words = task.is_last_words;
    sibling->subject = task.subject;
    siblings.push_back(*sibling);
  }
}

void Scheduler::run_alone(Task& task) {
  const Character& owner = *task.owner;
  leave_list<Waiter>(task);
  task.is_woken = task.is_asleep = task.is_owed = false;
  if (owner.retired && !task.is_last_words) {
    // One that is in a conversation is left for that to abandon.
    if (task.watcher == nullptr) cancel(task);
    return;
  }
  run_.task = &task;
  if (task.is_guest) spend(guest_variable_cost * task.fiber.image->program().self_slots.size());
  const std::size_t delivered_before = audience_.weight_delivered();
  const std::uint64_t effects_before = run_.journal().runs_with_effects();
  is_running_ = true;
  const script::Stop stop = task.is_guest
                                ? run_as_guest(task)
                                : machine_.run(task.fiber, {owner.id, owner.variables.begin(), task.player});
  is_running_ = false;
  pay_for_run(run_cost + static_cast<std::size_t>(run_.budget_spent()) + audience_.weight_delivered() -
              delivered_before);
  task.hops = 0;
  task.owner->has_run = true;
  runs_undone_ += stop == script::Stop::faulted || stop == script::Stop::aborted ? 1 : 0;
  if (task.reports_to != Task::Listener::nobody)
    ran.raise(task, stop, run_.journal().runs_with_effects() != effects_before);
  // After the run's effects, so that the signals it sent are handled before it wakes.
  if (const Tick due = std::exchange(run_.sleeps_until, {}); due != Tick{}) wake_at(task, due);
  if (stop == script::Stop::waiting && (!task.is_superseded || task.watcher != nullptr)) return;

  if (stop == script::Stop::faulted) {
    spend(fault_cost);
    faults_.report(task, machine_.fault());
  }
  if (task.is_main) zone_.output.ended.push_back({owner.id, stop});
  cancel(task);
}

void Scheduler::pay_for_run(std::size_t weight) {
  spend(weight);
  const std::int64_t excess = static_cast<std::int64_t>(weight) - zone_.rules.instructions_per_tick;
  if (excess > 0) overdraft_ += excess;
}

/// Nothing interleaves with a run, so copying before and after it is as good as sharing.
script::Stop Scheduler::run_as_guest(Task& task) {
  const script::Program& program = task.fiber.image->program();
  script::Value* self_variables = task.fiber.variables.begin() + program.fiber_variables.size();
  for_each_common_variable(task, self_variables,
                           [](script::Value& guests, script::Value& owners) { guests = owners; });
  const script::Stop stop = machine_.run(task.fiber, {task.owner->id, self_variables, task.player});
  for_each_common_variable(task, self_variables,
                           [](script::Value& guests, script::Value& owners) { owners = guests; });
  return stop;
}

}  // namespace passerby::sim
