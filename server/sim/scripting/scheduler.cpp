#include "sim/scripting/scheduler.hpp"

namespace passerby::sim {
namespace {

// What starting a run and reporting a fault take from the tick's budget, in instructions.
constexpr std::int64_t run_cost = 10;
constexpr std::int64_t fault_cost = 1000;

std::int64_t creation_cost(const memory::Array<script::Value>& variables) {
  return run_cost + static_cast<std::int64_t>(variables.size());
}

/// A conversation, and the `abandon` of the one before it.
constexpr std::size_t tasks_per_player = 2;

}  // namespace

Scheduler::Scheduler(ZoneContext& zone, Systems& systems)
    : zone_(zone),
      run_(zone, systems),
      machine_(zone.content.language, run_),
      tasks_(zone.arena, {.most = zone.rules.fibers.most + tasks_per_player * zone.rules.most_players,
                          .prewarmed = zone.rules.fibers.prewarmed}),
      images_(zone.content.programs.size()) {}

bool Scheduler::animate(Npc& npc, ProgramId program) {
  const script::Image* image = image_of(program);
  auto variables =
      image == nullptr ? std::nullopt : image->instantiate(image->program().self_variables, zone_.arena);
  if (!variables) {
    zone_.refuse_for_memory();
    return false;
  }
  budget_ -= creation_cost(*variables);
  npc.program = program;
  npc.image = image;
  npc.variables = std::move(*variables);
  if (handler_of(&npc, "spawn") != nullptr && raise(&npc, "spawn", ObjectId::none) == nullptr) return false;

  const std::optional<script::Address> main = image->program().main;
  if (!main) return true;
  Task* task = create(npc, *main);
  if (task == nullptr) return false;
  task->is_main = true;
  wake(*task);
  return true;
}

const script::Handler* Scheduler::handler_of(const Npc* npc, std::string_view event) {
  return npc == nullptr || npc->image == nullptr ? nullptr : npc->image->program().handler(event);
}

Task* Scheduler::create(Npc& owner, script::Address entry, ObjectId player) {
  const std::size_t kept = player == ObjectId::none ? 0 : tasks_per_player * zone_.rules.most_players;
  Task* task = make_task(owner, *owner.image, entry, zone_.rules.fibers.most + kept);
  if (task != nullptr) task->player = player;
  return task;
}

Task* Scheduler::create_use(Player& player, ProgramId program) {
  const script::Image* image = budget_ > 0 ? image_of(program) : nullptr;
  if (image == nullptr) return nullptr;
  const script::Handler* handler = image->program().handler("use");
  Task* task = make_task(player, *image, handler != nullptr ? handler->entry : 0, zone_.rules.fibers.most);
  if (task != nullptr) task->player = player.id;
  return task;
}

Task* Scheduler::make_task(Character& owner, const script::Image& image, script::Address entry,
                           std::size_t most) {
  if (tasks_.size() >= most) {
    zone_.refuse("the zone has all the fibers that it may (max_fibers)");
    return nullptr;
  }
  memory::Owned<Task> task = tasks_.create();
  auto variables = image.instantiate(image.program().fiber_variables, zone_.arena);
  if (!task || !variables) {
    zone_.refuse_for_memory();
    return nullptr;
  }
  budget_ -= creation_cost(*variables);
  task->fiber = {.image = &image, .variables = std::move(*variables), .next = entry};
  task->owner = &owner;
  owner.tasks.push_back(*task);
  return task.release();
}

Task* Scheduler::raise(Npc* npc, std::string_view event, ObjectId player) {
  const script::Handler* handler = handler_of(npc, event);
  Task* task = handler == nullptr ? nullptr : create(*npc, handler->entry, player);
  if (task != nullptr) wake(*task);
  return task;
}

void Scheduler::wake(Task& task) {
  task.is_ready = true;
  ready_.push_back(task);
}

void Scheduler::begin_tick() {
  budget_ = zone_.rules.instructions_per_tick;
  sleepers_.expire(zone_.now, [this](Task& task) { wake(task); });
}

void Scheduler::run_ready() {
  while (!ready_.empty() && budget_ > 0) run(ready_.front());
  zone_.output.fibers_deferred = !ready_.empty();
}

const script::Image* Scheduler::image_of(ProgramId program) {
  std::optional<script::Image>& image = images_[raw(program)];
  if (!image) image = script::Image::load(zone_.content.programs[raw(program)], zone_.arena);
  return image ? &*image : nullptr;
}

void Scheduler::run(Task& task) {
  const Character& owner = *task.owner;
  if (owner.retired) {
    cancel(task);
    return;
  }
  leave_list<Waiter>(task);
  task.is_ready = false;
  run_.task = &task;
  const script::Stop stop = machine_.run(task.fiber, {owner.id, owner.variables.begin(), task.player});
  budget_ -= run_cost + run_.budget_spent();
  if (stop == script::Stop::waiting) return;

  if (stop == script::Stop::faulted) {
    budget_ -= fault_cost;
    zone_.output.log.push_back({LogLine::Kind::fault, machine_.fault().to_string()});
  }
  if (task.is_main) zone_.output.ended.push_back({owner.id, stop});
  cancel(task);
}

}  // namespace passerby::sim
