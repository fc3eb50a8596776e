#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "base/source_file.hpp"
#include "script/assembler/parser.hpp"
#include "script/instruction_set.hpp"

namespace passerby::script {

/// A label's number, which stands for its address until all code is laid out.
using LabelIndex = std::uint32_t;

/// The names that a script declares. It fills the program's constants and variables.
/// Every member throws `SourceError` for a name that is wrong.
class Symbols {
 public:
  Symbols(const SourceFile& source, const InstructionSet& set, Program& program)
      : source_(source), set_(set), program_(program) {}

  void declare_label(const Token& name);
  void declare_constant(const Statement& directive);
  void declare_variable(const Statement& directive);

  [[nodiscard]] LabelIndex label(const Token& name) const;
  [[nodiscard]] std::size_t label_count() const { return labels_.size(); }

  /// A declared constant or variable.
  [[nodiscard]] std::optional<Operand> find(std::string_view folded_name) const;

  /// The token's value, if that is known before the script runs.
  [[nodiscard]] std::optional<Literal> literal(const Token& token) const;

  /// An event's name, case-folded. It is written as a word or as a string.
  [[nodiscard]] std::string event(const Token& token) const;

  Operand intern(const Literal& literal);

  [[noreturn]] void fail(const Token& at, const std::string& message) const;

 private:
  void declare(const Token& name, Operand operand);
  void declare_shared(const Statement& directive, std::uint16_t scope, const std::string& name);
  Operand initial_value(const Token& token);

  const SourceFile& source_;
  const InstructionSet& set_;
  Program& program_;
  std::map<std::string, LabelIndex, std::less<>> labels_;
  std::map<std::string, Operand, std::less<>> names_;
  std::map<Literal, std::uint32_t> interned_;
};

}  // namespace passerby::script
