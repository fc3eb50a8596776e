#include "sim/features/stats/statuses.hpp"

#include <array>

#include "sim/core/blueprint.hpp"
#include "sim/core/scripting/builtin.hpp"
#include "sim/definitions/category.hpp"
#include "sim/features/stats/interruptions.hpp"

namespace passerby::sim {
namespace {

using namespace script::parameter;

struct StatusInstructions {
  Population& population;
  Stats& stats;
  Statuses& statuses;
  Interruptions& interruptions;

  Status* find_status(Run& run, Character& bearer, const Call& call) const {
    for (Status& status : stats.of(bearer).statuses) {
      run.weigh(1);
      if (status.definition->key == call.text(1).view()) return &status;
    }
    return nullptr;
  }

  Outcome add_status(Run& run, Call& call) const {
    Character& bearer = run.character(call.object(0));
    const world::StatusDefinition* definition = find_in(run.zone().content().statuses, call.text(1).view());
    if (definition == nullptr) throw Fault("the game has no status '{}'", call.text(1).view());
    const Tick ends = run.zone().after(call.size() > 2 ? Run::duration(call, 2) : definition->duration);
    if (population.marks_of(bearer).dead) return Outcome::next();
    script::Journal& journal = run.journal();
    Status* status = find_status(run, bearer, call);
    if (status != nullptr) {
      if (status->stacks < definition->stack) journal.assign(status->stacks, status->stacks + 1);
      journal.assign(status->ends, std::max(status->ends, ends));
    } else {
      status = statuses.add(bearer, *definition, ends);
      if (status == nullptr) throw Fault("{}", run.zone().last_refusal);
      journal.on_undo([status] { memory::Release()(status); });
    }
    const Player* caster = as<Player>(run.task->owner);
    journal.assign(status->source, run.self_id());
    journal.assign(status->source_character, CharacterId{caster == nullptr ? 0 : caster->record->id()});
    if (definition->stuns) journal.on_commit([this, &bearer] { interruptions.interrupt(bearer); });
    run.weigh(Run::heavy);
    stats.settle_after(journal, bearer);
    return Outcome::next();
  }

  Outcome remove_status(Run& run, Call& call) const {
    Character& bearer = run.character(call.object(0));
    if (Status* status = find_status(run, bearer, call)) {
      remove_within(run.journal(), stats.of(bearer).statuses, *status);
      stats.settle_after(run.journal(), bearer);
    }
    return Outcome::next();
  }

  Outcome if_status(Run& run, Call& call) const {
    return find_status(run, run.character(call.object(0)), call) != nullptr ? Outcome::jump(call.label(2))
                                                                            : Outcome::next();
  }
};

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
  stats_.of(bearer).statuses.push_back(*status);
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

void Statuses::renew(Character& bearer) {
  Player* player = as<Player>(&bearer);
  OwnedList<Status>& statuses = stats_.of(bearer).statuses;
  for (auto next = statuses.begin(); next != statuses.end();) {
    Status& status = *next++;
    const world::StatusDefinition* definition = find_in(zone_.content().statuses, status.definition->key);
    if (definition == nullptr) {
      if (player != nullptr) *player->record->add_statuses() = to_record(status, zone_);
      memory::Release()(&status);
    } else if (std::exchange(status.definition, definition)->interval != definition->interval) {
      status.next_pulse = next_pulse(status);
      leave_list<Waiter>(status);
      schedule(status);
    }
  }
  if (player != nullptr) restore(*player, *player->record->mutable_statuses());
}

void Statuses::restore(Character& bearer, google::protobuf::RepeatedPtrField<records::Countdown>& stored) {
  using std::chrono::milliseconds;
  const auto is_taken_up = [&](const records::Countdown& each) {
    const world::StatusDefinition* definition = find_in(zone_.content().statuses, each.key());
    if (definition == nullptr) return false;
    if (Status* status = add(bearer, *definition, zone_.after(milliseconds(each.left_ms())),
                             zone_.after(milliseconds(each.next_pulse_ms())))) {
      status->stacks = std::max(each.stacks(), 1);
      status->source_character = CharacterId{each.source()};
    }
    return true;
  };
  stored.erase(std::remove_if(stored.begin(), stored.end(), is_taken_up), stored.end());
}

records::Countdown Statuses::to_record(const Status& status, const ZoneContext& zone) {
  records::Countdown record;
  record.set_key(status.definition->key);
  record.set_left_ms(zone.time_until(status.ends).count());
  record.set_stacks(status.stacks);
  record.set_next_pulse_ms(zone.time_until(status.next_pulse).count());
  record.set_source(raw(status.source_character));
  return record;
}

void Statuses::schedule(Status& status) {
  wheel_.schedule(status, std::min(status.next_pulse, status.ends));
}

Tick Statuses::next_pulse(const Status& status) const {
  return status.definition->interval.count() > 0 ? zone_.after(status.definition->interval) : Tick{INT64_MAX};
}

void Statuses::raise(const Status& status, std::string_view event) {
  const Player* caster = population_.player_of(status.source_character);
  const ObjectId source = caster != nullptr ? caster->id : status.source;
  const std::array arguments{source == ObjectId::none ? Value() : Value(source),
                             Value(std::int64_t{status.stacks_in_effect()})};
  if (Task* task =
          binder_.create_guest(*status.bearer, status.definition->guest, {event, ObjectId::none, arguments}))
    scheduler_.wake(*task);
}

void add_status_instructions(Blueprint& blueprint) {
  script::InstructionSet& set = blueprint.add_zone_system<StatusInstructions>();
  set.begin_topic("Statuses");
  set.add({.name = "add_status",
           .parameters = {reference(), name_of(category::status), optional(number("duration"))},
           .summary =
               "Gives the living a timed effect, with this object as the source. One that it has already "
               "lasts longer, and stacks if it can.",
           .example = R"(add_status player, "tough", 5s; print player.max_hp)",
           .function = builtin<&StatusInstructions::add_status>});
  set.add({.name = "remove_status",
           .parameters = {reference(), name_of(category::status)},
           .summary = "Ends it early, if it is there. `expire` is not raised.",
           .example = R"(add_status player, "tough"; remove_status player, "tough"; print player.max_hp)",
           .function = builtin<&StatusInstructions::remove_status>});
  set.add({.name = "ifstatus",
           .parameters = {reference(), name_of(category::status), label()},
           .unwatched = Unwatched::is_harmless,
           .summary = "Jumps if it has the status.",
           .example = R"(add_status self, "tough"; ifstatus self, "tough", yes)",
           .function = builtin<&StatusInstructions::if_status>});
  set.add_event({"pulse", "source, stacks", false,
                 "On a status's script, at each of its intervals. The source may be gone, or 0."});
  set.add_event({"expire", "source, stacks", false, "On the same, when it has run out."});
}

}  // namespace passerby::sim
