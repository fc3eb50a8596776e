#include "content/definitions/fields.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "base/unicode.hpp"
#include "content/behaviours.hpp"
#include "content/numbers.hpp"
#include "sim/definitions/category.hpp"
#include "sim/definitions/content.hpp"
#include "world/object_head.hpp"

namespace passerby::content {
namespace {

using Type = world::StatDefinition::Type;

/// A directive stands for any of its handlers.
bool guest_handles(const script::Program& program, std::string_view event) {
  const auto fits = [&](const script::Handler& each) {
    return each.event.substr(0, each.event.find(' ')) == event;
  };
  return std::ranges::any_of(program.handlers, fits) || (event == "use" && program.main);
}

std::string text_of(const JsonNode& field) {
  return field.value().is_string() ? field.text() : field.value().dump();
}

}  // namespace

std::string name_in(const JsonNode& field) {
  std::string name = field.text();
  if (name.size() > world::longest_name_bytes)
    field.must_be(fmt::format("{} bytes at most", world::longest_name_bytes));
  return name;
}

bool truth_in(const JsonNode& field) {
  if (!field.value().is_boolean()) field.must_be("true or false");
  return field.value().get<bool>();
}

std::vector<std::string> words_in(const JsonNode& field) {
  const nlohmann::json& value = field.value();
  if (value.is_string()) return {field.text()};
  if (!value.is_array() || value.empty() ||
      !std::all_of(value.begin(), value.end(), std::mem_fn(&nlohmann::json::is_string)))
    field.must_be("a string, or a list of strings");
  return value.get<std::vector<std::string>>();
}

std::size_t choice_in(const JsonNode& field, std::initializer_list<std::string_view> words) {
  const auto* found = std::ranges::find(words, text_of(field));
  if (found == words.end()) field.must_be(fmt::format(R"(one of "{}")", fmt::join(words, R"(", ")")));
  return static_cast<std::size_t>(found - words.begin());
}

Millitiles length_in(const JsonNode& field, double least, double most) {
  const std::optional<double> tiles = parse_number(field.value().dump(), least, most);
  if (!tiles) field.must_be(fmt::format("a number from {} to {}", least, most));
  return static_cast<Millitiles>(std::lround(*tiles * one_tile));
}

std::chrono::milliseconds duration_in(const JsonNode& field) {
  const std::optional<std::chrono::milliseconds> duration = duration_from(text_of(field));
  if (!duration) field.must_be(R"(a duration, such as "500ms" or "2s")");
  return *duration;
}

world::Amount cooldown_in(const JsonNode& field, Loading& loading) {
  const std::string text = text_of(field);
  const bool is_name = field.value().is_string() && text.find_first_of("-0123456789") != 0;
  if (is_name) return {.stat = stat_named(text, field.location(), loading, Type::attribute)};
  return {duration_in(field).count()};
}

world::StatId stat_named(const std::string& name, const Location& where, Loading& loading,
                         std::optional<Type> type) {
  const world::StatId stat = loading.use_stat(name, where);
  if (type && loading.content.stat(stat).type != *type && !loading.unreadable.contains("stat")) {
    throw SourceError(where,
                      fmt::format(fmt::runtime(type == Type::attribute
                                                   ? "'{}' is a resource, and an attribute is needed here"
                                                   : "'{}' is an attribute, and a resource is needed here"),
                                  unicode::printable(name)));
  }
  return stat;
}

world::Modifiers modifiers_in(const JsonNode& field, Loading& loading) {
  world::Modifiers modifiers;
  for (const JsonNode& each : field.members()) {
    world::Modifier& modifier = modifiers.emplace_back(
        world::Modifier{stat_named(each.key(), each.key_location(), loading, Type::attribute)});
    std::string text = text_of(each);
    const bool is_percentage = text.ends_with('%');
    if (is_percentage) text.pop_back();
    const std::optional<std::int32_t> number =
        parse_number(std::string_view(text).substr(text.starts_with('+') ? 1 : 0), INT32_MIN, INT32_MAX);
    if (!number) each.must_be(R"(a whole number, or a percentage such as "-20%")");
    (is_percentage ? modifier.percent : modifier.flat) = *number;
  }
  return modifiers;
}

sim::StatValues values_in(const JsonNode& field, std::optional<world::StatDefinition::Type> type,
                          Loading& loading) {
  sim::StatValues values;
  for (const JsonNode& each : field.members())
    values.emplace_back(stat_named(each.key(), each.key_location(), loading, type),
                        each.integer(0, world::largest_stat));
  return values;
}

std::string attack_in(const JsonNode& field, Loading& loading) {
  using Target = sim::SkillDefinition::Target;
  loading.require(sim::category::skill, field.text(), field.location());
  if (const auto skill = loading.content.skills.find(field.text()); skill != loading.content.skills.end()) {
    if (skill->second.target != Target::enemy && skill->second.target != Target::tile)
      field.must_be("a skill that is used on an enemy or a tile");
  }
  return field.text();
}

void warn_if_given(const JsonNode& entry, const char* field, std::string_view why, Loading& loading) {
  if (const std::optional<JsonNode> given = entry.member(field))
    loading.diagnostics.warning(given->key_location(), fmt::format(R"("{}" does nothing {})", field, why));
}

std::string text_of_state(const JsonNode& field, std::string text) {
  if (text.size() > world::longest_name_bytes)
    field.must_be(fmt::format("{} bytes at most", world::longest_name_bytes));
  return text;
}

bool may_handle(const JsonNode& entry, std::string_view event, const Loading& loading) {
  const std::optional<JsonNode> name = entry.member("script") ? entry.member("script") : entry.member("use");
  if (!name) return false;
  const ProgramId* id = sim::find_in(loading.content.scripts, text_of(*name));
  if (id == nullptr) return true;
  const script::Program& program = loading.content.program(*id);
  return program.code.empty() || guest_handles(program, event);
}

void require_script_for(const JsonNode& entry, const JsonNode& parameters) {
  if (!entry.member("script") && !entry.member("use"))
    throw SourceError(parameters.key_location(), R"("params" needs a "script")");
}

std::string guest_in(const JsonNode& entry, const JsonNode& field, std::string_view category,
                     std::initializer_list<std::string_view> events, Loading& loading) {
  loading.of_players.insert(loading.use_script(field.text(), field.location()));
  const sim::Behaviour behaviour = behaviour_of(field, entry.member("params"), loading);
  const script::Program& program = loading.content.program(behaviour.program);
  if (program.code.empty()) return "";
  const auto is_handled = [&](std::string_view event) { return guest_handles(program, event); };
  if (std::ranges::none_of(events, is_handled)) {
    field.must_be(fmt::format("a script that {}handles '{}'",
                              category == sim::category::item ? "has a main fiber, or " : "",
                              fmt::join(events, "' or '")));
  }
  if (!program.self_slots.empty())
    field.must_be(fmt::format(
        "a script without self. variables, since its self is whoever has or uses the {}", category));
  return loading.content.guests.emplace(fmt::format("{} {}", category, entry.key()), behaviour).first->first;
}

}  // namespace passerby::content
