#pragma once

#include <map>
#include <optional>
#include <string>

#include "script/assembler/symbols.hpp"

namespace passerby::script {

/// Works out what is known before a script runs, and fills the program's constants. Throws `SourceError`.
class Constants {
 public:
  Constants(const Symbols& symbols, Program& program);

  static constexpr Operand zero{Bank::constant, 0};

  /// Nothing if the token's value depends on a variable.
  std::optional<Operand> evaluate(const Token& token);
  /// For where nothing else will do.
  Operand require(const Token& token);
  /// An event's name, case-folded. It is written as a word or as a string.
  std::string event(const Token& token);

  Operand intern(Literal literal);
  [[nodiscard]] const Literal& operator[](Operand constant) const {
    return program_.constants[constant.index];
  }

 private:
  /// Nothing if a piece depends on a variable.
  std::optional<Literal> assemble_pieces(const Token& token);

  const Symbols& symbols_;
  Program& program_;
  std::map<std::int64_t, std::uint32_t> integers_;
  /// By their characters and their gloss.
  std::map<std::pair<std::string, std::string>, std::uint32_t> texts_;
  /// Of the constants that were put into others. Each such use is a copy.
  std::size_t bytes_copied_ = 0;
};

}  // namespace passerby::script
