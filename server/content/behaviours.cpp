#include "content/behaviours.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "content/numbers.hpp"
#include "script/assembler/parser.hpp"
#include "script/limits.hpp"
#include "sim/language.hpp"

namespace passerby::content {
namespace {

using script::Literal;
using script::Program;
using script::ScriptParameter;
using script::Token;

std::optional<Literal> literal_of(const Token& token) {
  if (token.kind == Token::Kind::number) return token.number;
  if (token.kind == Token::Kind::word) {
    return token.value == "true" || token.value == "false"
               ? std::optional<Literal>(token.value == "true" ? 1 : 0)
               : std::nullopt;
  }
  if (token.kind == Token::Kind::record) {
    Literal::Fields fields;
    for (std::size_t index = 0; index < token.pieces.size(); index += 2) {
      std::optional<Literal> field = literal_of(token.pieces[index + 1]);
      if (!field) return std::nullopt;
      fields[token.pieces[index].value] = std::move(*field);
    }
    return fields;
  }
  std::string text;
  Literal::Elements elements;
  for (const Token& piece : token.pieces) {
    std::optional<Literal> element = token.kind == Token::Kind::list ? literal_of(piece) : std::nullopt;
    if (!element && piece.kind != Token::Kind::characters) return std::nullopt;
    if (element) {
      elements.push_back(std::move(*element));
    } else {
      text += piece.value;
    }
  }
  return token.kind == Token::Kind::list ? Literal(elements) : Literal(text);
}

/// Such as `30s`, `true` or `[1, 2]`: a map's properties are mostly text.
std::optional<Literal> read_as_source(const std::string& text) {
  const script::ParsedFile parsed = script::parse(SourceFile("", "value " + text));
  const bool is_one_operand = !parsed.faults.has_errors() && parsed.statements.size() == 1 &&
                              parsed.statements[0].operands.size() == 1;
  return is_one_operand ? literal_of(parsed.statements[0].operands[0]) : std::nullopt;
}

std::optional<Literal> literal_of(const tiled::Property& property) {
  const bool is_text = property.type == "string" || property.type == "file" || property.type == "color";
  return is_text ? Literal(property.value) : read_as_source(property.value);
}

Literal scalar_of(const nlohmann::json& value, const JsonNode& field) {
  if (value.is_boolean()) return value.get<bool>() ? 1 : 0;
  if (value.is_string() && value.get_ref<const std::string&>().size() > script::limits::text_bytes)
    field.must_be(fmt::format("{} bytes at most", script::limits::text_bytes));
  if (value.is_string()) return value.get<std::string>();
  const std::optional<std::int64_t> number = parse_number<std::int64_t>(value.dump(), INT64_MIN, INT64_MAX);
  if (!number) field.must_be("a whole number, a string, true, false, or a list or an object of these");
  return *number;
}

/// `field` is the value, or the nearest around it whose place is known.
Literal literal_of(const nlohmann::json& value, const JsonNode& field, std::size_t depth = 0) {
  if (value.is_structured() && depth == script::limits::list_depth)
    field.must_be(fmt::format("nested {} deep at most", script::limits::list_depth));
  const bool is_placed = &value == &field.value();
  if (value.is_object()) {
    Literal::Fields fields;
    const auto add = [&](const std::string& key, const nlohmann::json& member, const JsonNode& place) {
      if (!member.is_null()) fields[key] = literal_of(member, place, depth + 1);
    };
    if (is_placed) {
      for (const JsonNode& member : field.members()) add(member.key(), member.value(), member);
    } else {
      for (const auto& member : value.items()) add(member.key(), member.value(), field);
    }
    return fields;
  }
  if (!value.is_array()) return scalar_of(value, field);
  Literal::Elements elements;
  if (is_placed && std::all_of(value.begin(), value.end(), std::mem_fn(&nlohmann::json::is_object))) {
    for (const JsonNode& element : field.elements())
      elements.push_back(literal_of(element.value(), element, depth + 1));
  } else {
    for (const nlohmann::json& element : value) elements.push_back(literal_of(element, field, depth + 1));
  }
  return elements;
}

/// A parameter that has a default keeps that default's type.
Literal conform(Literal given, const ScriptParameter& parameter, const Program& program,
                const Location& where) {
  const script::Type wanted = program.constants[program.self_variables[parameter.slot].initial].type();
  if (parameter.has_default && given.type() != wanted) {
    std::optional<Literal> converted =
        given.text() != nullptr ? read_as_source(*given.text()) : Literal(given.spelling());
    if (!converted || converted->type() != wanted)
      throw SourceError(where, fmt::format("the parameter '{}' must be {}, as its default is", parameter.name,
                                           describe(wanted)));
    given = std::move(*converted);
  }
  if (const std::string excess = given.excess(); !excess.empty()) throw SourceError(where, excess);
  return given;
}

const ScriptParameter* find_parameter(const Program& program, const std::string& name) {
  const auto found = std::ranges::find(program.parameters, name, &ScriptParameter::name);
  return found == program.parameters.end() ? nullptr : &*found;
}

Guess guess_parameter(const Program& program, const std::string& name) {
  Guess guess(name);
  for (const ScriptParameter& parameter : program.parameters) guess.consider(parameter.name);
  return guess;
}

void warn_of_other_types(const std::string& name, script::Type given, const Location& where,
                         Loading& loading) {
  for (const auto& program : loading.content.programs) {
    const ScriptParameter* parameter = program->code.empty() ? nullptr : find_parameter(*program, name);
    if (parameter == nullptr || !parameter->has_default) continue;
    const script::Type wanted = program->constants[program->self_variables[parameter->slot].initial].type();
    if (wanted != given)
      return loading.diagnostics.warning(
          where, fmt::format("this does nothing in the script '{}', whose '{}' is {}", program->name, name,
                             describe(wanted)));
  }
}

std::string unknown_parameter(const Program& program, const std::string& name) {
  return fmt::format("the script '{}' has no parameter '{}'{}", program.name, unicode::printable(name),
                     guess_parameter(program, name).hint());
}

}  // namespace

sim::Behaviour behaviour_of(const tiled::Properties& properties, sim::Behaviour inherited,
                            const Location& where, Loading& loading) {
  sim::Behaviour behaviour = std::move(inherited);
  if (const tiled::Property* script = properties.find("script")) {
    const ProgramId own = loading.use_script(script->value, script->location);
    if (own != behaviour.program) behaviour = {own};
  }
  if (behaviour.program == ProgramId::none) return behaviour;
  const Program& program = loading.content.program(behaviour.program);
  for (const tiled::Property& property : properties) {
    if (const ScriptParameter* parameter = find_parameter(program, property.name)) {
      std::optional<Literal> given = literal_of(property);
      if (!given)
        throw SourceError(property.location,
                          fmt::format("the parameter '{}' must be a whole number", property.name));
      behaviour.parameters[property.name] =
          conform(std::move(*given), *parameter, program, property.location);
    }
  }
  require_parameters(behaviour, where, loading.content, properties);
  return behaviour;
}

sim::Behaviour behaviour_of(const JsonNode& script, const std::optional<JsonNode>& parameters,
                            Loading& loading) {
  sim::Behaviour behaviour{loading.use_script(script.text(), script.location())};
  const Program& program = loading.content.program(behaviour.program);
  if (program.code.empty()) return behaviour;
  for (const JsonNode& field : parameters ? parameters->members() : std::vector<JsonNode>()) {
    const std::string name = unicode::fold(field.key());
    const ScriptParameter* parameter = find_parameter(program, name);
    if (parameter == nullptr) throw SourceError(field.key_location(), unknown_parameter(program, name));
    behaviour.parameters[name] =
        conform(literal_of(field.value(), field), *parameter, program, field.location());
  }
  require_parameters(behaviour, script.location(), loading.content);
  return behaviour;
}

sim::ByName<Literal> parameters_for_any_script(const JsonNode& parameters, Loading& loading) {
  sim::ByName<Literal> values;
  const auto& programs = loading.content.programs;
  for (const JsonNode& field : parameters.members()) {
    const std::string name = unicode::fold(field.key());
    const auto user = std::ranges::find_if(programs, [&](const auto& each) {
      return !each->code.empty() && find_parameter(*each, name) != nullptr;
    });
    if (user != programs.end()) {
      values[name] =
          conform(literal_of(field.value(), field), *find_parameter(**user, name), **user, field.location());
      warn_of_other_types(name, values[name].type(), field.location(), loading);
    } else if (!loading.diagnostics.has_errors()) {
      loading.diagnostics.warning(field.key_location(),
                                  fmt::format("no script has a parameter '{}'", unicode::printable(name)));
    }
  }
  return values;
}

Literal::Fields literals_in(const tiled::Properties& properties, const Location& where) {
  Literal::Fields fields;
  for (const tiled::Property& property : properties)
    fields.try_emplace(property.name, literal_of(property).value_or(property.value));
  if (const std::string excess = Literal(fields).excess(); !excess.empty()) throw SourceError(where, excess);
  return fields;
}

bool reads_all_properties(const Program& program) {
  const std::optional<std::uint16_t> wanted = sim::language().find_property("properties");
  return std::ranges::any_of(program.code, [&](const script::Instruction& step) {
    return (step.op == script::Op::get_property && step.detail == wanted) ||
           (step.op == script::Op::get_field && step.property_at_end() == wanted);
  });
}

Literal literal_in(const JsonNode& node) {
  return literal_of(node.value(), node);
}

std::optional<std::chrono::milliseconds> duration_from(const std::string& text) {
  const std::optional<Literal> value = read_as_source(text);
  const bool is_duration =
      value && value->integer() != nullptr && *value->integer() >= 0 && text != "true" && text != "false";
  return is_duration ? std::optional(std::chrono::milliseconds(*value->integer())) : std::nullopt;
}

void require_parameters(const sim::Behaviour& behaviour, const Location& where, const sim::Content& content,
                        const tiled::Properties& given) {
  const Program& program = content.program(behaviour.program);
  for (const ScriptParameter& parameter : program.parameters) {
    if (parameter.has_default || behaviour.parameters.contains(parameter.name) || program.code.empty())
      continue;
    const auto near = std::ranges::find_if(given, [&](const tiled::Property& each) {
      return each.name != parameter.name && Guess(each.name).consider(parameter.name).found();
    });
    throw SourceError(where, fmt::format("the script '{}' needs the parameter '{}', which has no default{}",
                                         program.name, parameter.name,
                                         near == given.end() ? ""
                                                             : fmt::format("; the property '{}' is near that",
                                                                           unicode::printable(near->name))));
  }
}

}  // namespace passerby::content
