#pragma once

#include "script/assembler/declarations.hpp"

namespace passerby::script {

/// Adds a statement's `Occurrence`s to the program, once all names are declared. It passes over what is
/// unknown or wrong.
class Indexer {
 public:
  Indexer(const InstructionSet& set, const Symbols& symbols, const Declarations& declarations,
          Program& program)
      : set_(set), symbols_(symbols), declarations_(declarations), program_(program) {}

  void add(const Statement& statement);

 private:
  void add_label(const Token& word);
  void add_names(const Token& operand);

  const InstructionSet& set_;
  const Symbols& symbols_;
  const Declarations& declarations_;
  Program& program_;
};

}  // namespace passerby::script
