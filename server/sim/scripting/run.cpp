#include "sim/scripting/run.hpp"

#include "sim/scripting/builtin.hpp"

namespace passerby::sim {

Run::Run(ZoneContext& zone, Systems& all)
    : Host(zone.arena, zone.rules.instructions_per_run), systems(all), zone_(zone) {}

world::ObjectHead& Run::object(ObjectId id) const {
  world::ObjectHead* found = systems.population.find(id);
  if (found != nullptr) return *found;
  if (id == ObjectId::none) throw Fault("this fiber has no player");
  if (id == self_id()) throw Fault("this NPC is gone, and can no longer do that");
  throw Fault("the reference is stale: its object is gone; test it with 'ifexists'");
}

Vec Run::here() const {
  return systems.population.position_of(*task->owner);
}

std::span<world::ObjectHead* const> Run::targets(const Value& reference_or_name) {
  targets_.clear();
  if (reference_or_name.type() != script::Type::text)
    return {&targets_.emplace_back(&object(reference_or_name.object())), 1};
  for (world::ObjectHead* next = systems.population.names().find(as_text(reference_or_name)); next != nullptr;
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
  return zone_.terrain().is_open(named) ? std::optional(centre_of(named)) : std::nullopt;
}

std::chrono::milliseconds Run::duration(const Call& call, std::size_t index) {
  const std::int64_t milliseconds = call.integer(index);
  if (milliseconds < 0) throw Fault("a duration cannot be negative, and got {}", milliseconds);
  return std::chrono::milliseconds(milliseconds);
}

memory::Text Run::as_name(const Value& value) {
  memory::Text name = as_text(value);
  if (name.view().size() > world::longest_name_bytes) {
    throw Fault("a name may have {} bytes at most", world::longest_name_bytes);
  }
  return name;
}

std::uint8_t Run::next_hop(const Call& call) {
  constexpr std::uint8_t suspicious_hops = 32;
  if (task->hops < suspicious_hops) return static_cast<std::uint8_t>(task->hops + 1);
  weigh(heavy);
  systems.faults.warn(call.location(),
                      "signals keep triggering each other, and are held to one step a tick; if that is "
                      "meant, put a 'wait' among them");
  return suspicious_hops;
}

void Run::set_hp(world::ObjectHead& object, std::int64_t hp) {
  // By row, since a spawn later in the run may move the column.
  std::vector<std::int64_t>& column = systems.population.columns().hp;
  journal().on_undo(
      [&column, row = object.row, old = std::exchange(column[object.row], hp)] { column[row] = old; });
}

void Run::set_speed(Character& character, world::Speed speed) {
  weigh(heavy);
  journal().assign(character.motion.speed, speed);
  journal().on_commit([this, &character] { systems.movement.keep_pace(character); });
}

void Run::retire(world::ObjectHead& object) {
  systems.population.retire(object);
  journal().on_undo([this, &object] { systems.population.restore(object); });
}

Outcome Run::announce(const Call& call, world::ObjectHead* made) {
  weigh(heavy);
  if (made == nullptr) return Outcome::fail(zone_.last_refusal);
  journal().on_undo([this, made] { systems.population.retire(*made); });
  call.put(0, Value(made->id));
  return Outcome::next();
}

}  // namespace passerby::sim
