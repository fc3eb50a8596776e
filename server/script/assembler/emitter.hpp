#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "script/assembler/places.hpp"
#include "script/instruction_set.hpp"

namespace passerby::script {

/// Turns one instruction statement at a time into bytecode: the steps that fetch its operands, its own
/// step, and the steps that store its results. Labels stay `LabelIndex`es. Throws `SourceError`.
class Emitter {
 public:
  Emitter(const InstructionSet& set, Symbols& symbols, Constants& constants, Declarations& declarations,
          Places& places, Program& program)
      : set_(set),
        symbols_(symbols),
        constants_(constants),
        declarations_(declarations),
        places_(places),
        program_(program) {}

  /// Returns the address of the statement's own step.
  Address emit(const Statement& statement, std::uint16_t instruction);

  Address append(Instruction step, const Token& at);

 private:
  struct Store {
    Instruction step;
    const Token* at;
  };

  Instruction own_step(const Statement& statement, std::uint16_t instruction);
  Instruction call_step(const Statement& statement);
  Instruction return_step(const Statement& statement);
  [[nodiscard]] const Scope* scope_of(const Token& token) const;
  Instruction host_arithmetic(const Statement& statement, Op op);
  Operand operand(const Token& token, const Parameter& parameter);
  Operand input(const Token& token, const Parameter& parameter);
  void check_options(const Token& record, std::string_view known) const;
  Operand read(const Token& token);
  Operand read(const Place& place, const Token& token);
  Operand write(const Token& token, bool read_first);
  Operand write_field(Place place, const Token& token, bool read_first);
  Operand combine(const Token& token);
  /// The step that follows the place's path.
  Instruction along(const Place& place, Op op, Operand a, Operand argument);
  Operand new_scratch();
  Operand list(std::span<const Operand> operands);

  const InstructionSet& set_;
  Symbols& symbols_;
  Constants& constants_;
  Declarations& declarations_;
  Places& places_;
  Program& program_;
  std::uint32_t scratch_used_ = 0;
  std::vector<Store> stores_;
};

}  // namespace passerby::script
