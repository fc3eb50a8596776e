#include "script/assembler/declarations.hpp"

#include <fmt/core.h>

#include <array>
#include <span>

#include "base/unicode.hpp"
#include "script/limits.hpp"

namespace passerby::script {
namespace {

constexpr std::array<std::string_view, 9> own_directives{
    ".const", ".var", ".param", ".on", ".extend", ".override", ".routine", ".local", ".include"};

bool is_plain(std::string_view name) {
  return !name.empty() && name.find('.') == std::string_view::npos;
}

}  // namespace

void Declarations::declare_names(const Statement& statement) {
  const Token& word = statement.word;
  if (statement.kind == Statement::Kind::label) symbols_.declare_label(word);
  if (statement.kind != Statement::Kind::directive) return;
  if (word.value == ".const") declare_constant(statement);
  if (word.value == ".var") declare_variable(statement);
  if (word.value == ".param") declare_parameter(statement);
  if (const std::optional<Token> label = section_label(statement)) symbols_.declare_label(*label);
  if (word.value == ".routine") {
    if (statement.operands.empty()) symbols_.fail(word, "write '.routine name[, parameter, …]'");
    symbols_.declare_label(plain_name(statement.operands[0]));
  }
  if (!is_known(word.value)) unknown_directive(word);
}

void Declarations::declare_handlers(const Statement& statement) {
  if (statement.kind != Statement::Kind::directive) return;
  const Event* trigger = set_.find_event(statement.word.value);
  if (trigger != nullptr || statement.word.value == ".on") declare_handler(statement, trigger);
  if (const Directive* directive = set_.find_directive(statement.word.value))
    declare_for_host(statement, *directive);
  if (statement.word.value == ".extend") declare_stance(statement, Handlers::Stance::extends);
  if (statement.word.value == ".override") declare_stance(statement, Handlers::Stance::overrides);
}

void Declarations::declare_routines(const Statement& statement) {
  const bool is_directive = statement.kind == Statement::Kind::directive;
  if (is_directive && statement.word.value == ".routine" && !statement.operands.empty())
    declare_routine(statement);
  if (is_directive && statement.word.value == ".local") declare_local(statement);
  if (routine_file_ != symbols_.file()) return;
  if (section_label(statement) ||
      (statement.kind == Statement::Kind::label && is_handler(symbols_.label(statement.word)))) {
    symbols_.begin_stretch(statement.word);
    routine_file_.reset();
  }
}

void Declarations::salvage(const Statement& statement) {
  const std::string& word = statement.word.value;
  const bool is_misspelt = statement.kind == Statement::Kind::directive && !is_known(word);
  if (statement.kind != Statement::Kind::broken && !is_misspelt) return;
  const std::vector<Token>& operands = statement.operands;
  Diagnostics().attempt([&] {
    if (statement.word.kind == Token::Kind::word && operands.empty()) symbols_.declare_label(statement.word);
    if (operands.empty()) return;
    if (word == ".routine") symbols_.declare_label(operands[0]);
    if (is_misspelt || word == ".var" || word == ".const" || word == ".param" || word == ".local")
      declare_variable({.operands = {operands[0]}});
  });
}

std::optional<Token> Declarations::section_label(const Statement& directive) const {
  const Event* event =
      directive.kind == Statement::Kind::directive ? set_.find_event(directive.word.value) : nullptr;
  if (event == nullptr || !event->heads_section) return std::nullopt;
  if (directive.operands.size() != 1 || directive.operands[0].kind != Token::Kind::text)
    symbols_.fail(directive.word, fmt::format("write '{} {}'", event->name, event->arguments));
  const Token& title = directive.operands[0];
  return Token{Token::Kind::word, title.offset, title.spelling,
               fmt::format("{} {}", event->name, title.spelling)};
}

std::uint16_t Declarations::routine_at(LabelIndex label) const {
  const auto found = routines_.find(label);
  return found == routines_.end() ? 0 : found->second;
}

Operand Declarations::result() {
  if (!result_) {
    result_ = Operand{Bank::fiber, program_.fiber_variables.size()};
    program_.fiber_variables.push_back({"result"});
  }
  return *result_;
}

bool Declarations::is_known(const std::string& directive) const {
  return std::ranges::count(own_directives, directive) > 0 || set_.find_event(directive) != nullptr ||
         set_.find_directive(directive) != nullptr;
}

const Token& Declarations::plain_name(const Token& token) const {
  if (token.kind != Token::Kind::word || !is_plain(token.value))
    symbols_.fail(token, "expected a name without dots");
  return token;
}

void Declarations::declare_constant(const Statement& directive) {
  if (directive.operands.size() != 2) symbols_.fail(directive.word, "write '.const NAME, value'");
  // Declared even if its value is wrong, so that not every use is wrong too.
  const Token& name = plain_name(directive.operands[0]);
  std::optional<Operand> value;
  try {
    value = constants_.require(directive.operands[1]);
  } catch (const SourceError&) {
    add_variable(Bank::fiber, name);
    throw;
  }
  symbols_.declare(name, *value);
}

void Declarations::declare_variable(const Statement& directive) {
  const std::vector<Token>& operands = directive.operands;
  if (operands.empty() || operands.size() > 2) symbols_.fail(directive.word, "write '.var name, value'");
  const Token& name = operands[0];
  const std::size_t dot = name.value.find('.');
  const std::string prefix = dot == std::string::npos ? "" : name.value.substr(0, dot);
  const std::string rest = name.value.substr(dot + 1);
  std::optional<std::uint16_t> scope = set_.find_scope(prefix);
  if (scope && set_.scopes()[*scope].set == nullptr) scope.reset();
  if (name.kind != Token::Kind::word || !is_plain(rest) || !(prefix.empty() || prefix == "self" || scope)) {
    std::string forms = "'name', 'self.name'";
    for (const Scope& each : set_.scopes()) {
      if (each.set != nullptr) forms += fmt::format(", '{}.name'", each.name);
    }
    symbols_.fail(name, "a variable is written as one of " + forms);
  }
  if (!prefix.empty()) return declare_lasting(directive, scope, rest);
  const Operand variable = add_variable(Bank::fiber, name);
  if (operands.size() == 2)
    program_.fiber_variables[variable.index].initial = constants_.require(operands[1]).index;
}

void Declarations::declare_lasting(const Statement& directive, std::optional<std::uint16_t> scope,
                                   const std::string& name) {
  const Token& word = directive.operands[0];
  const auto [entry, is_new] = common_.try_emplace(word.value);
  Operand& variable = entry->second;
  if (is_new && !scope) {
    variable = add_variable(Bank::self, word);
    program_.self_slots.emplace(name, std::uint32_t{variable.index});
  } else {
    if (is_new) variable = {Bank::shared, program_.shared_variables.size()};
    if (is_new) program_.shared_variables.push_back({*scope, name, 0, symbols_.site(word)});
    symbols_.declare(word, variable);
  }
  if (variable.bank == Bank::none) return;

  const Operand initial =
      directive.operands.size() == 2 ? constants_.require(directive.operands[1]) : Constants::zero;
  if (is_new && scope) program_.shared_variables[variable.index].initial = constants_[initial];
  if (is_new && !scope) program_.self_variables[variable.index].initial = initial.index;
  const Literal& agreed = scope ? program_.shared_variables[variable.index].initial
                                : program_.constants[program_.self_variables[variable.index].initial];
  if (agreed != constants_[initial])
    symbols_.fail(
        word, fmt::format("'{}' starts with another value in another of this script's files", word.spelling));
}

void Declarations::declare_parameter(const Statement& directive) {
  const std::vector<Token>& operands = directive.operands;
  if (operands.empty() || operands.size() > 2)
    symbols_.fail(directive.word, "write '.param name[, default]'");
  const Token& name = plain_name(operands[0]);
  auto parameter = std::ranges::find(program_.parameters, name.value, &ScriptParameter::name);
  if (parameter == program_.parameters.end()) {
    parameter = program_.parameters.insert(parameter, {name.value, add_variable(Bank::self, name).index});
  } else {
    symbols_.declare(name, {Bank::self, parameter->slot});
  }
  if (operands.size() == 1) return;
  const std::uint32_t value = constants_.require(operands[1]).index;
  defaults_[name.value].push_back({symbols_.site(operands[1]), value});
  // A script may overrule the default of a file that it includes.
  if (parameter->has_default && symbols_.file() != 0) return;
  program_.self_variables[parameter->slot].initial = value;
  parameter->has_default = true;
}

void Declarations::warn_of_lost_defaults(Diagnostics& diagnostics) const {
  for (const auto& [name, all] : defaults_) {
    if (std::ranges::any_of(all, [](const Default& each) { return each.site.file == 0; })) continue;
    for (const Default& each : all) {
      if (program_.constants[each.constant] == program_.constants[all.front().constant]) continue;
      diagnostics.warning(
          program_.locate(each.site),
          fmt::format("in {}, the default at {} comes first and overrules this one; give '{}' one there",
                      program_.files.front().path(), program_.locate(all.front().site).to_string(), name));
    }
  }
}

void Declarations::declare_handler(const Statement& directive, const Event* trigger) {
  const std::vector<Token>& operands = directive.operands;
  if (const std::optional<Token> label = section_label(directive)) {
    handler_labels_.insert(symbols_.label(*label));
    // Each file has its own sections, and only those of the first are run.
    if (symbols_.file() != 0) return;
    return handlers_.add(
        {.event = label->value, .entry = symbols_.label(*label), .site = symbols_.site(*label)},
        label->value);
  }
  if (operands.size() < 2) {
    symbols_.fail(directive.word, trigger == nullptr
                                      ? "write '.on event, label[, variable, …]'"
                                      : fmt::format("write '{} {}'", trigger->name, trigger->arguments));
  }
  Handler handler{.site = symbols_.site(operands[0])};
  for (const Token& name : std::span(operands).subspan(2)) handler.receivers.push_back({receiver(name)});
  const std::string which = constants_.event(operands[0]);
  handler.event = trigger == nullptr ? which : fmt::format("{} {}", trigger->name, which);
  handler.entry = symbols_.label(operands[1]);
  handler_labels_.insert(handler.entry);
  if (const std::string problem =
          trigger != nullptr && trigger->check != nullptr ? trigger->check(which) : "";
      !problem.empty())
    symbols_.fail(operands[0], problem);
  if (trigger == nullptr && which.starts_with('.'))
    symbols_.fail(operands[0], "an event's name cannot start with a dot");
  handlers_.add(std::move(handler), which);
}

void Declarations::declare_stance(const Statement& directive, Handlers::Stance stance) {
  if (directive.operands.empty())
    symbols_.fail(directive.word, fmt::format("write '{} event, …'", directive.word.value));
  for (const Token& event : directive.operands)
    handlers_.add(stance, constants_.event(event), symbols_.site(event));
}

void Declarations::declare_for_host(const Statement& statement, const Directive& directive) {
  const std::vector<Token>& operands = statement.operands;
  if (operands.size() < directive.least_operands || operands.size() > directive.most_operands)
    symbols_.fail(statement.word, fmt::format("write '{} {}'", directive.name, directive.operands));
  Declaration declaration{directive.name, {}, symbols_.site(operands[0])};
  for (const Token& operand : operands)
    declaration.operands.push_back(operand.kind == Token::Kind::word
                                       ? Literal(std::string(operand.spelling))
                                       : constants_[constants_.require(operand)]);
  program_.declarations.push_back(std::move(declaration));
}

void Declarations::declare_routine(const Statement& directive) {
  const Token& name = directive.operands[0];
  if (program_.routines.size() > UINT16_MAX)
    symbols_.fail(name, fmt::format("a script may have {} routines at most", UINT16_MAX));
  routines_.emplace(symbols_.label(name), program_.routines.size());
  program_.routines.push_back(
      {.name = std::string(name.spelling), .parameters = directive.operands.size() - 1});
  routine_file_ = symbols_.file();
  symbols_.begin_stretch(directive.word);
  for (const Token& parameter : std::span(directive.operands).subspan(1)) add_to_routine(parameter);
}

void Declarations::declare_local(const Statement& directive) {
  if (routine_file_ != symbols_.file() || directive.operands.empty())
    symbols_.fail(directive.word, "write '.local name, …' below a '.routine'");
  for (const Token& name : directive.operands) add_to_routine(name);
}

void Declarations::unknown_directive(const Token& word) const {
  std::vector<std::string_view> known(own_directives.begin(), own_directives.end());
  for (const Event& event : set_.events()) {
    if (event.name.starts_with('.')) known.push_back(event.name);
  }
  for (const Directive& directive : set_.directives()) known.push_back(directive.name);
  std::string hint = symbols_.guess(word.value).consider_all(known).hint();
  if (hint.empty()) {
    for (const std::string_view each : known) hint.append(hint.empty() ? "; there are " : ", ").append(each);
  }
  symbols_.fail(word, fmt::format("unknown directive '{}'{}", word.spelling, hint));
}

Operand Declarations::add_variable(Bank bank, const Token& name) {
  const Operand variable = new_slot(bank, name);
  symbols_.declare(name, variable);
  return variable;
}

Operand Declarations::new_slot(Bank bank, const Token& name) {
  std::vector<Variable>& variables = bank == Bank::self ? program_.self_variables : program_.fiber_variables;
  if (variables.size() >= limits::variables)
    symbols_.fail(name, fmt::format("a script may have {} such variables at most", limits::variables));
  variables.push_back({name.value});
  return {bank, variables.size() - 1};
}

std::uint32_t Declarations::receiver(const Token& name) {
  const std::optional<Operand> declared = symbols_.find_in_this_file(name.value);
  if (name.kind != Token::Kind::word || !is_plain(name.value) || (declared && declared->bank != Bank::fiber))
    symbols_.fail(name, "expected one of the fiber's own variables, as declared by '.var name'");
  if (declared) return declared->index;
  const Operand variable = new_slot(Bank::fiber, name);
  symbols_.declare_for_this_file(name, variable);
  return variable.index;
}

void Declarations::add_to_routine(const Token& name) {
  if (!routine_variables_.contains(plain_name(name).value))
    routine_variables_.emplace(name.value, new_slot(Bank::fiber, name));
  const Operand variable = routine_variables_.at(name.value);
  if (!symbols_.declare_for_stretch(name, variable))
    symbols_.fail(name, fmt::format("this routine already has '{}'", name.spelling));
  program_.routines.back().variables.push_back(variable.index);
}

}  // namespace passerby::script
