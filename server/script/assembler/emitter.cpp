#include "script/assembler/emitter.hpp"

#include <fmt/core.h>

#include <array>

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
  if (!declared || declared->bank != Bank::shared) return nullptr;
  return &set_.scopes()[program_.shared_variables[declared->index].scope];
}

Instruction Emitter::host_arithmetic(const Statement& statement, Op op) {
  const Token& target = statement.operands[0];
  return {.op = Op::add_shared,
          .detail = op == Op::sub,
          .a = resolve(target.value, target).operand,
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
      return resolve(token.value, token).operand;
    case Role::input: break;
  }
  return input(token, parameter);
}

Operand Emitter::input(const Token& token, const Parameter& parameter) {
  const Operand value = read(token);
  std::optional<Type> type;
  if (token.kind == Token::Kind::text) type = Type::text;
  if (token.kind == Token::Kind::list) type = Type::list;
  if (value == self_register || value == player_register) type = Type::object;
  if (value.bank == Bank::constant) type = constants_[value].type();

  if (type && parameter.type && type != parameter.type)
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
  return token.kind == Token::Kind::word ? read(resolve(token.value, token), token) : combine(token);
}

Operand Emitter::read(const Place& place, const Token& token) {
  if (!place.property && place.operand.bank != Bank::shared) return place.operand;
  const Operand copy = new_scratch();
  const Op op = place.property ? Op::get_property : Op::get_shared;
  append({.op = op, .detail = place.property.value_or(0), .a = copy, .b = place.operand}, token);
  return copy;
}

Operand Emitter::write(const Token& token, bool read_first) {
  if (token.kind != Token::Kind::word) symbols_.fail(token, "expected a variable or a property to write to");
  const Place place = resolve(token.value, token);
  const Bank bank = place.operand.bank;
  const Field* field = place.property ? set_.field_at(*place.property, program_) : nullptr;
  if (field != nullptr && !field->set_through.empty())
    symbols_.fail(token,
                  fmt::format("'{}' is worked out from '{}'; change that", field->name, field->set_through));
  const bool writable = place.property ? field != nullptr || set_.properties()[*place.property].set != nullptr
                                       : bank == Bank::fiber || bank == Bank::self || bank == Bank::shared;
  const bool is_parameter = !place.property && bank == Bank::self && !token.value.starts_with("self.");
  if (!writable || is_parameter) symbols_.fail(token, fmt::format("'{}' cannot be changed", token.spelling));
  if (const Scope* scope = scope_of(token); read_first && scope != nullptr && scope->add != nullptr) {
    symbols_.fail(token, fmt::format("'{}' can be set, added to or subtracted from, and no more; to decide "
                                     "on its value, use 'compare_and_set'",
                                     token.spelling));
  }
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

/// A string or a list that has variables in it.
Operand Emitter::combine(const Token& token) {
  const bool is_list = token.kind == Token::Kind::list;
  if (token.pieces.size() > limits::operands) {
    symbols_.fail(token, fmt::format("a {} with variables in it may have {} parts at most",
                                     is_list ? "list" : "string", limits::operands));
  }
  std::vector<Operand> pieces;
  pieces.reserve(token.pieces.size());
  for (const Token& piece : token.pieces) pieces.push_back(read(piece));
  const Operand result = new_scratch();
  const auto count = static_cast<std::uint16_t>(pieces.size());
  append({.op = is_list ? Op::make_list : Op::format, .detail = count, .a = result, .b = list(pieces)},
         token);
  return result;
}

Emitter::Place Emitter::resolve(std::string_view name, const Token& token) {
  if (const std::optional<Operand> declared = symbols_.find(name, token)) return {*declared};
  if (name == "self") return {self_register};
  if (name == "player") return {player_register};
  if (name == "result") return {declarations_.result()};
  if (const std::optional<std::uint16_t> property = set_.find_property(name))
    return {self_register, property};

  const std::size_t dot = name.rfind('.');
  const std::optional<std::uint16_t> property = set_.find_property(name.substr(dot + 1));
  if (!property) unknown_name(name, token);
  // No property holds an object, so the owner is a register.
  const std::string_view owner = name.substr(0, dot);
  if (!symbols_.find(owner, token) && owner != "self" && owner != "player" && owner != "result") {
    symbols_.fail(token,
                  fmt::format("'{}' is not a declared variable{}", owner,
                              symbols_.guess_name(owner, token).consider("self").consider("player").hint()));
  }
  const Operand holder = resolve(owner, token).operand;
  if (holder.bank == Bank::shared)
    symbols_.fail(token, fmt::format("'{}' is saved, so it cannot hold an object", owner));
  return {holder, property};
}

void Emitter::unknown_name(std::string_view name, const Token& token) const {
  Guess guess = symbols_.guess_name(name, token);
  const std::size_t dot = name.rfind('.');
  const std::string owner(dot == std::string_view::npos ? "" : name.substr(0, dot + 1));
  guess.consider_all(std::array{"self", "player", "result", "success", "failure"});
  const auto consider = [&](std::string_view property) {
    // Compared without the owner, which would make any two short names look alike.
    if (Guess(name.substr(owner.size())).consider(property).found())
      guess.consider(owner + std::string(property));
    if (!owner.empty() && property.starts_with(owner)) guess.consider(property);
  };
  for (const Property& property : set_.properties()) consider(property.name);
  for (const Field& field : *set_.fields()) consider(field.name);
  std::string hint = guess.hint();
  for (const Scope& scope : set_.scopes()) {
    const std::string scoped = fmt::format("{}.{}", scope.name, name);
    if (symbols_.find(scoped, token)) hint = fmt::format("; did you mean '{}'?", scoped);
  }
  if (const std::string own = fmt::format("self.{}", name); symbols_.find(own, token))
    hint = fmt::format("; did you mean '{}'?", own);
  symbols_.fail(token,
                fmt::format("'{}' is not a declared variable, a constant or a property{}", name, hint));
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
