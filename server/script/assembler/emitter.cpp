#include "script/assembler/emitter.hpp"

#include <fmt/core.h>

#include <array>

#include "script/assembler/msgid.hpp"
#include "script/limits.hpp"

namespace passerby::script {

using Role = Parameter::Role;

Address Emitter::emit(const Statement& statement, std::uint16_t instruction) {
  scratch_used_ = reserved_scratch;
  stores_.clear();
  Instruction step = own_step(statement, instruction);
  step.cost = 1;
  const Address address = append(step, statement.word);
  for (const Store& store : stores_) append(store.step, *store.at);
  return address;
}

Address Emitter::append(Instruction step, const Token& at) {
  program_.code.push_back(step);
  program_.sites.push_back(symbols_.site(at));
  return static_cast<Address>(program_.code.size() - 1);
}

Instruction Emitter::own_step(const Statement& statement, std::uint16_t instruction) {
  const Descriptor& descriptor = set_.instructions()[instruction];
  const std::vector<Token>& tokens = statement.operands;
  const bool is_condition = descriptor.op == Op::branch_on;
  if (is_condition && tokens.size() == 1) {
    return {.op = Op::branch, .detail = descriptor.detail, .target = symbols_.label(tokens[0])};
  }
  if (!descriptor.accepts(tokens.size())) {
    symbols_.fail(statement.word,
                  fmt::format("wrong number of operands; write '{}'{}", descriptor.signature(),
                              is_condition ? ", or only the label after a 'compare'" : ""));
  }
  if (descriptor.op == Op::leave) return return_step(statement);
  if (descriptor.op == Op::call) return call_step(statement);
  if (descriptor.op == Op::add || descriptor.op == Op::sub) {
    const Scope* scope = scope_of(tokens[0]);
    if (scope != nullptr && scope->add != nullptr) return host_arithmetic(statement, descriptor.op);
  }

  std::vector<Operand> operands;
  operands.reserve(tokens.size());
  for (const Token& token : tokens)
    operands.push_back(operand(token, descriptor.parameter_at(operands.size())));
  if (!stores_.empty() && std::ranges::count(descriptor.parameters, Role::label, &Parameter::role) > 0) {
    // A jump would skip the steps that store.
    symbols_.fail(*stores_.front().at,
                  "expected one of the fiber's own variables, as declared by '.var name'");
  }
  switch (descriptor.op) {
    case Op::abort: return {.op = Op::abort};
    case Op::jump: return {.op = Op::jump, .target = operands[0].index};
    case Op::builtin:
      return {
          .op = Op::builtin, .detail = instruction, .a = list(operands), .b = {Bank::none, operands.size()}};
    default:
      return {.op = descriptor.op,
              .detail = descriptor.detail,
              .a = operands[0],
              .b = operands[1],
              .target = is_condition ? operands[2].index : no_address};
  }
}

Instruction Emitter::call_step(const Statement& statement) {
  const Token& name = statement.operands[0];
  const LabelIndex label = symbols_.label(name);
  const std::uint16_t routine = declarations_.routine_at(label);
  const std::size_t wanted = program_.routines[routine].parameters;
  const std::span given = std::span(statement.operands).subspan(1);
  if (routine == 0 && !given.empty()) {
    symbols_.fail(
        name, fmt::format("a plain label takes no arguments; write '.routine {}, parameter, …' in its place",
                          name.spelling));
  }
  if (given.size() != wanted) {
    symbols_.fail(name, fmt::format("'{}' takes {}, and is given {}", name.spelling,
                                    counted(wanted, "argument"), given.size()));
  }
  std::vector<Operand> arguments;
  for (const Token& token : given) arguments.push_back(read(token));
  return {.op = Op::call, .detail = routine, .a = {Bank::code, label}, .b = list(arguments)};
}

Instruction Emitter::return_step(const Statement& statement) {
  if (statement.operands.empty()) return {.op = Op::leave};
  const Token& outcome = statement.operands[0];
  if (outcome.value != "success" && outcome.value != "failure")
    append({.op = Op::move, .a = declarations_.result(), .b = read(outcome)}, outcome);
  return {.op = Op::leave, .detail = outcome.value == "failure"};
}

const Scope* Emitter::scope_of(const Token& token) const {
  const std::optional<Operand> declared = symbols_.find(token);
  return declared ? places_.scope_of({*declared}) : nullptr;
}

Instruction Emitter::host_arithmetic(const Statement& statement, Op op) {
  const Token& target = statement.operands[0];
  return {.op = Op::add_shared,
          .detail = op == Op::sub,
          .a = places_.resolve(target).operand,
          .b = input(statement.operands[1], parameter::number(""))};
}

Operand Emitter::operand(const Token& token, const Parameter& parameter) {
  switch (parameter.role) {
    case Role::label: return {Bank::code, symbols_.label(token)};
    case Role::event:
      program_.mentions.push_back({parameter.category, constants_.event(token), symbols_.site(token)});
      return constants_.intern(program_.mentions.back().name);
    case Role::output: return write(token, false);
    case Role::update: return write(token, true);
    case Role::shared:
      if (const Scope* scope = scope_of(token); scope == nullptr || scope->name != parameter.category) {
        symbols_.fail(token, fmt::format("expected a variable declared as '{}.name'", parameter.category));
      }
      return places_.resolve(token).operand;
    case Role::input: break;
  }
  return input(token, parameter);
}

void Emitter::check_options(const Token& record, std::string_view known) const {
  for (std::size_t at = 0; at < record.pieces.size(); at += 2) {
    const Token& name = record.pieces[at];
    if (fmt::format(" {} ", known).find(fmt::format(" {} ", name.value)) == std::string::npos)
      symbols_.fail(name, fmt::format("there is no such option; these are all: {}", known));
  }
}

Operand Emitter::input(const Token& token, const Parameter& parameter) {
  if (token.kind == Token::Kind::record && !parameter.fields.empty()) check_options(token, parameter.fields);
  const Operand value = read(token);
  std::optional<Type> type;
  if (token.kind == Token::Kind::text) type = Type::text;
  if (token.kind == Token::Kind::list) type = Type::list;
  if (token.kind == Token::Kind::record) type = Type::record;
  if (value == self_register || value == player_register) type = Type::object;
  if (value.bank == Bank::constant) type = constants_[value].type();

  if (type && parameter.type && type != parameter.type && !(parameter.or_record && type == Type::record))
    symbols_.fail(token, fmt::format("expected {}, and got {}", describe(*parameter.type), describe(*type)));
  if (parameter.category.empty()) return value;
  if (type && type != Type::text)
    symbols_.fail(token, fmt::format("expected the {}'s name", parameter.category));
  if (value.bank == Bank::constant)
    program_.mentions.push_back({parameter.category, *constants_[value].text(), symbols_.site(token)});
  return value;
}

Operand Emitter::read(const Token& token) {
  if (const std::optional<Operand> constant = constants_.evaluate(token)) return *constant;
  return token.kind == Token::Kind::word ? read(places_.resolve(token), token) : combine(token);
}

Operand Emitter::read(const Place& place, const Token& token) {
  if (place.is_whole() && place.operand.bank != Bank::shared) return place.operand;
  if (place.leading_property) {
    // A variable may hold a record instead, and then the key is its field.
    const auto rest = place.path.begin() + 1;
    const Literal::Elements key(place.operand.bank == Bank::scratch ? rest : place.path.begin(), rest);
    const Operand holder = read(Place{place.operand, key, place.leading_property}, token);
    return read(Place{holder, {rest, place.path.end()}, place.property}, token);
  }
  if (!place.path.empty()) {
    const Operand root = read(Place{place.operand}, token);
    const Operand field = new_scratch();
    append(along(place, Op::get_field, field, root), token);
    return field;
  }
  const Operand copy = new_scratch();
  const Op op = place.property ? Op::get_property : Op::get_shared;
  append({.op = op, .detail = place.property.value_or(0), .a = copy, .b = place.operand}, token);
  return copy;
}

Instruction Emitter::along(const Place& place, Op op, Operand a, Operand argument) {
  return {.op = op,
          .detail = static_cast<std::uint16_t>(place.property ? *place.property + 1 : 0),
          .a = a,
          .b = list(std::array{argument, constants_.intern(place.path)})};
}

Operand Emitter::write_field(Place place, const Token& token, bool read_first) {
  const Operand variable = place.operand;
  const std::string of_variable = places_.objection_to_writing({variable}, token);
  const std::string of_property = place.property ? places_.objection_to_writing(place, token) : "";
  if (!of_variable.empty()) symbols_.fail(token, of_variable);
  if (std::exchange(place.leading_property, std::nullopt))
    places_.rely_on_record(place, token, fmt::format("'{}' cannot be changed", token.spelling));
  place.operand = read(Place{variable}, token);
  const Operand copy = read_first ? read(place, token) : new_scratch();
  if (!of_property.empty()) {
    places_.rely_on_record(place, token, of_property);
    place.property.reset();
  }
  stores_.push_back({along(place, Op::set_field, place.operand, copy), &token});
  if (variable.bank == Bank::shared)
    stores_.push_back({{.op = Op::set_shared, .a = variable, .b = place.operand}, &token});
  return copy;
}

Operand Emitter::write(const Token& token, bool read_first) {
  if (token.kind != Token::Kind::word) symbols_.fail(token, "expected a variable or a property to write to");
  const Place place = places_.resolve(token);
  const Bank bank = place.operand.bank;
  const Scope* scope = places_.scope_of(place);
  if ((read_first || !place.path.empty()) && scope != nullptr && scope->add != nullptr) {
    symbols_.fail(
        token, fmt::format("'{}' can be set, added to or subtracted from, and no more; to decide "
                           "on its value, use 'compare_and_set'",
                           token.spelling.substr(0, token.spelling.find('.', token.spelling.find('.') + 1))));
  }
  if (!place.path.empty()) return write_field(place, token, read_first);
  if (const std::string objection = places_.objection_to_writing(place, token); !objection.empty())
    symbols_.fail(token, objection);
  if (!place.property && bank == Bank::fiber) return place.operand;

  // What outlives the fiber is written by a step of its own, which records how to undo it.
  const bool in_register = !place.property && bank == Bank::self;
  const Operand copy = read_first && !in_register ? read(place, token) : new_scratch();
  if (read_first && in_register) append({.op = Op::move, .a = copy, .b = place.operand}, token);
  const Op to_variable = in_register ? Op::store_self : Op::set_shared;
  const Op op = place.property ? Op::set_property : to_variable;
  stores_.push_back(
      {{.op = op, .detail = place.property.value_or(0), .a = place.operand, .b = copy}, &token});
  return copy;
}

/// A string, a list or a record that has variables in it.
Operand Emitter::combine(const Token& token) {
  using enum Token::Kind;
  const bool is_record = token.kind == record;
  if (token.pieces.size() > limits::operands * (is_record ? 2 : 1)) {
    symbols_.fail(token, fmt::format("a {} with variables in it may have {} parts at most",
                                     token.kind == text ? "string" : (is_record ? "record" : "list"),
                                     limits::operands));
  }
  std::vector<Operand> pieces;
  pieces.reserve(token.pieces.size());
  if (is_record) {
    std::map<std::string_view, const Token*> fields;
    for (std::size_t at = 0; at < token.pieces.size(); at += 2)
      fields[token.pieces[at].value] = &token.pieces[at + 1];
    for (const auto& [key, value] : fields)
      pieces.insert(pieces.end(), {constants_.intern(std::string(key)), read(*value)});
  } else {
    for (const Token& piece : token.pieces) pieces.push_back(read(piece));
  }
  const auto count = static_cast<std::uint16_t>(pieces.size());
  if (token.kind == text) {
    pieces.emplace_back(Bank::none, program_.phrasings.size());
    Phrasing& phrasing = program_.phrasings.emplace_back(Phrasing{key_of(token)});
    for (std::size_t index = 0; index < count; ++index)
      phrasing.placeholders[index] = token.pieces[index].kind == word;
  }
  const Operand result = new_scratch();
  append({.op = token.kind == text ? Op::format : (is_record ? Op::make_record : Op::make_list),
          .detail = count,
          .a = result,
          .b = this->list(pieces)},
         token);
  return result;
}

Operand Emitter::new_scratch() {
  const Operand scratch{Bank::scratch, scratch_used_++};
  program_.scratch_registers = std::max(program_.scratch_registers, scratch_used_);
  return scratch;
}

Operand Emitter::list(std::span<const Operand> operands) {
  const Operand first{Bank::none, program_.arguments.size()};
  program_.arguments.insert(program_.arguments.end(), operands.begin(), operands.end());
  return first;
}

}  // namespace passerby::script
