#include "sim/features/vetting/witnesses.hpp"

#include <fmt/core.h>
#include "base/names.hpp"
#include "base/refusal.hpp"
#include "sim/features/items/item_messages.hpp"
#include "sim/features/vetting/command_records.hpp"

namespace passerby::sim {
namespace {

/// Where each file's handler for the event begins.
std::vector<script::Address> entries_for(const script::Program* program, const std::string& event) {
  const script::Handler* handler = program == nullptr ? nullptr : program->handler(event);
  if (handler == nullptr) return {};
  if (!program->forks.contains(handler->entry)) return {handler->entry};
  std::vector<script::Address> entries;
  for (script::Address fork = handler->entry; fork == handler->entry || program->forks.contains(fork - 1);
       ++fork)
    entries.push_back(program->code[fork].target);
  return entries;
}

/// It has a `slot` only while the player carries it.
script::Literal record_for(const records::Stack& stack, const Player& player, const Content& content) {
  for (const records::Container* container : {&player.record->bag(), &player.record->equipment()}) {
    for (const records::Stack& each : container->stacks()) {
      if (stack.id() != 0 && each.id() == stack.id()) return fields_of_carried(each, content);
    }
  }
  return fields_of(stack, content);
}

}  // namespace

std::deque<Witness> Witnesses::of(const Submission& submission, std::string_view directive) const {
  const std::string event = fmt::format("{} {}", directive, kind_of(submission.message));
  std::deque<Witness> all =
      submission.implied.empty() ? std::deque<Witness>() : of(submission.implied.front(), directive);
  for (Witness& each : all) each.is_of_the_implied = true;
  const auto add = [&](Witness witness) {
    for (const std::size_t count = entries_for(program_of(witness), event).size(); witness.handler < count;
         ++witness.handler)
      all.push_back(witness);
  };
  for (std::size_t index = 0; index < submission.stacks.size(); ++index) {
    const world::ItemDefinition* item = find_in(zone.content().items, submission.stacks[index].item());
    if (item != nullptr && !item->guest.empty()) add({submission.player, item->guest, index});
  }
  add({submission.player});
  const std::vector<Placement>& placed = zone.map().placements;
  for (std::size_t index = 0; submission.player == ObjectId::none && index < placed.size(); ++index) {
    if (const Npc* system = placed[index].role == Role::system ? placements.object_of(index) : nullptr)
      add({system->id});
  }
  if (const Npc* own = placements.zone_object()) add({own->id});
  return all;
}

Task* Witnesses::call(const Witness& witness, const Submission& whole, std::string_view directive) const {
  const Submission& submission = witness.is_of_the_implied ? whole.implied.front() : whole;
  const std::string event = fmt::format("{} {}", directive, kind_of(submission.message));
  const std::vector<script::Address> entries = entries_for(program_of(witness), event);
  Character* owner = population.character(witness.owner);
  if (witness.handler >= entries.size() || owner == nullptr) return nullptr;
  const script::Value argument = argument_for(witness, submission);
  const Cue cue{event, submission.player, {&argument, 1}, submission.player};
  Task* task =
      witness.guest.empty() ? scheduler.create(owner, cue) : binder.create_guest(*owner, witness.guest, cue);
  if (task == nullptr) throw Refusal::busy();
  task->instigator = submission.player;
  task->fiber.next = entries[witness.handler];
  return task;
}

const script::Program* Witnesses::program_of(const Witness& witness) const {
  if (const Behaviour* guest = find_in(zone.content().guests, witness.guest))
    return &zone.content().program(guest->program);
  const Character* owner = witness.guest.empty() ? population.character(witness.owner) : nullptr;
  return owner != nullptr && owner->image ? &owner->image->program() : nullptr;
}

script::Value Witnesses::argument_for(const Witness& witness, const Submission& submission) const {
  script::Literal::Fields fields = fields_of(submission.message);
  fields["command"] = kind_of(submission.message);
  if (submission.message.has_create_character())
    fields["folded"] = name_key(submission.message.create_character().name());
  script::Literal::Elements stacks;
  if (const Player* player = as<Player>(population.find(submission.player))) {
    // An item's script is told of its own alone, or a full bag would take a time that grows by its square.
    const std::span concerned = witness.guest.empty()
                                    ? std::span(submission.stacks)
                                    : std::span(submission.stacks).subspan(witness.stack, 1);
    for (const records::Stack& stack : concerned)
      stacks.push_back(record_for(stack, *player, zone.content()));
  }
  if (!stacks.empty()) fields["stack"] = stacks.front();
  fields["stacks"] = std::move(stacks);

  const script::Literal whole = std::move(fields);
  if (const std::string excess = whole.excess(); !excess.empty()) throw Refusal("bad_value", excess);
  std::optional<script::Value> argument = script::Value::from(whole, zone.arena);
  if (!argument) throw Refusal::busy();
  scheduler.spend(24 * std::size_t{argument->bulk().elements});
  script::Record& record = argument->record();
  for (std::size_t index = 0; index < record.size(); ++index) {
    if (record.key_at(index).text().view() != "target") continue;
    const world::ObjectHead* target =
        population.find_short(static_cast<std::uint32_t>(record.value_at(index).integer()));
    record.pairs.replace(2 * index + 1, target == nullptr ? script::Value() : script::Value(target->id));
  }
  return std::move(*argument);
}

}  // namespace passerby::sim
