#include "runtime/inspection/objects.hpp"

#include <fmt/core.h>
#include "base/names.hpp"
#include "script/json.hpp"
#include "sim/core/core.hpp"
#include "sim/core/scripting/packed_value.hpp"
#include "sim/features/ground_items/ground_items.hpp"
#include "sim/features/variables/saved_variables.hpp"
#include "sim/language.hpp"
#include "sim/zone.hpp"

namespace passerby::runtime {
namespace {

constexpr std::size_t most_namesakes = 10;
constexpr std::size_t most_fibers_listed = 50;

Json describe_saved(const records::ScriptValue& value) {
  return Json::parse(script::to_json(sim::to_literal(value)));
}

Json describe_stacks(const records::Container& container) {
  Json list = Json::array();
  for (const records::Stack& stack : container.stacks()) {
    Json row{{"item", stack.item()}, {"count", stack.count()}};
    if (stack.id() != 0) row["id"] = stack.id();
    if (!stack.worn().empty()) row["worn"] = stack.worn();
    if (stack.bound_to() != 0) row["bound"] = true;
    for (const records::StateField& field : stack.state())
      row["state"][field.name()] = field.has_text() ? Json(field.text()) : Json(field.value());
    list.push_back(std::move(row));
  }
  return list;
}

Json describe_variables(const std::vector<script::Variable>& names, const script::Value* values) {
  Json all = Json::object();
  for (const script::Variable& variable : names) all[variable.name] = describe(*values++);
  return all;
}

/// The `zone.` and `world.` variables that have been set. With a script, those that it declares.
void describe_shared(const sim::Core& core, const script::Program* program, Json& out) {
  auto& tables = core.systems.get<sim::SavedVariables>();
  for (const auto& [scope, table] :
       {std::pair<std::string, const sim::SavedVariables::Table*>("zone", &tables.of_zone()),
        {"world", &tables.of_world()}}) {
    for (const auto& [name, value] : program == nullptr ? *table : sim::SavedVariables::Table())
      out["saved"][fmt::format("{}.{}", scope, name)] = describe_saved(value);
    for (const script::SharedVariable& each :
         program == nullptr ? std::span<const script::SharedVariable>() : program->shared_variables) {
      const auto set = table->find(each.name);
      if (each.scope == sim::language().find_scope(scope))
        out["saved"][fmt::format("{}.{}", scope, each.name)] =
            describe_saved(set != table->end() ? set->second : sim::pack(each.initial));
    }
  }
}

void describe_scripts(const sim::Core& core, const sim::Character& character, Json& out) {
  if (character.image) {
    const script::Program& program = character.image->program();
    out["script"] = program.name;
    out["variables"] = describe_variables(program.self_variables, character.variables.begin());
    describe_shared(core, &program, out);
  }
  for (const sim::Task& task : character.tasks) {
    if (out["fibers"].size() == most_fibers_listed) break;
    const script::Program& program = task.fiber.image->program();
    out["fibers"].push_back(
        {{"at", program.locate(where_it_waits(core, task)).to_string()},
         {"main", task.is_main},
         {"variables", describe_variables(program.fiber_variables, task.fiber.variables.begin())}});
  }
  for (const sim::Timer& timer : character.timers) {
    if (out["timers"].size() == most_fibers_listed) break;
    out["timers"].push_back({{"event", timer.event.view()}, {"due", timer.due.number}});
  }
}

void describe_character(const sim::Core& core, const sim::Character& character, Json& out) {
  const auto& stats = core.systems.get<sim::Stats>();
  out["team"] = stats.of(character).team.view();
  out["dead"] = bool{core.population.marks_of(character).dead};
  sim::for_each_stat(core.zone.content(), [&](world::StatId stat, const world::StatDefinition& definition) {
    out["stats"][definition.key] = stats.value(character, stat);
  });
  for (const sim::Status& status : stats.of(character).statuses)
    out["statuses"].push_back(
        {{"status", status.definition->key}, {"stacks", status.stacks}, {"ends", status.ends.number}});
  describe_scripts(core, character, out);
}

}  // namespace

Json describe_object(const sim::Core& core, const world::ObjectHead& object) {
  const Vec position = core.population.position_of(object);
  Json out{{"name", object.name.view()},
           {"kind", world::name_of(object.kind)},
           {"id", world::HandleTable::short_id(object.id)},
           {"zone", core.zone.host},
           {"tick", core.zone.now.number},
           {"x", in_tiles(position.x)},
           {"y", in_tiles(position.y)},
           {"hidden", bool{core.population.marks_of(object).hidden}}};
  if (const Tile tile = core.zone.tile_of(position); !core.zone.terrain().tiling().has_squares())
    out.update({{"column", tile.x}, {"row", tile.y}});
  if (const auto* character = sim::as<sim::Character>(&object)) describe_character(core, *character, out);
  if (const auto* player = sim::as<sim::Player>(&object)) describe_belongings(*player->record, out);
  if (const auto* item = sim::as<sim::GroundItem>(&object)) {
    const sim::Pile& pile = core.systems.get<sim::GroundItems>().of(*item);
    out.update({{"item", pile.item.view()}, {"count", pile.count}, {"expires", pile.due.number}});
  }
  return out;
}

std::vector<Json> describe_named(const sim::Zone& zone, const std::string& name) {
  std::vector<Json> found;
  if (zone.is_vacant()) return found;
  const std::string key = name_key(name);
  // Folding is slow, and a crowd mostly shares a few names.
  std::map<std::string_view, bool> matches;
  for (const world::ObjectHead* object : zone.core().population.columns().object) {
    const auto [match, is_new] = matches.try_emplace(object->name.view());
    if (is_new) match->second = name_key(match->first) == key;
    // A player must not be lost among NPCs of the same name, and taken to be offline.
    const bool has_room = found.size() < most_namesakes || object->kind == world::Kind::player;
    if (match->second && has_room && !object->retired) found.push_back(describe_object(zone.core(), *object));
  }
  if (const sim::ZoneContext& place = zone.core().zone; name_key(place.id.map) == key) {
    found.push_back(
        {{"name", place.id.map}, {"kind", "map"}, {"zone", place.host}, {"tick", place.now.number}});
    describe_shared(zone.core(), nullptr, found.back());
  }
  return found;
}

script::Address where_it_waits(const sim::Core& core, const sim::Task& task) {
  const script::Fiber& fiber = task.fiber;
  const bool has_waited =
      fiber.next > 0 && fiber.image->program().code[fiber.next - 1].op == script::Op::builtin;
  return fiber.next - (has_waited && !fiber.resuming && !core.scheduler.is_ready(task) ? 1 : 0);
}

void describe_belongings(const records::Character& character, Json& out) {
  out["account"] = character.account();
  out["bag"] = describe_stacks(character.bag());
  out["equipment"] = describe_stacks(character.equipment());
  out["bank"] = describe_stacks(character.shared().bank());
  out["letters"] = character.letters_size();
  for (const records::Variable& each : character.variables())
    out["saved"]["player." + each.name()] = describe_saved(each.value());
  for (const records::Variable& each : character.shared().variables())
    out["saved"]["account." + each.name()] = describe_saved(each.value());
  for (const records::Quest& quest : character.quests())
    out["quests"].push_back(
        {{"quest", quest.key()}, {"active", quest.active()}, {"times_done", quest.times_done()}});
}

Json describe(const script::Value& value) {
  if (value.type() == script::Type::integer) return value.integer();
  std::string text;
  value.append_to(text);
  return text;
}

double in_tiles(Millitiles length) {
  return static_cast<double>(length) / one_tile;
}

}  // namespace passerby::runtime
