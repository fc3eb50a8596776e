#include "sim/core/scripting/run.hpp"

#include "sim/core/interest/audience.hpp"
#include "sim/core/scripting/builtin.hpp"
#include "sim/core/scripting/fault_log.hpp"

namespace passerby::sim {

Run::Run(ZoneContext& zone, Population& population, Audience& audience, FaultLog& faults,
         const Systems& systems)
    : Host(zone.arena, zone.rules.instructions_per_run),
      zone_(zone),
      population_(population),
      audience_(audience),
      faults_(faults),
      systems_(systems) {}

world::ObjectHead& Run::object(ObjectId id) const {
  world::ObjectHead* found = population_.find(id);
  if (found != nullptr) return *found;
  if (id == ObjectId::none) throw Fault("this fiber has no player");
  if (id == self_id()) throw Fault("this NPC is gone, and can no longer do that");
  throw Fault("the reference is stale: its object is gone; test it with 'ifexists'");
}

world::ObjectHead& Run::remains(ObjectId id) const {
  if (id == self_id()) return *task->owner;
  Npc* npc = as<Npc>(population_.find_remains(id));
  return npc != nullptr && zone_.now <= npc->readable_until ? *npc : object(id);
}

Character& Run::character(ObjectId id) const {
  Character* found = as<Character>(&object(id));
  if (found == nullptr) throw Fault("expected a player or an NPC, and got an item");
  return *found;
}

Character* Run::source(const Call& call, std::size_t index) const {
  if (index >= call.size()) return task->owner;
  return call.value(index) == Value() ? nullptr : population_.character(call.object(index));
}

Npc& Run::self_as_npc() const {
  Npc* npc = as<Npc>(&self());
  if (npc == nullptr || npc->role != Role::npc) throw Fault("only an NPC can do that");
  return *npc;
}

Vec Run::here() const {
  return population_.position_of(*task->owner);
}

std::span<world::ObjectHead* const> Run::targets(const Value& reference_or_name) {
  targets_.clear();
  if (reference_or_name.type() != script::Type::text)
    return {&targets_.emplace_back(&object(reference_or_name.object())), 1};
  for (world::ObjectHead* next = population_.names().find(as_text(reference_or_name)); next != nullptr;
       next = world::NameTable::next_namesake(*next)) {
    charge(1);
    targets_.push_back(next);
  }
  return targets_;
}

std::span<world::ObjectHead* const> Run::targets_or_self(const Call& call, std::size_t index) {
  return targets(index < call.size() ? call.value(index) : Value(self_id()));
}

memory::Array<Value> Run::values_from(const Call& call, std::size_t first) {
  auto values = memory::Array<Value>::make(arena(), call.size() - first);
  if (!values) out_of_memory();
  weigh(values->size());
  for (std::size_t index = first; index < call.size(); ++index) (*values)[index - first] = call.value(index);
  return std::move(*values);
}

Millitiles Run::radius(const Call& call, std::size_t index) {
  return static_cast<Millitiles>(std::clamp<std::int64_t>(call.integer(index), 0, furthest_tile) * one_tile);
}

Tile Run::tile(const Call& call, std::size_t first) {
  return clamped_tile(call.integer(first), call.integer(first + 1));
}

std::optional<Vec> Run::open_spot(const Call& call, std::size_t first) const {
  if (call.size() <= first) return here();
  const Tile named = tile(call, first);
  return zone_.terrain().is_open(named) ? std::optional(zone_.centre_of(named)) : std::nullopt;
}

void Run::negative_duration(std::int64_t milliseconds) {
  throw Fault("a duration cannot be negative, and got {}", milliseconds);
}

memory::Text Run::as_name(const Value& value) {
  memory::Text name = as_text(value);
  if (name.view().size() > world::longest_name_bytes) {
    throw Fault("a name may have {} bytes at most", world::longest_name_bytes);
  }
  return name;
}

std::string Run::for_player(const Value& value) {
  const memory::Text text = as_text(value);
  if (!zone_.content().translations->is_empty()) take_on(Translations::weight_of(text.phrase().gloss));
  return zone_.content().render(text.phrase(), player().language);
}

std::uint8_t Run::next_hop(const Call& call) {
  constexpr std::uint8_t suspicious_hops = 32;
  if (task->hops < suspicious_hops) return static_cast<std::uint8_t>(task->hops + 1);
  weigh(heavy);
  faults_.warn(call.location(),
               "signals keep triggering each other, and are held to one step a tick; if that is "
               "meant, put a 'wait' among them");
  return suspicious_hops;
}

void Run::retire(world::ObjectHead& object) {
  population_.retire(object);
  journal().on_undo([this, &object] { population_.restore(object); });
}

void Run::rename(world::ObjectHead& object, memory::Text name) {
  weigh(heavy / 4);
  const Population::Renaming done = population_.rename(object, std::move(name));
  journal().on_undo([this, &object, done] { population_.rename(object, done.old_name, done.old_neighbour); });
  charge(done.namesakes_passed / 4);
}

Outcome Run::announce(const Call& call, world::ObjectHead* made) {
  weigh(heavy);
  if (made == nullptr) return Outcome::fail(zone_.last_refusal);
  journal().on_undo([this, made] { population_.retire(*made); });
  if (const Character* character = as<Character>(made)) weigh(2 * character->variables.size());
  // Weighed at the end, so that whether a run fits does not depend on how many are watching.
  journal().on_commit([this, made] {
    const std::size_t to_show_eight = 64 + 4 * made->name.view().size();
    weigh(to_show_eight * audience_.work_around(population_.position_of(*made)));
  });
  call.put(0, Value(made->id));
  return Outcome::next();
}

}  // namespace passerby::sim
