#include "sim/scripting/casting.hpp"

namespace passerby::sim {
namespace {

using script::Value;

void carry_over(const Character& character, const script::Program& program,
                const memory::Array<Value>& variables) {
  const auto& old_slots = character.image->program().self_slots;
  for (const auto& [name, slot] : program.self_slots) {
    if (const auto old = old_slots.find(name); old != old_slots.end())
      variables[slot] = character.variables[old->second];
  }
}

}  // namespace

bool Casting::animate(Character& character, const Behaviour& behaviour) {
  std::optional<Part> part = part_for(behaviour);
  if (!part) return false;
  character.program = behaviour.program;
  character.image = std::move(part->image);
  character.variables = std::move(part->variables);
  return start(character, true);
}

Task* Casting::create_for_item(Player& player, const Behaviour& behaviour, script::Address entry) {
  const std::optional<Part> part = part_for(behaviour);
  Task* task = part ? scheduler_.create(player, part->image, entry) : nullptr;
  if (task == nullptr || make_guest(*task, part->variables)) return task;
  Scheduler::cancel(*task);
  return nullptr;
}

void Casting::on_reload() {
  const Content& content = zone_.content();
  for (script::ImageRef& image :
       std::exchange(images_, std::vector<script::ImageRef>(content.programs.size()))) {
    const ProgramId* id = image ? find_in(content.scripts, image->program().name) : nullptr;
    if (id != nullptr && content.program(*id).fingerprint == image->program().fingerprint)
      images_[raw(*id)] = std::move(image);
  }
}

bool Casting::recast(Character& character, const Behaviour& behaviour) {
  character.program = behaviour.program;
  std::optional<Part> part = part_for(behaviour);
  if (!part) return false;
  const auto is_same = [&](const script::ScriptParameter& each) {
    return part->variables[each.slot] == character.variables[each.slot];
  };
  if (part->image == character.image &&
      (!part->image || std::ranges::all_of(part->image->program().parameters, is_same)))
    return false;

  character.tasks.remove_and_dispose_if([](const Task& task) { return task.is_main; }, memory::Release());
  for (auto next = character.tasks.begin(); next != character.tasks.end();) {
    Task& task = *next++;
    if (!task.is_guest && !make_guest(task, character.variables)) Scheduler::cancel(task);
  }
  const bool has_both = character.image && part->image;
  const bool is_new_to_script = !has_both || character.image->program().name != part->image->program().name;
  if (has_both) carry_over(character, part->image->program(), part->variables);
  character.image = std::move(part->image);
  character.variables = std::move(part->variables);
  character.timers.remove_and_dispose_if(
      [&](const Timer& timer) {
        return !character.image || std::ranges::count(character.image->program().mentions, timer.event.view(),
                                                      &script::Mention::name) == 0;
      },
      memory::Release());
  start(character, is_new_to_script);
  return true;
}

std::optional<Casting::Part> Casting::part_for(const Behaviour& behaviour) {
  if (behaviour.program == ProgramId::none) return Part{};
  const auto refused = [this]() -> std::optional<Part> {
    zone_.refuse_for_memory();
    return std::nullopt;
  };
  script::ImageRef& image = images_[raw(behaviour.program)];
  if (!image) image = script::Image::load(zone_.content().programs[raw(behaviour.program)], zone_.arena);
  auto variables = image ? image->instantiate(image->program().self_variables, zone_.arena) : std::nullopt;
  if (!variables) return refused();
  for (const script::ScriptParameter& parameter : image->program().parameters) {
    const script::Literal* given = find_in(behaviour.parameters, parameter.name);
    if (given == nullptr) continue;
    std::optional<Value> value = Value::from(*given, zone_.arena);
    if (!value) return refused();
    scheduler_.spend(value->bulk().elements);
    (*variables)[parameter.slot] = std::move(*value);
  }
  scheduler_.spend(variables->size());
  return Part{image, std::move(*variables)};
}

bool Casting::make_guest(Task& task, const memory::Array<Value>& self_variables) {
  memory::Array<Value>& own = task.fiber.variables;
  auto both = memory::Array<Value>::make(zone_.arena, own.size() + self_variables.size());
  if (!both) {
    zone_.refuse_for_memory();
    return false;
  }
  std::ranges::copy(self_variables, std::ranges::move(own, both->begin()).out);
  own = std::move(*both);
  task.is_guest = true;
  return true;
}

bool Casting::start(Character& character, bool is_new_to_script) {
  if (!character.image) return true;
  const script::Program& program = character.image->program();
  if (is_new_to_script && program.handler("spawn") != nullptr &&
      scheduler_.raise(&character, {"spawn"}) == nullptr)
    return false;
  if (!program.main) return true;
  Task* task = scheduler_.create(character, character.image, *program.main);
  if (task == nullptr) return false;
  task->is_main = true;
  scheduler_.wake(*task);
  return true;
}

}  // namespace passerby::sim
