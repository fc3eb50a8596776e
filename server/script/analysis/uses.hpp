#pragma once

#include <span>
#include <vector>

#include "script/instruction_set.hpp"

namespace passerby::script {

/// One statement that uses a built-in.
struct Use {
  Address address;
  const Descriptor* descriptor;
  /// For each operand; null unless it is known before the script runs.
  std::vector<const Literal*> literals;

  /// Null unless that operand is a literal string.
  [[nodiscard]] const std::string* text_at(std::size_t index) const {
    return index < literals.size() && literals[index] != nullptr ? literals[index]->text() : nullptr;
  }
};

inline std::vector<Use> builtin_uses(const Program& program, const InstructionSet& set) {
  std::vector<Use> uses;
  for (Address address = 0; address < program.code.size(); ++address) {
    const Instruction& step = program.code[address];
    if (step.op != Op::builtin) continue;
    Use& use = uses.emplace_back(Use{address, &set.instructions()[step.detail]});
    for (const Operand operand : std::span(program.arguments).subspan(step.a.index, step.b.index))
      use.literals.push_back(operand.bank == Bank::constant ? &program.constants[operand.index] : nullptr);
  }
  return uses;
}

}  // namespace passerby::script
