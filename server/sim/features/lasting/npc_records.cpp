#include "sim/features/lasting/npc_records.hpp"

#include "base/angle.hpp"
#include "sim/core/scripting/packed_value.hpp"
#include "sim/definitions/category.hpp"

namespace passerby::sim {

void NpcRecords::plug_into(Hooks& hooks) {
  hooks.phases.removals.subscribe([this] { report_the_retired(lost); });
  hooks.reload.beginning.subscribe([this] {
    for (const auto& [id, record] : records_) std::ignore = record_of(*as<Npc>(population_.find(id)));
  });
  hooks.reload.done.subscribe([this](const Replaced&) { report_the_retired(orphaned); });
  spawner_.choosing_behaviour.subscribe([this](const Npc& npc, std::optional<Behaviour>& behaviour) {
    if (const auto found = records_.find(npc.id); found != records_.end())
      behaviour = behaviour_of(found->second);
  });
}

void NpcRecords::enrol(Npc& npc) {
  const auto [entry, is_new] = records_.try_emplace(npc.id);
  if (!is_new) return;
  records::Npc& record = entry->second;
  record.set_serial(committer_.new_id());
  if (npc.breed != nullptr) record.set_kind(npc.breed->key);
  const Placement* source = placements_.source_of(npc);
  const bool runs_its_kinds =
      npc.breed != nullptr &&
      (source == nullptr || (source->behaviour.program == npc.breed->behaviour.program &&
                             source->behaviour.parameters == npc.breed->behaviour.parameters));
  if (!runs_its_kinds) record.set_script(npc.image ? npc.image->program().name : "");
  if (!runs_its_kinds && source != nullptr)
    *record.mutable_parameters() = pack(script::Literal(source->behaviour.parameters)).record().fields();
  placements_.let_go(npc);
  spawn_areas_.let_go(npc);
}

const records::Npc& NpcRecords::record_of(const Npc& npc) {
  records::Npc& record = records_.at(npc.id);
  pack_into(script::Value(npc.name), *record.mutable_name());
  record.set_personality(npc.personality != nullptr ? npc.personality->name : "");
  const StatBlock& block = stats_.of(npc);
  block.team.view() == usual_team(npc) ? record.clear_team()
                                       : record.set_team(std::string(block.team.view()));
  record.set_hp(population_.columns().hp[npc.row]);
  stats_.store_in(*record.mutable_stats(), npc, zone_.content().stats);
  record.clear_statuses();
  for (const Status& status : block.statuses) *record.add_statuses() = Statuses::to_record(status, zone_);
  store_variables(npc, record);
  timers_.store(npc, *record.mutable_timers());
  const Looks::Layers look = looks_.own_look(npc);
  record.mutable_look()->Assign(look.begin(), look.end());
  record.set_facing(movement_.facing(npc));
  record.set_hidden(population_.marks_of(npc).hidden);
  return record;
}

Npc* NpcRecords::restore(records::Npc record, Vec position, const Player* master) {
  const Content& content = zone_.content();
  const NpcKind* kind = find_in(content.npc_kinds, record.kind());
  const std::optional<Behaviour> behaviour = behaviour_of(record);
  if (!behaviour) {
    kind == nullptr && !record.kind().empty() ? orphans_.note(category::kind, record.kind())
                                              : orphans_.note(category::script, record.script());
    return nullptr;
  }
  Npc* npc = spawner_.bring_back({record.name().text(), record.name().gloss()}, *behaviour, position, kind,
                                 content.find_personality(record.personality()));
  if (npc == nullptr) return nullptr;
  if (master != nullptr) npc->master = master->id;
  stats_.of(*npc).team = memory::Text::make(zone_.arena, record.has_team() ? record.team() : usual_team(*npc))
                             .value_or(memory::Text());
  stats_.restore(*npc, record.stats());
  statuses_.restore(*npc, *record.mutable_statuses());
  population_.columns().hp[npc->row] = record.hp();
  population_.columns().marks[npc->row].hidden = record.hidden();
  restore_variables(*npc, record);
  timers_.restore(*npc, record.timers());
  looks_.set_own_look(*npc, {record.look().begin(), record.look().end()});
  movement_.face(*npc, direction_of(Angle::of_degrees(record.facing())));
  stats_.begin(*npc);
  records_.emplace(npc->id, std::move(record));
  return npc;
}

void NpcRecords::put_away(Npc& npc) {
  records_.erase(npc.id);
  population_.retire(npc);
}

std::optional<Behaviour> NpcRecords::behaviour_of(const records::Npc& record) const {
  const NpcKind* kind = find_in(zone_.content().npc_kinds, record.kind());
  if (kind == nullptr && !record.kind().empty()) return std::nullopt;
  if (record.script().empty()) return kind != nullptr && !record.has_script() ? kind->behaviour : Behaviour();
  const ProgramId* program = find_in(zone_.content().scripts, record.script());
  if (program == nullptr) return std::nullopt;
  Behaviour behaviour{*program};
  for (const records::Variable& parameter : record.parameters())
    behaviour.parameters[parameter.name()] = to_literal(parameter.value());
  return behaviour;
}

std::string_view NpcRecords::usual_team(const Npc& npc) const {
  if (const Character& principal = population_.principal_of(npc); &principal != &npc)
    return stats_.of(principal).team.view();
  return npc.breed != nullptr ? npc.breed->team : std::string_view();
}

/// One that holds a reference starts afresh, since that means nothing elsewhere.
void NpcRecords::store_variables(const Npc& npc, records::Npc& record) const {
  constexpr std::size_t most_bytes = std::size_t{64} << 10;
  if (!npc.image) return;
  const auto& slots = npc.image->program().self_slots;
  auto& stored = *record.mutable_variables();
  std::size_t room = most_bytes;
  for (const auto& [name, slot] : slots) {
    const script::Value& value = npc.variables[slot];
    const auto found = std::find_if(stored.begin(), stored.end(),
                                    [&, &wanted = name](const auto& each) { return each.name() == wanted; });
    const std::size_t bytes = value.bulk().elements + value.bulk().text_bytes;
    if (bytes > room) {
      zone_.refuse(
          "the self. variables of a companion or a kept NPC are over 64 KiB, and some keep an older value");
    } else if (!can_be_packed(value, room)) {
      if (found != stored.end()) stored.erase(found);
    } else {
      records::Variable& variable = found != stored.end() ? *found : *stored.Add();
      variable.set_name(name);
      pack_into(value, *variable.mutable_value());
      room -= bytes;
    }
  }
}

void NpcRecords::restore_variables(Npc& npc, const records::Npc& record) const {
  if (!npc.image) return;
  const auto& slots = npc.image->program().self_slots;
  for (const records::Variable& variable : record.variables()) {
    const auto slot = slots.find(variable.name());
    if (slot == slots.end()) continue;
    if (std::optional<script::Value> value = unpack(variable.value(), zone_.arena)) {
      npc.variables[slot->second] = std::move(*value);
    } else {
      zone_.refuse_for_memory();
    }
  }
}

void NpcRecords::report_the_retired(const Event<const Npc&, const records::Npc&>& event) {
  if (records_.empty()) return;
  population_.for_each_retired([&](world::ObjectHead& object) {
    if (const auto gone = object.retired ? records_.extract(object.id) : decltype(records_)::node_type())
      event.raise(static_cast<Npc&>(object), gone.mapped());
  });
}

}  // namespace passerby::sim
