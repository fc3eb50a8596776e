#include "script/assembler/symbols.hpp"

#include <fmt/core.h>

#include "base/unicode.hpp"
#include "script/limits.hpp"

namespace passerby::script {
namespace {

bool is_plain(std::string_view name) {
  return !name.empty() && name.find('.') == std::string_view::npos;
}

}  // namespace

void Symbols::declare_label(const Token& name) {
  if (!labels_.emplace(name.value, labels_.size()).second) {
    fail(name, fmt::format("the label '{}' is already defined", name.spelling));
  }
}

void Symbols::declare_constant(const Statement& directive) {
  if (directive.operands.size() != 2) fail(directive.word, "write '.const NAME, value'");
  const Token& name = directive.operands[0];
  if (name.kind != Token::Kind::word || !is_plain(name.value)) fail(name, "expected a name without dots");
  declare(name, initial_value(directive.operands[1]));
}

void Symbols::declare_variable(const Statement& directive) {
  const std::vector<Token>& operands = directive.operands;
  if (operands.empty() || operands.size() > 2) fail(directive.word, "write '.var name, value'");
  const Token& name = operands[0];
  const std::size_t dot = name.value.find('.');
  const std::string prefix = dot == std::string::npos ? "" : name.value.substr(0, dot);
  const std::string rest = name.value.substr(dot + 1);
  const std::optional<std::uint16_t> scope = set_.find_scope(prefix);
  const bool of_self = prefix == "self";
  if (name.kind != Token::Kind::word || !is_plain(rest) || !(prefix.empty() || of_self || scope)) {
    std::string forms = "'name', 'self.name'";
    for (const Scope& each : set_.scopes()) forms += fmt::format(", '{}.name'", each.name);
    fail(name, "a variable is written as one of " + forms);
  }
  if (scope) return declare_shared(directive, *scope, rest);
  std::vector<Variable>& variables = of_self ? program_.self_variables : program_.fiber_variables;
  if (variables.size() == limits::variables) {
    fail(name, fmt::format("a script may have {} such variables at most", limits::variables));
  }
  declare(name, {of_self ? Bank::self : Bank::fiber, variables.size()});
  // Listed before its value is read, so that a wrong value does not make every use wrong too.
  variables.push_back({name.value, intern(0).index});
  if (operands.size() == 2) variables.back().initial = initial_value(operands[1]).index;
}

LabelIndex Symbols::label(const Token& name) const {
  if (name.kind != Token::Kind::word) fail(name, "expected a label");
  const auto found = labels_.find(name.value);
  if (found == labels_.end()) fail(name, fmt::format("unknown label '{}'", name.spelling));
  return found->second;
}

std::optional<Operand> Symbols::find(std::string_view folded_name) const {
  const auto found = names_.find(folded_name);
  return found == names_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<Literal> Symbols::literal(const Token& token) const {
  if (token.kind == Token::Kind::number) return token.number;
  if (token.kind == Token::Kind::characters) return token.value;
  if (token.kind == Token::Kind::word) {
    const std::optional<Operand> declared = find(token.value);
    if (!declared || declared->bank != Bank::constant) return std::nullopt;
    return program_.constants[declared->index];
  }
  std::string text;
  for (const Token& piece : token.pieces) {
    const std::optional<Literal> part = literal(piece);
    if (!part) return std::nullopt;
    const auto* characters = std::get_if<std::string>(&*part);
    text += characters != nullptr ? *characters : std::to_string(std::get<std::int64_t>(*part));
    if (text.size() > limits::text_bytes) {
      fail(token, fmt::format("a string may have {} bytes at most", limits::text_bytes));
    }
  }
  return text;
}

std::string Symbols::event(const Token& token) const {
  if (token.kind == Token::Kind::word) return token.value;
  const std::optional<Literal> text = token.kind == Token::Kind::text ? literal(token) : std::nullopt;
  if (!text) fail(token, "an event is named by a word or a fixed string");
  return unicode::fold(std::get<std::string>(*text));
}

Operand Symbols::intern(const Literal& literal) {
  const auto [entry, is_new] = interned_.emplace(literal, program_.constants.size());
  if (is_new) program_.constants.push_back(literal);
  return {Bank::constant, entry->second};
}

void Symbols::fail(const Token& at, const std::string& message) const {
  throw SourceError(source_.locate(at.offset), message);
}

void Symbols::declare(const Token& name, Operand operand) {
  if (!names_.emplace(name.value, operand).second) {
    fail(name, fmt::format("'{}' is already declared", name.spelling));
  }
}

void Symbols::declare_shared(const Statement& directive, std::uint16_t scope, const std::string& name) {
  const Token& word = directive.operands[0];
  std::vector<SharedVariable>& variables = program_.shared_variables;
  declare(word, {Bank::shared, variables.size()});
  variables.push_back({scope, name, 0, source_.locate(word.offset).position});
  if (directive.operands.size() == 2)
    variables.back().initial = program_.constants[initial_value(directive.operands[1]).index];
}

Operand Symbols::initial_value(const Token& token) {
  const std::optional<Literal> value = literal(token);
  if (!value) fail(token, "expected a number, a string, or a constant declared above");
  return intern(*value);
}

}  // namespace passerby::script
