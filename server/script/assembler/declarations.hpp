#pragma once

#include <map>
#include <set>
#include <string>

#include "script/assembler/constants.hpp"
#include "script/assembler/handlers.hpp"
#include "script/assembler/parser.hpp"
#include "script/instruction_set.hpp"

namespace passerby::script {

/// Carries out the directives that declare something. Throws `SourceError`.
class Declarations {
 public:
  Declarations(const InstructionSet& set, Symbols& symbols, Constants& constants, Handlers& handlers,
               Program& program)
      : set_(set), symbols_(symbols), constants_(constants), handlers_(handlers), program_(program) {}

  /// The first pass: labels, constants and variables.
  void declare_names(const Statement& statement);
  /// The second, since a handler may name what is declared further down.
  void declare_handlers(const Statement& statement);
  /// The third, since a routine's names hold as far as the next routine or handler.
  void declare_routines(const Statement& statement);
  /// Declares what a broken statement was probably meant to, such as a label with a full-width colon.
  void salvage(const Statement& statement);
  /// Of a parameter to which two included files give different ones.
  void warn_of_lost_defaults(Diagnostics& diagnostics) const;

  /// The label that a directive stands for, if it heads a section.
  [[nodiscard]] std::optional<Token> section_label(const Statement& directive) const;

  [[nodiscard]] bool is_handler(LabelIndex label) const { return handler_labels_.contains(label); }
  /// Its index in the program's routines, which is 0 for a plain label.
  [[nodiscard]] std::uint16_t routine_at(LabelIndex label) const;
  /// The variable that `return` leaves a value in.
  Operand result();

 private:
  struct Default {
    Site site;
    std::uint32_t constant;
  };

  [[nodiscard]] bool is_known(const std::string& directive) const;
  [[nodiscard]] const Token& plain_name(const Token& token) const;
  void declare_constant(const Statement& directive);
  void declare_variable(const Statement& directive);
  void declare_parameter(const Statement& directive);
  void declare_lasting(const Statement& directive, std::optional<std::uint16_t> scope,
                       const std::string& name);
  void declare_handler(const Statement& directive, const Event* trigger);
  void declare_stance(const Statement& directive, Handlers::Stance stance);
  void declare_for_host(const Statement& statement, const Directive& directive);
  void declare_routine(const Statement& directive);
  void declare_local(const Statement& directive);
  [[noreturn]] void unknown_directive(const Token& word) const;

  Operand add_variable(Bank bank, const Token& name);
  Operand new_slot(Bank bank, const Token& name);
  /// The fiber's variable that an argument goes to. It is declared if this file has not done so.
  std::uint32_t receiver(const Token& name);
  void add_to_routine(const Token& name);

  const InstructionSet& set_;
  Symbols& symbols_;
  Constants& constants_;
  Handlers& handlers_;
  Program& program_;
  /// Parameters, and the variables that outlive a fiber. Files that declare one alike share it.
  std::map<std::string, Operand> common_;
  /// By parameter, in the order that they were read.
  std::map<std::string, std::vector<Default>> defaults_;
  std::set<LabelIndex> handler_labels_;
  std::map<LabelIndex, std::uint16_t> routines_;
  /// Routines share the variable of one name, since a call saves it. That keeps fibers small.
  std::map<std::string, Operand> routine_variables_;
  /// The file, while the statements that follow a `.routine` belong to it.
  std::optional<std::uint32_t> routine_file_;
  std::optional<Operand> result_;
};

}  // namespace passerby::script
