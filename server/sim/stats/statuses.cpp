#include "sim/stats/statuses.hpp"

#include <array>

#include "sim/scripting/builtin.hpp"

namespace passerby::sim {
namespace {

using namespace script::parameter;

Status* find_status(Run& run, Character& bearer, const Call& call) {
  for (Status& status : bearer.standing.statuses) {
    run.weigh(1);
    if (status.definition->key == call.text(1).view()) return &status;
  }
  return nullptr;
}

Outcome add_status(Run& run, Call& call) {
  Character& bearer = run.character(call.object(0));
  const world::StatusDefinition* definition = find_in(run.zone().content().statuses, call.text(1).view());
  if (definition == nullptr) throw Fault("the game has no status '{}'", call.text(1).view());
  const Tick ends = run.zone().after(call.size() > 2 ? Run::duration(call, 2) : definition->duration);
  if (run.systems.population.marks_of(bearer).dead) return Outcome::next();
  script::Journal& journal = run.journal();
  Status* status = find_status(run, bearer, call);
  if (status != nullptr) {
    journal.assign(status->stacks, std::min(status->stacks + 1, definition->stack));
    journal.assign(status->ends, std::max(status->ends, ends));
  } else {
    status = run.systems.statuses.add(bearer, *definition, ends);
    if (status == nullptr) throw Fault("{}", run.zone().last_refusal);
    journal.on_undo([status] { memory::Release()(status); });
  }
  journal.assign(status->source, run.self_id());
  run.weigh(Run::heavy);
  run.systems.stats.settle_after(journal, bearer);
  return Outcome::next();
}

Outcome remove_status(Run& run, Call& call) {
  Character& bearer = run.character(call.object(0));
  if (Status* status = find_status(run, bearer, call)) {
    remove_within(run.journal(), bearer.standing.statuses, *status);
    run.systems.stats.settle_after(run.journal(), bearer);
  }
  return Outcome::next();
}

Outcome if_status(Run& run, Call& call) {
  return find_status(run, run.character(call.object(0)), call) != nullptr ? Outcome::jump(call.label(2))
                                                                          : Outcome::next();
}

}  // namespace

Status* Statuses::add(Character& bearer, const world::StatusDefinition& definition, Tick ends,
                      Tick latest_pulse) {
  memory::Owned<Status> status = statuses_.create();
  if (!status) {
    statuses_.full() ? zone_.refuse("the zone has as many statuses as it may have fibers (max_fibers)")
                     : zone_.refuse_for_memory();
    return nullptr;
  }
  status->bearer = &bearer;
  status->definition = &definition;
  status->ends = ends;
  status->next_pulse =
      definition.interval.count() > 0 ? std::min(next_pulse(*status), latest_pulse) : next_pulse(*status);
  bearer.standing.statuses.push_back(*status);
  schedule(*status);
  return status.release();
}

void Statuses::expire() {
  wheel_.expire(zone_.now, [this](Status& status) {
    if (status.next_pulse <= zone_.now) {
      raise(status, "pulse");
      status.next_pulse = next_pulse(status);
    }
    if (zone_.now < status.ends) return schedule(status);
    raise(status, "expire");
    Character& bearer = *status.bearer;
    memory::Release()(&status);
    stats_.settle(bearer);
  });
}

void Statuses::renew(Character& bearer) const {
  OwnedList<Status>& statuses = bearer.standing.statuses;
  for (Status& status : statuses)
    status.definition = find_in(zone_.content().statuses, status.definition->key);
  statuses.remove_and_dispose_if([](const Status& status) { return status.definition == nullptr; },
                                 memory::Release());
}

void Statuses::schedule(Status& status) {
  wheel_.schedule(status, std::min(status.next_pulse, status.ends));
}

Tick Statuses::next_pulse(const Status& status) const {
  return status.definition->interval.count() > 0 ? zone_.after(status.definition->interval) : Tick{INT64_MAX};
}

void Statuses::raise(const Status& status, std::string_view event) {
  const std::array arguments{status.source == ObjectId::none ? Value() : Value(status.source),
                             Value(std::int64_t{status.stacks})};
  if (Task* task =
          casting_.create_guest(*status.bearer, status.definition->guest, {event, ObjectId::none, arguments}))
    scheduler_.wake(*task);
}

void add_status_instructions(script::InstructionSet& set) {
  set.begin_topic("Statuses");
  set.add({.name = "add_status",
           .parameters = {reference(), name_of(category::status), optional(number("duration"))},
           .summary =
               "Gives the living a timed effect, with this object as the source. One that it has already "
               "lasts longer, and stacks if it can.",
           .example = R"(add_status player, "tough", 5s; print player.max_hp)",
           .function = builtin<add_status>});
  set.add({.name = "remove_status",
           .parameters = {reference(), name_of(category::status)},
           .summary = "Ends it early, if it is there. `expire` is not raised.",
           .example = R"(add_status player, "tough"; remove_status player, "tough"; print player.max_hp)",
           .function = builtin<remove_status>});
  set.add({.name = "ifstatus",
           .parameters = {reference(), name_of(category::status), label()},
           .summary = "Jumps if it has the status.",
           .example = R"(add_status self, "tough"; ifstatus self, "tough", yes)",
           .function = builtin<if_status>});
  set.add_event({"pulse", "source, stacks", false,
                 "On a status's script, at each of its intervals. The source may be gone, or 0."});
  set.add_event({"expire", "source, stacks", false, "On the same, when it has run out."});
}

}  // namespace passerby::sim
