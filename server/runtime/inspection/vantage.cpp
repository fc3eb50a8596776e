#include "runtime/inspection/vantage.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/split.hpp>

#include "base/unicode.hpp"
#include "content/numbers.hpp"
#include "script/json.hpp"
#include "sim/core/core.hpp"
#include "sim/core/scripting/packed_value.hpp"
#include "sim/features/variables/drafts.hpp"
#include "sim/features/variables/saved_variables.hpp"
#include "sim/language.hpp"

namespace passerby::runtime {
namespace {

constexpr std::array<std::string_view, 4> saved_scopes{"player", "account", "zone", "world"};

Json seen(const script::Value& value) {
  if (value.type() == script::Type::integer) return value.integer();
  if (value.type() == script::Type::text) return value.text().view();
  if (value.type() == script::Type::object) return Vantage::reference_to(value.object());
  Json parts = value.type() == script::Type::list ? Json::array() : Json::object();
  if (parts.is_array()) {
    for (const script::Value& element : value.parts()) parts.push_back(seen(element));
    return parts;
  }
  // Its keys differ already, and looking each one up would take a time that grows by its square.
  auto& fields = parts.get_ref<Json::object_t&>();
  for (std::size_t index = 0; index < value.record().size(); ++index)
    fields.emplace_back(value.record().key_at(index).text().view(), seen(value.record().value_at(index)));
  return parts;
}

Json seen(const script::Literal& literal) {
  return Json::parse(script::to_json(literal));
}

/// Visits those of the scope that have been set, as `(name, value)`.
template <class Visitor>
void for_each_stored(const Vantage& from, std::string_view scope, const Visitor& visit) {
  auto& tables = from.core->systems.get<sim::SavedVariables>();
  if (scope == "zone" || scope == "world") {
    for (const auto& [name, value] : scope == "zone" ? tables.of_zone() : tables.of_world())
      visit(name, value);
  } else if (const sim::Player* player = from.player()) {
    const records::Character& record = *player->record;
    for (const records::Variable& each : scope == "player" ? record.variables() : record.shared().variables())
      visit(each.name(), each.value());
  }
}

std::optional<Json> entry_of(const Json& record, const std::string& name) {
  for (const auto& [key, value] : record.items()) {
    if (key == name || unicode::fold(key) == name) return std::optional<Json>(std::in_place, value);
  }
  return std::nullopt;
}

}  // namespace

Vantage Vantage::of(sim::Core& core, const sim::Task& task) {
  script::Value* own = task.is_guest
                           ? task.fiber.variables.begin() + task.fiber.image->program().fiber_variables.size()
                           : task.owner->variables.begin();
  return {&core, &task.fiber, {task.owner->id, own, task.player}};
}

Vantage Vantage::of(sim::Core& core, ObjectId object) {
  const sim::Character* character = core.population.character(object);
  return {&core,
          nullptr,
          {object, character == nullptr ? nullptr : character->variables.begin(),
           sim::as<sim::Player>(character) == nullptr ? ObjectId::none : object}};
}

std::optional<ObjectId> Vantage::referent_of(const Json& value) {
  const bool is_one = value.is_object() && value.size() == 1 && value.contains(reference_key) &&
                      value.front().is_number_unsigned();
  return is_one ? std::optional(ObjectId{value.front().get<std::uint64_t>()}) : std::nullopt;
}

const sim::Player* Vantage::player() const {
  return sim::as<sim::Player>(core->population.find(subject.player));
}

const script::Program* Vantage::program() const {
  if (fiber != nullptr) return &fiber->image->program();
  const sim::Character* self = core->population.character(subject.self);
  return self != nullptr && self->image ? &self->image->program() : nullptr;
}

const script::Frame* Vantage::inner_frame() const {
  const script::Frame* frame = nullptr;
  for (std::size_t out = 0; out < level; ++out) frame = out == 0 ? fiber->frame.get() : frame->outer.get();
  return frame;
}

const script::Routine* Vantage::routine() const {
  const script::Frame* own_frame = level == 0 ? fiber->frame.get() : inner_frame()->outer.get();
  return own_frame == nullptr ? nullptr : &program()->routines[program()->code[own_frame->call].detail];
}

Json Vantage::locals() const {
  Json all = Json::object();
  if (fiber == nullptr) return all;
  const script::Program& code = *program();
  std::vector<const script::Value*> values;
  for (const script::Value& each : fiber->variables) values.push_back(&each);
  const script::Frame* frame = fiber->frame.get();
  for (std::size_t out = 0; out < level; ++out, frame = frame->outer.get()) {
    const script::Value* before = frame->saved.begin();
    for (const std::uint32_t slot : code.routines[code.code[frame->call].detail].variables)
      values[slot] = before++;
  }

  const auto add = [&](std::size_t slot) {
    all.emplace(code.fiber_variables[slot].name, seen(*values[slot]));
  };
  if (const script::Routine* present = routine()) std::ranges::for_each(present->variables, add);
  for (const script::Routine& each : code.routines) {
    for (const std::uint32_t slot : each.variables) values[slot] = nullptr;
  }
  for (std::size_t slot = 0; slot < code.fiber_variables.size(); ++slot) {
    if (values[slot] != nullptr) add(slot);
  }
  return all;
}

Json Vantage::own() const {
  Json all = Json::object();
  const script::Value* value = subject.self_variables;
  if (program() == nullptr || value == nullptr) return all;
  for (const script::Variable& variable : program()->self_variables) all[variable.name] = seen(*value++);
  return all;
}

std::optional<Json> Vantage::saved(std::string_view scope, const std::string& name) const {
  const std::optional<std::uint16_t> number = sim::language().find_scope(scope);
  const bool is_carried = number && sim::language().scopes()[*number].needs_player;
  if (std::ranges::count(saved_scopes, scope) == 0 || (is_carried && player() == nullptr))
    return std::nullopt;
  if (const script::Value* draft =
          core->systems.get<sim::Drafts>().peek(*number, name, is_carried ? player() : nullptr))
    return seen(*draft);
  std::optional<Json> found;
  for_each_stored(*this, scope, [&](const std::string& key, const records::ScriptValue& value) {
    if (key == name) found = seen(sim::to_literal(value));
  });
  if (found || program() == nullptr) return found;
  for (const script::SharedVariable& each : program()->shared_variables) {
    if (each.scope == number && each.name == name) return seen(each.initial);
  }
  return std::nullopt;
}

Json Vantage::saved() const {
  Json all = Json::object();
  const auto add = [&](std::string_view scope, const std::string& name) {
    if (std::optional<Json> value = saved(scope, name))
      all[fmt::format("{}.{}", scope, name)] = std::move(*value);
  };
  if (program() != nullptr) {
    for (const script::SharedVariable& each : program()->shared_variables)
      add(sim::language().scopes()[each.scope].name, each.name);
  }
  for (const std::string_view scope : saved_scopes) {
    const bool is_its_own = (scope == "player" || scope == "account") == (subject.self != ObjectId::none);
    if (fiber == nullptr && is_its_own)
      for_each_stored(*this, scope,
                      [&](const std::string& name, const auto& /*value*/) { add(scope, name); });
  }
  return all;
}

/// Through a host of its own, so that the run under way is not charged for it.
std::optional<Json> Vantage::property(const std::string& name) const try {
  world::ObjectHead* object = core->population.find_remains(subject.self);
  if (object == nullptr) return std::nullopt;
  sim::Task task;
  task.owner = sim::as<sim::Character>(object);
  task.player = subject.player;
  sim::Character stand_in(world::Kind::npc);
  if (task.owner == nullptr) task.owner = &stand_in;
  sim::Run host(core->zone, core->population, core->audience, core->faults, core->systems);
  host.task = &task;
  host.refill_budget();

  const script::InstructionSet& language = sim::language();
  for (const script::Field& field : *core->zone.content().programs.front()->fields) {
    host.receiver = language.field_access().receiver;
    if (field.name == name) return seen(language.field_access().get(host, subject.self, field));
  }
  const std::optional<std::uint16_t> number = language.find_property(name);
  if (!number) return std::nullopt;
  host.receiver = language.properties()[*number].receiver;
  return seen(language.properties()[*number].get(host, subject.self));
} catch (const script::Fault&) {
  return std::nullopt;
}

Json Vantage::properties() const {
  Json all = Json::object();
  const auto add = [&](const std::string& name) {
    if (std::optional<Json> value = property(name)) all[name] = std::move(*value);
  };
  for (const script::Field& field : *core->zone.content().programs.front()->fields) add(field.name);
  for (const script::Property& each : sim::language().properties()) {
    if (!each.name.starts_with("time.")) add(std::string(each.name));
  }
  return all;
}

Json Vantage::bag() const {
  Json all = Json::object();
  if (player() == nullptr) return all;
  for (const records::Stack& stack : player()->record->bag().stacks())
    all["bag." + stack.item()] = all.value("bag." + stack.item(), std::int64_t{0}) + stack.count();
  return all;
}

/// In the order in which a script's names are looked up.
std::optional<Json> Vantage::root(const std::string& name) const {
  if (name.starts_with("bag.") && player() != nullptr) return Json(bag().value(name, std::int64_t{0}));
  const std::string folded = unicode::fold(name);
  if (const std::size_t dot = folded.find('.'); dot != std::string::npos) {
    if (std::optional<Json> value = saved(folded.substr(0, dot), folded.substr(dot + 1))) return value;
  } else if (std::optional<Json> value = entry_of(locals(), folded)) {
    return value;
  }
  if (std::optional<Json> value = entry_of(own(), folded)) return value;
  if (folded == "self") return reference_to(subject.self);
  if (folded == "player") return reference_to(subject.player);
  return property(folded);
}

std::optional<Json> Vantage::read(std::string_view name) const {
  std::vector<std::string> parts;
  boost::split(parts, name, [](char each) { return each == '.'; });
  std::optional<Json> value = parts.size() > 1 ? root(parts[0] + '.' + parts[1]) : std::nullopt;
  const std::size_t used = value ? 2 : 1;
  if (!value) value = root(parts[0]);
  for (std::size_t next = used; value && next < parts.size(); ++next) value = member(*value, parts[next]);
  return value;
}

std::optional<Json> Vantage::member(const Json& holder, const std::string& key) const {
  if (const std::optional<ObjectId> object = referent_of(holder))
    return of(*core, *object).property(unicode::fold(key));
  if (holder.is_object() && holder.contains(key)) return std::optional<Json>(std::in_place, holder[key]);
  const std::optional<std::size_t> index = content::parse_number<std::size_t>(key, 0, SIZE_MAX);
  if (!holder.is_array() || !index || *index >= holder.size()) return std::nullopt;
  return std::optional<Json>(std::in_place, holder[*index]);
}

std::string Vantage::show(const Json& value) const {
  constexpr std::size_t longest = 200;
  if (const std::optional<ObjectId> id = referent_of(value)) {
    const world::ObjectHead* object = core->population.find(*id);
    if (object == nullptr) return *id == ObjectId::none ? "nobody" : "an object that is gone";
    return fmt::format("{} (id {})", object->name.view(), world::HandleTable::short_id(*id));
  }
  std::string text = value.is_structured() ? "" : as_line(value);
  for (auto each = value.begin(); value.is_structured() && each != value.end() && text.size() <= 4 * longest;
       ++each)
    text += fmt::format("{}{}{}", text.empty() ? "" : ", ", value.is_object() ? each.key() + ": " : "",
                        show(*each));
  if (unicode::length(text) > longest) text = text.substr(0, unicode::offset_of(text, longest)) + "…";
  if (value.is_object()) return '{' + text + '}';
  return value.is_array() ? '[' + text + ']' : text;
}

}  // namespace passerby::runtime
