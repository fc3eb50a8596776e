#include "script/assembler/indexer.hpp"

#include "script/assembler/roles.hpp"

namespace passerby::script {

namespace {

Occurrence::Kind kind_of(Operand operand, std::string_view name) {
  using enum Occurrence::Kind;
  if (operand.bank == Bank::self) return name.starts_with("self.") ? own_variable : parameter;
  if (operand.bank == Bank::shared) return saved_variable;
  return operand.bank == Bank::constant ? constant : variable;
}

}  // namespace

void Indexer::add(const Statement& statement) {
  if (statement.kind == Statement::Kind::label) return add_label(statement.word);
  for (std::size_t index = 0; index < statement.operands.size(); ++index) {
    const Token& operand = statement.operands[index];
    const Parameter::Role role = role_of(statement, index, set_).role;
    const bool is_outcome =
        statement.word.value == "return" && (operand.value == "success" || operand.value == "failure");
    Diagnostics().attempt([&] {
      if (role == Parameter::Role::label) {
        add_label(operand);
      } else if (!is_outcome && (role != Parameter::Role::event || operand.kind != Token::Kind::word)) {
        add_names(operand);
      }
    });
  }
}

void Indexer::add_label(const Token& word) {
  const LabelIndex label = symbols_.label(word);
  program_.occurrences.push_back(
      {declarations_.routine_at(label) != 0 ? Occurrence::Kind::routine : Occurrence::Kind::label,
       symbols_.site(word), std::string(word.spelling), symbols_.site_of(label)});
}

void Indexer::add_names(const Token& operand) {
  for (const Token& piece : operand.pieces) add_names(piece);
  if (operand.kind != Token::Kind::word) return;
  std::string_view name = operand.value;
  std::string_view spelling = operand.spelling;
  while (!symbols_.find(name, operand) && name.find('.') != std::string_view::npos) {
    // It may be a property or a field of a variable.
    name = name.substr(0, name.rfind('.'));
    spelling = spelling.substr(0, spelling.rfind('.'));
  }
  if (const std::optional<Declared> declared = symbols_.declaration_of(name, operand))
    program_.occurrences.push_back({kind_of(declared->operand, name), symbols_.site(operand),
                                    std::string(spelling), declared->site, declared->known_until});
}

}  // namespace passerby::script
