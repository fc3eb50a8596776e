#include "sim/core/scripting/script_binder.hpp"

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

const Personality* personality_of(const Character& character) {
  const Npc* npc = as<Npc>(&character);
  return npc == nullptr ? nullptr : npc->personality;
}

/// What a personality makes of a parameter, or null. It serves many scripts, so one of another type is passed
/// over.
const script::Literal* trait_for(const Personality* personality, const script::ScriptParameter& parameter,
                                 script::Type type) {
  const script::Literal* trait =
      personality == nullptr ? nullptr : find_in(personality->parameters, parameter.name);
  return trait != nullptr && trait->type() == type ? trait : nullptr;
}

/// Its owner's script no longer knows of it.
bool is_orphaned(const Timer& timer) {
  if (!timer.guest.view().empty()) return false;
  const script::ImageRef& image = timer.owner->image;
  return !image ||
         std::ranges::count(image->program().mentions, timer.event.view(), &script::Mention::name) == 0;
}

}  // namespace

bool ScriptBinder::attach(Character& character, const Behaviour& behaviour, std::string_view first_event) {
  std::optional<Part> part = part_for(behaviour, personality_of(character));
  if (!part) return false;
  character.program = behaviour.program;
  character.image = std::move(part->image);
  character.variables = std::move(part->variables);
  return start(character, first_event);
}

std::optional<script::Address> ScriptBinder::guest_entry(std::string_view guest,
                                                         std::string_view event) const {
  const Behaviour* behaviour = find_in(zone_.content().guests, guest);
  if (behaviour == nullptr) return std::nullopt;
  const script::Program& program = zone_.content().program(behaviour->program);
  if (const script::Handler* handler = program.handler(event)) return handler->entry;
  return event == "use" ? program.main : std::nullopt;
}

Task* ScriptBinder::create_guest(Character& host, std::string_view guest, const Cue& cue) {
  const std::optional<script::Address> entry = guest_entry(guest, cue.event);
  if (!entry) return nullptr;
  const std::optional<Part> part = part_for(*find_in(zone_.content().guests, guest));
  std::optional<memory::Text> key = memory::Text::make(zone_.arena, guest);
  memory::Owned<Task> task(part && key ? scheduler_.create(host, part->image, *entry) : nullptr);
  if (!task || !make_guest(*task, part->variables)) return nullptr;
  task->guest = std::move(*key);
  if (const script::Handler* handler = part->image->program().handler(cue.event))
    task->take_arguments(*handler, cue.arguments);
  return task.release();
}

bool ScriptBinder::apply_personality(Npc& npc, script::Journal& journal) {
  if (!npc.image) return true;
  for (const script::ScriptParameter& parameter : npc.image->program().parameters) {
    const script::Literal* trait =
        trait_for(npc.personality, parameter, npc.variables[parameter.slot].type());
    if (trait == nullptr) continue;
    std::optional<Value> value = Value::from(*trait, zone_.arena, script::Author::game);
    if (!value) return false;
    journal.assign(npc.variables[parameter.slot], std::move(*value));
  }
  return true;
}

void ScriptBinder::on_reload() {
  const Content& content = zone_.content();
  for (script::ImageRef& image :
       std::exchange(images_, std::vector<script::ImageRef>(content.programs.size()))) {
    const ProgramId* id = image ? find_in(content.scripts, image->program().name) : nullptr;
    if (id != nullptr && content.program(*id).fingerprint == image->program().fingerprint)
      images_[raw(*id)] = std::move(image);
  }
}

bool ScriptBinder::reattach(Character& character, const Behaviour& behaviour, Restart restart) {
  character.program = behaviour.program;
  std::optional<Part> part = part_for(behaviour, personality_of(character));
  if (!part) return false;
  const auto is_same = [&](const script::ScriptParameter& each) {
    return part->variables[each.slot] == character.variables[each.slot];
  };
  if (restart == Restart::if_changed && part->image == character.image &&
      (!part->image || std::ranges::all_of(part->image->program().parameters, is_same)))
    return false;

  for (auto next = character.tasks.begin(); next != character.tasks.end();) {
    Task& task = *next++;
    if (std::exchange(task.is_main, false)) task.is_superseded = true;
    const bool goes_on = !task.is_superseded || task.watcher != nullptr;
    if (!goes_on || (!task.is_guest && !make_guest(task, character.variables))) Scheduler::cancel(task);
  }
  const bool has_both = character.image && part->image;
  const bool is_new_to_script = !has_both || character.image->program().name != part->image->program().name;
  if (has_both) carry_over(character, part->image->program(), part->variables);
  character.image = std::move(part->image);
  character.variables = std::move(part->variables);
  character.timers.remove_and_dispose_if(is_orphaned, memory::Release());
  script_changed.raise(character);
  start(character, is_new_to_script ? "spawn" : "");
  return true;
}

std::optional<ScriptBinder::Part> ScriptBinder::part_for(const Behaviour& behaviour,
                                                         const Personality* personality) {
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
    const script::Type type = given != nullptr ? given->type() : (*variables)[parameter.slot].type();
    if (const script::Literal* trait = trait_for(personality, parameter, type)) given = trait;
    if (given == nullptr) continue;
    std::optional<Value> value = Value::from(*given, zone_.arena, script::Author::game);
    if (!value) return refused();
    scheduler_.spend(value->bulk().elements);
    (*variables)[parameter.slot] = std::move(*value);
  }
  scheduler_.spend(variables->size());
  return Part{image, std::move(*variables)};
}

bool ScriptBinder::make_guest(Task& task, const memory::Array<Value>& self_variables) {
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

bool ScriptBinder::start(Character& character, std::string_view first_event) {
  if (!character.image) return true;
  const script::Program& program = character.image->program();
  if (!first_event.empty() && program.handler(first_event) != nullptr &&
      scheduler_.raise(&character, {first_event}) == nullptr)
    return false;
  if (!program.main) return true;
  Task* task = scheduler_.create(character, character.image, *program.main);
  if (task == nullptr) return false;
  task->is_main = true;
  scheduler_.wake(*task);
  return true;
}

}  // namespace passerby::sim
