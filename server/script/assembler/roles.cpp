#include "script/assembler/roles.hpp"

namespace passerby::script {

namespace {

Parameter role_in_directive(const std::string& directive, std::size_t operand, const InstructionSet& set) {
  if (directive == ".include") return parameter::name_of("script");
  if (directive == ".extend" || directive == ".override" || set.find_directive(directive) != nullptr)
    return parameter::event("");
  if (directive == ".routine" && operand == 0) return parameter::label();
  const Event* trigger = set.find_event(directive);
  if (directive != ".on" && (trigger == nullptr || trigger->heads_section)) return parameter::input("");
  if (operand == 0) return parameter::event("");
  return operand == 1 ? parameter::label() : parameter::output("");
}

}  // namespace

Parameter role_of(const Statement& statement, std::size_t operand, const InstructionSet& set) {
  if (statement.word.kind == Token::Kind::directive)
    return role_in_directive(statement.word.value, operand, set);
  const std::optional<std::uint16_t> instruction = set.find(statement.word.value);
  if (!instruction) return parameter::input("");
  const Descriptor& descriptor = set.instructions()[*instruction];
  // After a `compare`, a condition has only its label.
  if (descriptor.op == Op::branch_on && statement.operands.size() == 1) return parameter::label();
  return operand < descriptor.parameters.size() || descriptor.repeated > 0 ? descriptor.parameter_at(operand)
                                                                           : parameter::input("");
}

}  // namespace passerby::script
