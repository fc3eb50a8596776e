#include "script/assembler/emitter.hpp"

#include <fmt/core.h>

#include "script/limits.hpp"

namespace passerby::script {

using Role = Parameter::Role;

Address Emitter::emit(const Statement& statement, std::uint16_t instruction) {
  scratch_used_ = reserved_scratch;
  stores_.clear();
  Instruction step = own_step(statement, instruction);
  step.cost = 1;
  const Address address = append(step, statement.word.offset);
  for (const Store& store : stores_) append(store.step, store.offset);
  return address;
}

Address Emitter::append(Instruction step, std::size_t offset) {
  program_.code.push_back(step);
  program_.positions.push_back(source_.locate(offset).position);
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
  if (descriptor.op >= Op::add && descriptor.op <= Op::mod) {
    const Scope* scope = scope_of(tokens[0]);
    if (scope != nullptr && scope->add != nullptr) return host_arithmetic(statement, descriptor.op);
  }

  std::vector<Operand> operands;
  operands.reserve(tokens.size());
  for (const Token& token : tokens)
    operands.push_back(operand(token, descriptor.parameter_at(operands.size())));
  switch (descriptor.op) {
    case Op::abort: return {.op = Op::abort};
    case Op::jump: return {.op = Op::jump, .target = operands[0].index};
    case Op::call: return {.op = Op::call, .a = operands[0]};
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

Instruction Emitter::return_step(const Statement& statement) const {
  if (statement.operands.empty()) return {.op = Op::leave};
  const Token& result = statement.operands[0];
  if (result.value != "success" && result.value != "failure") {
    symbols_.fail(result, "expected 'success' or 'failure'");
  }
  return {.op = Op::leave, .detail = result.value == "failure"};
}

const Scope* Emitter::scope_of(const Token& token) const {
  const std::optional<Operand> declared = symbols_.find(token.value);
  if (!declared || declared->bank != Bank::shared) return nullptr;
  return &set_.scopes()[program_.shared_variables[declared->index].scope];
}

Instruction Emitter::host_arithmetic(const Statement& statement, Op op) {
  const Token& target = statement.operands[0];
  if (op != Op::add && op != Op::sub) {
    symbols_.fail(statement.word,
                  fmt::format("'{}' can be set, added to or subtracted from, and no more", target.spelling));
  }
  return {.op = Op::add_shared,
          .detail = op == Op::sub,
          .a = resolve(target.value, target).operand,
          .b = read(statement.operands[1])};
}

Operand Emitter::operand(const Token& token, const Parameter& parameter) {
  switch (parameter.role) {
    case Role::label: return {Bank::code, symbols_.label(token)};
    case Role::event: return symbols_.intern(symbols_.event(token));
    case Role::output: return write(token, false);
    case Role::update: return write(token, true);
    case Role::shared:
      if (const Scope* scope = scope_of(token); scope == nullptr || scope->name != parameter.category) {
        symbols_.fail(token, fmt::format("expected a variable declared as '{}.name'", parameter.category));
      }
      return resolve(token.value, token).operand;
    case Role::input: break;
  }
  const Operand value = read(token);
  if (value.bank == Bank::constant && !parameter.category.empty()) {
    const auto* name = std::get_if<std::string>(&program_.constants[value.index]);
    if (name == nullptr) symbols_.fail(token, fmt::format("expected the {}'s name", parameter.category));
    program_.mentions.push_back({parameter.category, *name, source_.locate(token.offset).position});
  }
  return value;
}

Operand Emitter::read(const Token& token) {
  if (const std::optional<Literal> literal = symbols_.literal(token)) return symbols_.intern(*literal);
  return token.kind == Token::Kind::text ? format(token) : read(resolve(token.value, token), token);
}

Operand Emitter::read(const Place& place, const Token& token) {
  if (!place.property && place.operand.bank != Bank::shared) return place.operand;
  const Operand copy = new_scratch();
  const Op op = place.property ? Op::get_property : Op::get_shared;
  append({.op = op, .detail = place.property.value_or(0), .a = copy, .b = place.operand}, token.offset);
  return copy;
}

Operand Emitter::write(const Token& token, bool read_first) {
  if (token.kind != Token::Kind::word) symbols_.fail(token, "expected a variable or a property to write to");
  const Place place = resolve(token.value, token);
  const Bank bank = place.operand.bank;
  const bool writable = place.property ? set_.properties()[*place.property].set != nullptr
                                       : bank == Bank::fiber || bank == Bank::self || bank == Bank::shared;
  if (!writable) symbols_.fail(token, fmt::format("'{}' cannot be changed", token.spelling));
  if (!place.property && bank == Bank::fiber) return place.operand;

  // What outlives the fiber is written by a step of its own, which records how to undo it.
  const bool in_register = !place.property && bank == Bank::self;
  const Operand copy = read_first && !in_register ? read(place, token) : new_scratch();
  if (read_first && in_register) append({.op = Op::move, .a = copy, .b = place.operand}, token.offset);
  const Op to_variable = in_register ? Op::store_self : Op::set_shared;
  const Op op = place.property ? Op::set_property : to_variable;
  stores_.push_back(
      {{.op = op, .detail = place.property.value_or(0), .a = place.operand, .b = copy}, token.offset});
  return copy;
}

Operand Emitter::format(const Token& text) {
  if (text.pieces.size() > limits::operands) {
    symbols_.fail(text, fmt::format("a string may have {} parts at most", limits::operands));
  }
  std::vector<Operand> pieces;
  pieces.reserve(text.pieces.size());
  for (const Token& piece : text.pieces) pieces.push_back(read(piece));
  const Operand result = new_scratch();
  const auto count = static_cast<std::uint16_t>(pieces.size());
  append({.op = Op::format, .detail = count, .a = result, .b = list(pieces)}, text.offset);
  return result;
}

Emitter::Place Emitter::resolve(std::string_view name, const Token& token) {
  if (const std::optional<Operand> declared = symbols_.find(name)) return {*declared};
  if (name == "self") return {self_register};
  if (name == "player") return {player_register};

  const std::size_t dot = name.rfind('.');
  const bool is_bare = dot == std::string_view::npos;
  const std::optional<std::uint16_t> property = set_.find_property(is_bare ? name : name.substr(dot + 1));
  if (!property) {
    symbols_.fail(token, fmt::format("'{}' is not a declared variable, a constant or a property", name));
  }
  if (is_bare) return {self_register, property};
  // No property holds an object, so the owner is a register.
  const std::string_view owner = name.substr(0, dot);
  if (!symbols_.find(owner) && owner != "self" && owner != "player") {
    symbols_.fail(token, fmt::format("'{}' is not a declared variable", owner));
  }
  const Operand holder = resolve(owner, token).operand;
  if (holder.bank == Bank::shared)
    symbols_.fail(token, fmt::format("'{}' is saved, so it cannot hold an object", owner));
  return {holder, property};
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
